#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>
#include "_cgo_export.h"

double mix(long a, double b, float c) { return a + b + c; }

// Go must give back the vector registers that the C ABI has a callee preserve.
static void *callBack(void *sum) {
#ifdef __ALTIVEC__
	register __vector int vector asm("v31") = {1, 2, 3, 4};
	asm volatile("" : "+v"(vector));
#endif
	for (int i = 0; i < 100; i++)
		*(long *)sum += goCallback(7);
#ifdef __ALTIVEC__
	asm volatile("" : "+v"(vector));
	*(long *)sum *= vector[3] == 4;
#endif
	return 0;
}

long callBackFromThreads(int n) {
	pthread_t threads[n];
	long sums[n], total = 0;
	for (int i = 0; i < n; i++) {
		sums[i] = 0;
		pthread_create(&threads[i], 0, callBack, &sums[i]);
	}
	for (int i = 0; i < n; i++) {
		pthread_join(threads[i], 0);
		total += sums[i];
	}
	return total;
}

void raiseAndSpin(int sig, volatile int *done) {
	raise(sig);
	while (!*done) {
	}
}

static volatile int *page;

static void unprotect(int sig) { mprotect((void *)page, getpagesize(), PROT_READ | PROT_WRITE); }

int surviveFault(void) {
	struct sigaction goHandler;
	page = mmap(0, getpagesize(), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	sigaction(SIGSEGV, &(struct sigaction){.sa_handler = unprotect, .sa_flags = SA_ONSTACK}, &goHandler);
	*page = 1;
	sigaction(SIGSEGV, &goHandler, 0);
	return *page;
}

const char *compiledFor(void) {
#if defined(_ARCH_PPCSQ)
	return "a core with fsqrt";
#elif defined(__ALTIVEC__)
	return "e6500";
#else
	return "e5500";
#endif
}
