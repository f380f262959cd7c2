// Exceptions, virtual calls, a static constructor, atomics, variable arguments and a computed jump.

extern "C" int printf(const char *, ...);

struct Noisy {
  const char *name;
  Noisy(const char *name) : name(name) { printf("+%s ", name); }
  virtual ~Noisy() { printf("-%s ", name); }
};

struct Fault {
  int code;
};

static int started = printf("start ");

static int sum(int count, ...) {
  __builtin_va_list rest;
  __builtin_va_start(rest, count);
  double total = 0;
  while (count--)
    total += __builtin_va_arg(rest, double);
  __builtin_va_end(rest);
  return total;
}

static void check(int n) {
  Noisy guard("guard");
  if (n > 5)
    throw Fault{n};
}

static int jump(int n) {
  static void *targets[] = {&&even, &&odd};
  goto *targets[n & 1];
even:
  return 20;
odd:
  return 21;
}

int main() {
  try {
    check(sum(3, 1.5, 2.5, 3.0));
  } catch (const Fault &fault) {
    printf("caught %d ", fault.code);
  }
  int expected = 7;
  __atomic_fetch_add(&started, 1, __ATOMIC_SEQ_CST);
  __atomic_compare_exchange_n(&started, &expected, 9, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
  printf("%d %d\n", started, jump(started));
}
