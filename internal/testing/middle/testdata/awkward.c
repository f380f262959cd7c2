// What inlining and promotion can get wrong: copies, unions, stack in loops, and unusual control.
#include <alloca.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct { char tag; long a, b; } Padded;
typedef struct { long a, b, c; } Dense;
typedef struct { double x, y; } Pair;
typedef struct { int a, b, c; } Triple;
typedef struct { float x, y; } Small;
typedef union { struct { char c; int i; } s; char bytes[8]; } Holes;
typedef union { unsigned u; float f; unsigned char low; } Bits;
typedef int Lanes __attribute__((vector_size(16)));

static long spoil(Padded p) { p.a += p.tag; return p.a + p.b; }
static long spoilDense(Dense d) { d.c *= 2; return d.a + d.c; }
static Dense make(long n) { Dense d = {n, n + 1, n + 2}; return d; }
static Pair swap(Pair p) { Pair q = {p.y, p.x}; return q; }
static Triple turn(Triple t) { Triple u = t; u.a = t.c; return u; }
static Small same(Small s) { Small copy = s; return copy; }
static void copyHoles(Holes *to, Holes *from) { Holes between = *from; *to = between; }
static unsigned bitsOf(float f) { unsigned u; memcpy(&u, &f, sizeof u); return u; }
static unsigned patch(float f, unsigned char low) { Bits b; b.f = f; b.low = low; return b.u + b.low; }
static long filled(int byte) { long n; memset(&n, byte, sizeof n); return n; }
static double zeroed(void) { double d; memset(&d, 0, sizeof d); return d; }
static long unaligned(char *p) { long n; memcpy(&n, p + 1, sizeof n); return n; }
static int lanes(int n) { Lanes v = {n, 1, 2, 3}, w; memcpy(&w, &v, sizeof w); return (w + v)[0]; }
static int indirect(int n) { int *p = &n, **q = &p; **q += 2; return n; }
static long double wide(long double x) { long double y = x; return y * 2; }

static int big(int n) { volatile char buffer[4096]; buffer[n & 4095] = n; return buffer[n & 4095]; }
static int dynamic(int n) { volatile char *p = alloca(4096 + (n & 7)); p[n & 4095] = n; return p[n & 4095]; }
static int array(int n) { volatile char p[4096 + (n & 7)]; p[5] = n; return p[5]; }

static int sum(int count, ...) {
  va_list list;
  va_start(list, count);
  int total = 0;
  while (count--) total += va_arg(list, int);
  va_end(list);
  return total;
}

static jmp_buf place;
static void leave(void) { longjmp(place, 1); }
static int twice(void) {
  volatile int seen = 0;
  if (setjmp(place)) return seen;
  seen = 7;
  leave();
  return -1;
}

static int computed(int n) {
  static void *const labels[] = {&&even, &&odd};
  int result = n;
  goto *labels[n & 1];
even:
  result /= 2;
odd:
  return result + 1;
}

static int duff(int n) {
  int total = 0, rounds = (n + 3) / 4;
  switch (n % 4) {
  case 0: do { total += 1;
  case 3: total += 10;
  case 2: total += 100;
  case 1: total += 1000; } while (--rounds > 0);
  }
  return total;
}

static int isOdd(unsigned n);
static int isEven(unsigned n) { return n == 0 || isOdd(n - 1); }
static int isOdd(unsigned n) { return n != 0 && isEven(n - 1); }
static int quotients(int n, int by) { int total = 0; for (int i = 0; i < n; i++) total += 100 / by; return total; }

int main(int count, char **arguments) {
  Padded p = {3, 4, 5};
  Dense d = make(count);
  long total = 0;
  // The stack would overflow if these took more of it on each trip.
  for (int i = 0; i < 100000; i++) total += big(i) + dynamic(i) + array(i) + spoil(p) + spoilDense(d);
  printf("%ld %ld %ld\n", total, p.a, d.c);
  Holes from, to;
  memcpy(from.bytes, "abcdefg", 8);
  copyHoles(&to, &from);
  char text[] = "0123456789";
  printf("%s %g %d %g\n", to.bytes, swap((Pair){1, 2}).x, turn((Triple){1, 2, 3}).a, same((Small){4, 5}).y);
  printf("%x %x %lx %g %lx %d %d %Lg\n", bitsOf(1.5f), patch(2.5f, 9), filled(0xab), zeroed(), unaligned(text), lanes(4), indirect(1), wide(1.25L));
  printf("%d %d %d %d %d %d\n", sum(3, 1, 2, 3), twice(), computed(6) + computed(7), duff(7), isEven(10), quotients(count - 1, count - 1));
}
