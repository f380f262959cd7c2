// Uses one of each thing that C asks of the llvm dialect and of its library, and prints the outcome.

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OPAQUE __attribute__((noinline))

typedef int ints __attribute__((vector_size(16)));
typedef short shorts __attribute__((vector_size(16)));
struct big { long a[5]; char tag; };
struct pair { int whole; double part; };
struct flags { unsigned low : 3, high : 9; int sign : 4; };
struct __attribute__((packed)) tight { char c; long l; };
struct node { const struct node *next; const char *name; };

extern const struct node last;
const struct node first = {&last, "first"}, last = {&first, &"at last"[3]};
int counter = 7;
extern int other_name __attribute__((alias("counter")));
double grid[2][3] = {{1, 2, 3}, {4, 5.5}};
volatile int one = 1;

__attribute__((constructor(102))) static void later(void) { counter *= 2 * one; }
__attribute__((constructor(101))) static void sooner(void) { counter += one; }

OPAQUE long change(struct big b) { b.a[4] += b.tag; return b.a[4 * one]; }
OPAQUE struct pair split(double x) { return (struct pair){x, x - (int)x}; }
int ascending(const void *a, const void *b) { return *(int *)a - *(int *)b; }

OPAQUE double mixed(int n, ...) {
  va_list list, copy;
  va_start(list, n);
  va_copy(copy, list);
  double sum = 0;
  for (int i = 0; i < n; i++)
    sum += i % 2 ? va_arg(list, double) : va_arg(list, int);
  sum += va_arg(list, long double);
  sum += va_arg(list, struct big).a[2];
  sum += va_arg(list, struct pair).part;
  sum += va_arg(copy, int);
  va_end(list);
  return sum;
}

OPAQUE void say(const char *format, ...) {
  char line[24];
  va_list list;
  va_start(list, format);
  int length = vsnprintf(line, sizeof line, format, list);
  va_end(list);
  printf("%s %d\n", line, length);
}

OPAQUE const char *named(int n) {
  switch (n) {
  case 0: return "zero";
  case 1: return "one";
  case 2: return "two";
  case 3: return "three";
  }
  return "many";
}

OPAQUE int threaded(const char *code) {
  static void *steps[] = {&&add, &&twice, &&end};
  int x = 0;
  goto *steps[*code++ - '0'];
add: x += 3; goto *steps[*code++ - '0'];
twice: x *= 2; goto *steps[*code++ - '0'];
end: return x;
}

static void language(void) {
  struct big b = {{1, 2, 3, 4, 5}, 6};
  long changed = change(b);
  printf("%d %ld %ld %s %s %g\n", other_name, changed, b.a[4], first.next->name, last.next->name, grid[one][one]);
  printf("%g %s %s %d\n", mixed(4, 1, 2.5, 3, 4.25, 0.5L, b, split(2.125)), named(one), named(3 * one), threaded("010112"));
  struct flags f;
  f.high = 300 * one;
  f.sign = -3;
  struct tight t = {1, -2 * one};
  printf("%d %d %ld %zu\n", f.high, f.sign, t.l, sizeof t);
  long total = 0;
  for (int n = 1; n < 50; n++) {
    int squares[n];
    for (int i = 0; i < n; i++) squares[i] = i * i;
    total += squares[n / 2 * one];
  }
  _Atomic int shared = 5;
  int expected = 8;
  atomic_fetch_add(&shared, 3 * one);
  int swapped = atomic_compare_exchange_strong(&shared, &expected, 12);
  atomic_thread_fence(memory_order_seq_cst);
  printf("%ld %d %d\n", total, swapped, atomic_fetch_xor(&shared, 1));
}

static void numbers(void) {
  int sum;
  unsigned long product;
  int over = __builtin_add_overflow(INT32_MAX, one, &sum), under = __builtin_mul_overflow(3ul, 5ul * one, &product);
  printf("%d %d %d %lu %x %x %d\n", over, sum, under, product, __builtin_bswap32(0x1234 * one), __builtin_bitreverse16(6 * one), (int)__builtin_expect(one, 0));
  volatile __int128 wide = (__int128)one << 100;
  printf("%lx %.20Lf\n", (long)(wide * 3 >> 64), 1.0L / (3 * one));
  ints v = {one, 2, 3, 4}, w = __builtin_shufflevector(v, v * v, 7, 0, 5, 2);
  shorts halves = (shorts)w;
  printf("%d %d %d %d\n", __builtin_reduce_add(w), __builtin_reduce_max(w), w[one], halves[4 * one]);
  double x = 2.5 * one, whole;
  int exponent;
  double fraction = frexp(x * 9, &exponent), part = modf(-x, &whole);
  printf("%.9f %.9f %g %g %ld %ld %g %d %g %g\n", sqrt(x), pow(x, x), fmod(7, x), ldexp(x, 4 * one), lround(x), lrint(x), fraction, exponent, part, whole);
  printf("%.5f %d %d %d %g\n", sinf(x), isnan(x), !!isinf(x / (one - 1)), isnormal(x), __builtin_powi(x, -2 * one));
}

static void library(void) {
  printf("[%5d|%-5d|%05d|%+d|% d|%.3d|%#x|%#o|%X|%hhd|%lu|%c|%8.3s|%*d|%%|%.0d]\n", 42, 42, -42, 1, 2, 3, 255, 8, 0xabc, 200, -1ul, 'x', "abcdef", -4, 7, 0);
  printf("[%f|%.0f|%#.0f|%10.3e|%G|%g|%g|%#g|%-8.2f|%08.2f|%f|%g]\n", 0.1, 2.5, 3.0, 12345.678, 1e-10, 1e6, 100000.0, 1.5, 1.005, -3.14159, INFINITY, 0.0);
  say("%s and %d and %.2f and more", "text", -5, 0.25);
  int *items = calloc(3, sizeof *items);
  items = realloc(items, 6 * sizeof *items);
  for (int i = 1; i < 6; i++) items[i] = i * 37 % 11;
  qsort(items, 6, sizeof *items, ascending);
  memmove(items + 1, items, 4 * one * sizeof *items);
  for (int i = 0; i < 6; i++) putchar('a' + items[i]);
  free(items);
  char text[32], *end;
  sprintf(text, " -0x%xz", 31 * one);
  long parsed = strtol(text, &end, 0);
  printf(" %ld %s %d", parsed, end, atoi(text + 2) + abs(-one));
  parsed = strtol("99999999999999999999", 0, 10 * one);
  printf(" %ld %d\n", parsed, errno == ERANGE);
  strncpy(text, named(2 * one), 8);
  strcat(text, ", three");
  printf("%zu %s %s %d %zu\n", strlen(text), strchr(text, ','), strstr(text, "hr"), strcmp(text, "two") > 0, strcspn(text, " "));
  fwrite(text, 1, 3, stdout);
  fputs(text, stdout);
  fflush(stdout);
}

int main(void) {
  language();
  numbers();
  library();
  exit(0);
}
