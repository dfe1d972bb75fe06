/* A compute-bound program with no peripherals: a sieve, a CRC, a sort, a product of matrices and some recursion.
 * It leaves a checksum in RESULT, counts its ROUNDS, and goes on for ever. */
#include <stdint.h>

#define RESULT (*(volatile uint32_t *)0x2000F000)
#define ROUNDS (*(volatile uint32_t *)0x2000F004)

static uint8_t composite[4096];
static int32_t numbers[512], a[12][12], b[12][12];
static uint32_t seed;

__attribute__((noinline)) static uint32_t random_word(void) {
  return seed = seed * 1664525 + 1013904223;
}

static uint32_t sieve(void) {
  uint32_t primes = 0;
  for (unsigned n = 0; n < sizeof composite; n++) composite[n] = 0;
  for (unsigned n = 2; n < sizeof composite; n++) {
    if (composite[n]) continue;
    primes++;
    for (unsigned multiple = 2 * n; multiple < sizeof composite; multiple += n) composite[multiple] = 1;
  }
  return primes;
}

static uint32_t crc(const uint8_t *bytes, unsigned count) {
  uint32_t sum = ~0u;
  while (count--) {
    sum ^= *bytes++;
    for (int bit = 0; bit < 8; bit++) sum = sum & 1 ? sum >> 1 ^ 0xEDB88320 : sum >> 1;
  }
  return ~sum;
}

static int compare(int32_t left, int32_t right) {
  return (left > right) - (left < right);
}

static int (*volatile comparison)(int32_t, int32_t);

static void sort(int32_t *first, int32_t *last) {
  if (first >= last) return;
  int32_t *split = first;
  for (int32_t *each = first; each <= last; each++) {
    if (comparison(*each, *last) > 0) continue;
    int32_t held = *each;
    *each = *split;
    *split++ = held;
  }
  sort(first, split - 2);
  sort(split, last);
}

static uint32_t multiply(void) {
  uint32_t sum = 0;
  for (int row = 0; row < 12; row++)
    for (int column = 0; column < 12; column++) a[row][column] = random_word() >> 20, b[row][column] = random_word() % 1000;
  for (int row = 0; row < 12; row++)
    for (int column = 0; column < 12; column++)
      for (int step = 0; step < 12; step++) sum += a[row][step] * b[step][column];
  return sum;
}

static void start(void) {
  comparison = compare;
  for (uint32_t round = 1;; round++) {
    seed = 1;
    for (int index = 0; index < 512; index++) numbers[index] = random_word();
    sort(numbers, numbers + 511);
    RESULT = sieve() + multiply() + crc((uint8_t *)numbers, sizeof numbers);
    ROUNDS = round;
  }
}

__attribute__((section(".vectors"), used)) static void (*const vectors[2])(void) = {(void *)0x2000E000, start};
