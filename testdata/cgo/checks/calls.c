#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include "_cgo_export.h"

double mix(long a, double b, float c) { return a + b + c; }

long narrow(signed char a, unsigned char b, short c, unsigned short d, int e, unsigned f, _Bool g) {
	return (long)a + b + c + d + e + f + g;
}

long tenLongs(long a, long b, long c, long d, long e, long f, long g, long h, long i, long j) {
	long digits[] = {a, b, c, d, e, f, g, h, i, j}, n = 0;
	for (int k = 0; k < 10; k++)
		n = 10 * n + digits[k];
	return n;
}

double fifteenFloats(float a, double b, float c, double d, float e, double f, float g, double h,
		float i, double j, float k, double l, float m, double n, float o) {
	double digits[] = {a, b, c, d, e, f, g, h, i, j, k, l, m, n, o}, x = 0;
	for (int p = 0; p < 15; p++)
		x = 10 * x + digits[p];
	return x;
}

Tiny turnTiny(Tiny t) { return (Tiny){t.b, t.c, t.a}; }
Pair turnPair(Pair p) { return (Pair){p.b, p.a}; }
Floats turnFloats(Floats f) { return (Floats){f.y, f.z, f.x}; }
Large turnLarge(int i, Large l) { return (Large){{l.n[i]}, -l.d}; }
double complex square(double complex z) { return z * z; }

// A variadic function stores its arguments in its caller's frame.
int format(char *text, size_t size, long n, double x) { return snprintf(text, size, "%ld %g", n, x); }

int failWith(int number) {
	errno = number;
	return -1;
}

long firstDigit(const char *text) { return text[0] - '0'; }

long parseBy(Parser parse, const char *text) { return parse(text); }

void sortByGo(long *numbers, size_t n) { qsort(numbers, n, sizeof *numbers, (int (*)(const void *, const void *))goCompare); }

int callGoWithEveryClass(void) {
	struct goEveryClass_return r = goEveryClass(-1, 0.5, (Tiny){1, 2, 3}, (Floats){4, 5, 6}, (Large){.n[11] = 7}, 8, 9);
	return r.r0 == -1 + 3 + 7 + 8 && r.r1 == 0.5 + 6 + 9;
}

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
