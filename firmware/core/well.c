#include "well.h"

row_t well[ROWS];
uint8_t piece_shape;
int8_t piece_x;
int8_t piece_y;
unsigned int cleared_rows;

/* To test for the walls, a row is widened by a box on each side:
 *
 *     #### ........ ####
 *     wall the well wall */
#define WALLS (~(FULL_ROW << BOX))

/* One row of the piece's box, slid to its place in a widened row. */
static unsigned int widened_cells(uint8_t box_row) {
  unsigned int cells = shapes[piece_shape].rows[box_row];

  return cells << (uint8_t)(WIDTH - piece_x);
}

row_t piece_row(uint8_t y) {
  uint8_t box_row = y - piece_y; /* below the box, this wraps round to a large number */

  if (box_row >= BOX) return 0;
  return (row_t)(widened_cells(box_row) >> BOX);
}

bool_t piece_fits(void) {
  uint8_t box_row;

  for (box_row = 0; box_row < BOX; box_row++) {
    unsigned int cells = widened_cells(box_row);
    uint8_t y = piece_y + box_row; /* below the floor, this wraps round too */

    if (cells == 0) continue;
    if (y >= ROWS) return FALSE;
    if (cells & WALLS) return FALSE;
    if ((row_t)(cells >> BOX) & well[y]) return FALSE;
  }
  return TRUE;
}

bool_t piece_move(int8_t right, int8_t up) {
  piece_x += right;
  piece_y += up;
  if (piece_fits()) return TRUE;
  piece_x -= right;
  piece_y -= up;
  return FALSE;
}

void piece_turn(void) {
  uint8_t before = piece_shape;

  piece_shape = shapes[before].turned;
  if (!piece_fits()) piece_shape = before;
}

uint8_t piece_lock(void) {
  uint8_t y;
  uint8_t kept = 0;

  /* Stack the rows up again from the floor, leaving out the full ones. */
  cleared_rows = 0;
  for (y = 0; y < ROWS; y++) {
    row_t row = piece_row(y) | well[y];

    well[y] = 0;
    if (row == FULL_ROW) cleared_rows |= 1u << y;
    else well[kept++] = row;
  }
  return ROWS - kept;
}
