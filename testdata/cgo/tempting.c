// Each function tempts a compiler to use an instruction that some GOPPC CPU lacks.

double root(double x) { return __builtin_sqrt(x); }
double down(double x) { return __builtin_floor(x); }
double sign(double x, double y) { return __builtin_copysign(x, y); }
float narrow(unsigned long x) { return x; }
long pick(long a, long b, long c) { return a < b ? c : a; }
int count(unsigned long x) { return __builtin_popcountl(x); }
unsigned long swap(unsigned long *p) { return __builtin_bswap64(*p); }
char bump(char *p) { return __atomic_add_fetch(p, 1, __ATOMIC_SEQ_CST); }

void add(int *restrict to, int *restrict from) {
	for (int i = 0; i < 1024; i++)
		to[i] += from[i];
}
