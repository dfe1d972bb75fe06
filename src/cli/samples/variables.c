/* Variables of every kind that SDCC can describe. */
struct point { signed char x; unsigned int y; unsigned char lit : 1; signed char slope : 4; char tag[2]; };

__data __at(0x60) unsigned char placed;
__xdata __at(0x80) unsigned int far_placed;
__bit __at(0x10) placed_bit;
unsigned char total;
unsigned int count;
signed char change;
long big = -100000;
unsigned long long huge = 0xFFFFFFFFFFFFFFFF;
float ratio = 0.1;
struct point where = {-3, 1000, 1, -2, {65, 66}};
__xdata int grid[2][2] = {{1, 2}, {-4, 5}};
__xdata int *__data cursor = &grid[0][1];
static int hidden = -7;

unsigned char sum(unsigned char a, unsigned char b) __reentrant { return a + b; }

void tally(void) {
  static unsigned char calls;
  volatile unsigned char passing = 9;
  calls++;
}

void main(void) {
  placed = 0x22;
  far_placed = 513;
  placed_bit = 1;
  total = sum(2, 3);
  count = 600;
  change = -1;
  hidden--;
  tally();
  for (;;) {}
}
