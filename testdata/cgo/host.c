void RunChecks(void);

int main(void) { RunChecks(); }
