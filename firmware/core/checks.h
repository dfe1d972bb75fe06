/* Stops the build, with a reason, if a number in rules.h cannot work. None of this becomes code,
 * and you need not read it to follow the game. deal.c includes it, after the table of shapes. */
#include <limits.h>

#if WIDTH > 16 || (UINT_MAX >> (WIDTH + 2 * BOX - 1)) == 0 || (UINT_MAX >> (ROWS - 1)) == 0
#error "The well in rules.h is too large for this chip."
#endif
#if SPAWN_X < 0 || SPAWN_X + BOX > WIDTH
#error "In rules.h, a new piece starts outside the well: SPAWN_X must be from 0 to WIDTH - 4."
#endif
#if SPAWN_Y < 0 || SPAWN_Y + BOX > ROWS
#error "In rules.h, a new piece starts outside the well: SPAWN_Y must be from 0 to HEIGHT + HIDDEN_ROWS - 4."
#endif

#if REPEAT_DELAY_TICKS < 1 || REPEAT_INTERVAL_TICKS < 1 || SOFT_DROP_TICKS < 1 || LEVEL_EVERY < 1
#error "In rules.h, the times for the keys and LEVEL_EVERY must be at least 1."
#endif
#if REPEAT_DELAY_TICKS > 255 || REPEAT_INTERVAL_TICKS > 255 || SOFT_DROP_TICKS > 255 || FLASH_TICKS > 255
#error "In rules.h, a time can be 255 ticks at most."
#endif

/* #if cannot look into a list, so the shapes are read again, each as an array that is only declared
 * and takes no memory. A wrong `turned` makes its size -1: the compiler stops, and prints its name. */
#undef SHAPE
#define SHAPE(box, turned) turned_must_be_the_number_of_a_shape[turned >= 0 && turned < SHAPE_COUNT ? 1 : -1]
extern char SHAPES;
