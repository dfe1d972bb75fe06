/* For the PRECHIN A2. The columns change before the row does, so each row shows a ghost of the next. */
#include <8052.h>

__code unsigned char picture[8] = {0x00, 0x66, 0xFF, 0xFF, 0x7E, 0x3C, 0x18, 0x00};

void select_row(unsigned char bits) {
  unsigned char left;
  for (left = 8; left > 0; left--) {
    P3_4 = bits >> 7;
    bits <<= 1;
    P3_6 = 0;
    P3_6 = 1;
  }
  P3_5 = 0;
  P3_5 = 1;
}

void main(void) {
  unsigned char row;
  volatile unsigned int wait;
  for (row = 0;; row = (row + 1) & 7) {
    P0 = ~picture[row];
    select_row(0x80 >> row);
    for (wait = WAIT; wait > 0; wait--) {}
  }
}
