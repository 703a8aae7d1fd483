#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char **argv) {
	void *library = dlopen(argv[1], RTLD_NOW);
	if (library == NULL)
		return puts(dlerror());
	((void (*)(void))dlsym(library, "RunChecks"))();
}
