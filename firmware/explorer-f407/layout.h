/* The colours, places and words on the panel. Places are in pixels, from its top left corner.
 *
 * In Bitfall's repository, `npm run firmware` writes this file from src/programs,
 * so make a change there. In a folder of your own, make it here. */
#ifndef LAYOUT_H
#define LAYOUT_H

#include "font.h"

/* ---- Colours: five bits of red, six of green and five of blue ---- */

#define COLOUR_BACKGROUND 0x10C6
#define COLOUR_WELL 0xFFFF
#define COLOUR_CELL 0x1B1A
#define COLOUR_WALL 0x63B3
#define COLOUR_TEXT 0xFFFF
#define COLOUR_LABEL 0x9D79
#define COLOUR_ACCENT 0xFE48

/* ---- The well and the next piece ---- */

/* Everything here is placed round a well of this many cells. For another size in rules.h, change
 * these to match, and see that the banners fit in the well and the other text is clear of it. */
#define WELL_COLUMNS 14
#define WELL_ROWS 21

#define WELL_X 20
#define WELL_Y 20
#define PREVIEW_X 360
#define PREVIEW_Y 52
#define PREVIEW_FRAME 352, 44, 96, 96 /* x, y, width, height */

/* The rows that lie under the title, from the floor up. */
#define TITLE_STACK 0x3FEF, 0x3DEF, 0x3CE7, 0x1843

/* ---- Text. A line is {text, the number that follows it, y, scale, colour} ---- */

#define SIDE_X 352
#define SIDE_LINES \
  {"NEXT", NO_NUMBER, 22, 2, COLOUR_ACCENT}, \
  {"KEYS", NO_NUMBER, 176, 2, COLOUR_ACCENT}, \
  {LEFT_ARROW " KEY2", NO_NUMBER, 202, 2, COLOUR_LABEL}, \
  {RIGHT_ARROW " KEY0", NO_NUMBER, 224, 2, COLOUR_LABEL}, \
  {DOWN_ARROW " KEY1", NO_NUMBER, 246, 2, COLOUR_LABEL}, \
  {TURN_ARROW " KEY_UP", NO_NUMBER, 268, 2, COLOUR_LABEL}, \
  {"REMOTE", NO_NUMBER, 320, 2, COLOUR_ACCENT}, \
  {UP_ARROW " TURN", NO_NUMBER, 346, 2, COLOUR_LABEL}, \
  {"0 DROP", NO_NUMBER, 368, 2, COLOUR_LABEL}, \
  {PLAY_SIGN " PAUSE", NO_NUMBER, 390, 2, COLOUR_LABEL}, \
  {POWER_SIGN " RETRY", NO_NUMBER, 412, 2, COLOUR_LABEL}

#define FOOT_LINES \
  {"BITFALL", NO_NUMBER, 516, 8, COLOUR_WALL}, \
  {"STM32F407  NT35510", NO_NUMBER, 756, 2, COLOUR_WALL}

#define LABELS_X 88
#define NUMBERS_X 160
#define NUMBER_DIGITS 8
#define NUMBER_LABELS \
  {"SCORE", SCORE, 640, 2, COLOUR_LABEL}, \
  {"LEVEL", LEVEL, 660, 2, COLOUR_LABEL}, \
  {"BEST", BEST, 680, 2, COLOUR_LABEL}

/* ---- Banners. ROWS is the first row of the well that one covers, from the top, and how many ---- */

#define TITLE_ROWS 0, 15
#define TITLE_LINES \
  {"BITFALL", NO_NUMBER, 60, 5, COLOUR_ACCENT}, \
  {"BEST ", BEST, 118, 2, COLOUR_TEXT}, \
  {LEFT_ARROW " " RIGHT_ARROW " MOVE", NO_NUMBER, 166, 2, COLOUR_LABEL}, \
  {" " TURN_ARROW "  TURN", NO_NUMBER, 188, 2, COLOUR_LABEL}, \
  {" " DOWN_ARROW "  DOWN", NO_NUMBER, 210, 2, COLOUR_LABEL}, \
  {"PRESS ANY KEY", NO_NUMBER, 270, 2, COLOUR_TEXT}

#define PAUSED_ROWS 8, 4
#define PAUSED_LINES \
  {"PAUSED", NO_NUMBER, 204, 4, COLOUR_ACCENT}

#define OVER_ROWS 6, 8
#define OVER_LINES \
  {"GAME OVER", NO_NUMBER, 162, 4, COLOUR_ACCENT}, \
  {"SCORE ", SCORE, 216, 2, COLOUR_TEXT}, \
  {"PRESS ANY KEY", NO_NUMBER, 260, 2, COLOUR_LABEL}

/* ---- Cells: the colours of # and of . and then the pixels ---- */

#define CELL_PIXELS 20

#define FILLED_TILE COLOUR_CELL, COLOUR_WELL, { \
  "####################", \
  "#..................#", \
  "#.################.#", \
  "#.################.#", \
  "#.################.#", \
  "#.################.#", \
  "#.################.#", \
  "#.################.#", \
  "#.################.#", \
  "#.################.#", \
  "#.################.#", \
  "#.################.#", \
  "#.################.#", \
  "#.################.#", \
  "#.################.#", \
  "#.################.#", \
  "#.################.#", \
  "#.################.#", \
  "#..................#", \
  "####################"}

#define EMPTY_TILE COLOUR_WELL, COLOUR_WELL, { \
  "####################", \
  "####################", \
  "####################", \
  "####################", \
  "####################", \
  "####################", \
  "####################", \
  "####################", \
  "####################", \
  "####################", \
  "####################", \
  "####################", \
  "####################", \
  "####################", \
  "####################", \
  "####################", \
  "####################", \
  "####################", \
  "####################", \
  "####################"}

#define BRICK_TILE COLOUR_WALL, COLOUR_BACKGROUND, { \
  "###################.", \
  "###################.", \
  "###################.", \
  "###################.", \
  "###################.", \
  "###################.", \
  "###################.", \
  "###################.", \
  "###################.", \
  "###################.", \
  "###################.", \
  "###################.", \
  "###################.", \
  "###################.", \
  "###################.", \
  "###################.", \
  "###################.", \
  "###################.", \
  "###################.", \
  "...................."}

#endif
