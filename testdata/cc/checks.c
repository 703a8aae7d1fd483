// A program that needs each part of the compiler from scripts/cc.sh.
#include <complex.h>
#include <math.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/socket.h>

#include <linux/netlink.h>

#ifdef __ALTIVEC__
static jmp_buf place;

static __attribute__((noipa)) void spoil(void) {
	__asm__ volatile("vspltisw 20, 0" ::: "v20");
	longjmp(place, 1);
}

static __attribute__((noipa)) void jump(void) {
	if (!setjmp(place))
		spoil();
}

// A callee must leave v20 as it was, even one that calls longjmp.
static int keepsVectors(void) {
	register __vector int kept __asm__("v20");
	__asm__ volatile("vspltisw %0, 7" : "=v"(kept));
	jump();
	__asm__ volatile("" : "+v"(kept));
	return kept[0] == 7;
}
#else
static int keepsVectors(void) {
	jmp_buf place;
	if (!setjmp(place))
		longjmp(place, 1);
	return 1;
}
#endif

static _Thread_local int local = 1;
static atomic_char total;

static void *thread(void *arg) {
	total += ++local;
	return arg;
}

static int constructed;

static __attribute__((constructor)) void construct(void) { constructed = 1; }

static void print128(const char *name, unsigned __int128 x) {
	printf("%s %016lx%016lx\n", name, (unsigned long)(x >> 64), (unsigned long)x);
}

int main(void) {
	volatile __int128 a = (__int128)0x0123456789abcdef << 64 | 0xfedcba9876543210, b = ((__int128)1 << 70) + 12345, c = 1000003;
	print128("quotient", (unsigned __int128)a / (unsigned __int128)c);
	print128("remainder", (unsigned __int128)a % (unsigned __int128)b);
	print128("signed quotient", -a / b);
	print128("signed remainder", -a % c);
	volatile double big = 0x1.8p100, two = 2;
	print128("from double", big);
	printf("to double %a\n", (double)a);
	volatile double complex x = 1 + 2 * I, y = 3 - 4 * I;
	printf("complex %g %g\n", creal(x * y), cimag(x / y));
	volatile unsigned long bits = 0xf0f1;
	printf("bits %d\n", __builtin_popcountl(bits));
	double (*volatile root)(double) = sqrt;
	printf("root %a\n", root(two));
	printf("netlink %d %d\n", NLMSG_DONE, NLMSG_HDRLEN);

	pthread_t t;
	pthread_create(&t, NULL, thread, NULL);
	pthread_join(t, NULL);
	printf("threads %d %d, constructor %d, longjmp %d\n", local, total, constructed, keepsVectors());
}
