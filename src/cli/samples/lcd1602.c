/* Two lines on an LCD1602, with a custom character, moved two places to the right. It never delays: it polls the busy
 * flag. Build it with -DRS=... -DRW=... -DE=... and -DBITS=8 or 4. */
#include <8052.h>

static __code unsigned char bell[8] = {0x04, 0x0E, 0x0E, 0x0E, 0x1F, 0x00, 0x04, 0x00};

static unsigned char read_pins(void) {
  unsigned char pins;
  E = 1;
  pins = P0;
  E = 0;
  return pins;
}

static unsigned char read(__bit rs) {
  unsigned char byte;
  P0 = 0xFF;
  RS = rs;
  RW = 1;
  byte = read_pins();
  return BITS == 8 ? byte : (byte & 0xF0) | read_pins() >> 4;
}

static void write_pins(unsigned char pins) {
  P0 = pins;
  E = 1;
  E = 0;
}

static void write(__bit rs, unsigned char byte) {
  while (read(0) & 0x80) {}
  RS = rs;
  RW = 0;
  write_pins(byte);
  if (BITS == 4) write_pins(byte << 4);
}

static void print(const char *text) {
  while (*text) write(1, *text++);
}

void main(void) {
  unsigned char row, copy;

  RS = 0;
  RW = 0;
  write_pins(BITS == 8 ? 0x30 : 0x20);
  write(0, BITS == 8 ? 0x38 : 0x28);
  write(0, 0x0C);
  write(0, 0x01);
  write(0, 0x48);
  for (row = 0; row < 8; row++) write(1, bell[row]);
  write(0, 0x80);
  print("Score 42\1");
  write(0, 0x86);
  while (read(0) & 0x80) {}
  copy = read(1);
  write(0, 0xC0);
  print("Read back: ");
  write(1, copy);
  write(0, 0x1C);
  write(0, 0x1C);
  for (;;) {}
}
