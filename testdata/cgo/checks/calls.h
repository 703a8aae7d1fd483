#include <complex.h>
#include <stddef.h>

// The two ABIs pass and return each of these differently.
typedef struct { char a, b, c; } Tiny;
typedef struct { long a, b; } Pair;
typedef struct { float x, y, z; } Floats;
typedef struct { long n[12]; double d; } Large;

double mix(long, double, float);
long narrow(signed char, unsigned char, short, unsigned short, int, unsigned, _Bool);
long tenLongs(long, long, long, long, long, long, long, long, long, long);
double fifteenFloats(float, double, float, double, float, double, float, double, float, double, float, double, float, double, float);
Tiny turnTiny(Tiny);
Pair turnPair(Pair);
Floats turnFloats(Floats);
Large turnLarge(int, Large);
double complex square(double complex);
int format(char *, size_t, long, double);
int failWith(int);

typedef long (*Parser)(const char *);
long firstDigit(const char *);
long parseBy(Parser, const char *);
void sortByGo(long *, size_t);
int callGoWithEveryClass(void);

long callBackFromThreads(int);
