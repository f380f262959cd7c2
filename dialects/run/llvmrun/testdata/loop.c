// A scalar loop with loads and stores, to time.

unsigned table[1024];

int main(void) {
  unsigned sum = 0;
  for (unsigned i = 0; i < 3000000; i++) {
    sum += table[i * 7 & 1023] ^ i;
    table[i & 1023] = sum;
  }
  return sum >> 26;
}
