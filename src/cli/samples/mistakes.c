/* Each -D makes one of the mistakes that beginners make. */
#include <8052.h>

#ifdef LOWER_HANDLER
void on_int0(void) __interrupt(0) {}
#endif
#ifdef HANDLER
void on_timer0(void) __interrupt(1) { P1++; }
#endif
#ifdef HIGHER_HANDLER
void on_timer1(void) __interrupt(3) { P1++; }
#endif

void main(void) {
#ifdef RETURNS
  P1 = 0;
#else
  ET0 = 1;
  EA = 1;
  for (;;) {}
#endif
}
