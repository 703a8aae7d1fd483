#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
	int sig;
	volatile int *done;
} Wait;

static void *waitHere(void *arg) {
	Wait *w = arg;
	if (w->sig != 0)
		raise(w->sig);
	while (!*w->done) {
	}
	return 0;
}

// spin raises sig, if it is one, and runs until *done is set.
void spin(int sig, volatile int *done, _Bool onOwnThread) {
	Wait w = {sig, done};
	pthread_t thread;
	if (onOwnThread) {
		pthread_create(&thread, 0, waitHere, &w);
		pthread_join(thread, 0);
	} else {
		waitHere(&w);
	}
}

static volatile int *volatile page;

static void unprotect(int sig) {
	if ((uintptr_t)__builtin_frame_address(0) % 16 != 0)
		abort();
	mprotect((void *)page, getpagesize(), PROT_READ | PROT_WRITE);
}

static const struct sigaction onFault = {.sa_handler = unprotect, .sa_flags = SA_ONSTACK};

int surviveFault(void) {
	page = mmap(0, getpagesize(), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	*page = 1;
	return *page;
}

int surviveFaultAlone(void) {
	struct sigaction goHandler;
	sigaction(SIGSEGV, &onFault, &goHandler);
	int survived = surviveFault();
	sigaction(SIGSEGV, &goHandler, 0);
	return survived;
}

_Bool handlerCameFirst;

// Go forwards a fault in C to the handler that it finds when it starts.
__attribute__((constructor(101))) static void comeFirst(void) {
	struct sigaction old;
	sigaction(SIGSEGV, 0, &old);
	handlerCameFirst = old.sa_handler == SIG_DFL;
	if (handlerCameFirst)
		sigaction(SIGSEGV, &onFault, 0);
}

// The rest is for runtime.SetCgoTraceback, and places every sample in one function.

typedef struct { uintptr_t context, sigContext, *pcs, max; } Traceback;
typedef struct { uintptr_t pc; const char *file; uintptr_t line; const char *function; } Symbol;

static int samples;

void traceback(Traceback *arg) {
	__atomic_add_fetch(&samples, arg->sigContext != 0, __ATOMIC_SEQ_CST);
	arg->pcs[0] = 0x1234;
	arg->pcs[1] = 0;
}

void symbolize(Symbol *arg) { arg->function = "sampledInC"; }

int takeSamples(void) { return __atomic_exchange_n(&samples, 0, __ATOMIC_SEQ_CST); }
