import * as layout from "../../src/programs/lcd-layout.ts";
import { BRICK, EMPTY, FILLED } from "../../src/programs/lcd-painter.ts";
import { BANNERS, TITLE_STACK } from "../../src/programs/lcd-screens.ts";
import { cHex, listMacro } from "./c-text.ts";
import { cString } from "./fonts.ts";

const { CELL_PIXELS, COLOURS, PREVIEW, PREVIEW_FRAME, WELL } = layout;

const colourName = (name: string): string => `COLOUR_${name.toUpperCase()}`;

/** `well` and `text` are both white, so each use says which names it would mean first. */
function cColour(colour: number, ...likely: (keyof typeof COLOURS)[]): string {
  const names = [...likely, ...(Object.keys(COLOURS) as (keyof typeof COLOURS)[])];
  const name = names.find((candidate) => COLOURS[candidate] === colour);
  return name ? colourName(name) : cHex(colour, 4);
}

function tileMacro(name: string, pixels: Uint16Array): string {
  const [ink = 0, paper = ink, third] = new Set(pixels);
  if (third !== undefined) throw new RangeError(`The firmware's tiles have two colours, and ${name} has more`);
  const rows = Array.from({ length: CELL_PIXELS }, (_, y) => {
    const row = [...pixels.subarray(y * CELL_PIXELS, (y + 1) * CELL_PIXELS)];
    return `"${row.map((colour) => (colour === ink ? "#" : ".")).join("")}"`;
  });
  return `#define ${name} ${cColour(ink, "well")}, ${cColour(paper, "well")}, { \\\n  ${rows.join(", \\\n  ")}}`;
}

function cLine(
  { text, y, colour, scale = layout.TEXT_SCALE, number }: layout.Line,
  numberName: string | undefined = number,
): string {
  return `{${cString(text)}, ${numberName?.toUpperCase() ?? "NO_NUMBER"}, ${y}, ${scale}, ${cColour(colour, "text")}}`;
}

const linesMacro = (name: string, lines: readonly layout.Line[]): string =>
  listMacro(
    name,
    lines.map((line) => cLine(line)),
  );

function bannerMacros(screen: keyof typeof BANNERS): string {
  const [name, { firstRow, rowCount, lines }] = [screen.toUpperCase(), BANNERS[screen]];
  return `#define ${name}_ROWS ${firstRow}, ${rowCount}\n${linesMacro(`${name}_LINES`, lines)}`;
}

/** The numbers, in the order of a picture's. */
const NUMBER_NAMES = ["score", "level", "best"];

/** The panel's colours, places and words, as layout.h. */
export function lcdLayoutHeader(): string {
  const labels = layout.NUMBERS.map(({ label, y }, index) =>
    cLine({ text: label, y, colour: COLOURS.label }, NUMBER_NAMES[index]),
  );
  return `/* The colours, places and words on the panel. Places are in pixels, from its top left corner.
 *
 * In Bitfall's repository, \`npm run firmware\` writes this file from src/programs,
 * so make a change there. In a folder of your own, make it here. */
#ifndef LAYOUT_H
#define LAYOUT_H

#include "font.h"

/* ---- Colours: five bits of red, six of green and five of blue ---- */

${Object.entries(COLOURS)
  .map(([name, colour]) => `#define ${colourName(name)} ${cHex(colour, 4)}`)
  .join("\n")}

/* ---- The well and the next piece ---- */

/* Everything here is placed round a well of this many cells. For another size in rules.h, change
 * these to match, and see that the banners fit in the well and the other text is clear of it. */
#define WELL_COLUMNS ${WELL.width / CELL_PIXELS}
#define WELL_ROWS ${WELL.height / CELL_PIXELS}

#define WELL_X ${WELL.x}
#define WELL_Y ${WELL.y}
#define PREVIEW_X ${PREVIEW.x}
#define PREVIEW_Y ${PREVIEW.y}
#define PREVIEW_FRAME ${PREVIEW_FRAME.x}, ${PREVIEW_FRAME.y}, ${PREVIEW_FRAME.width}, ${PREVIEW_FRAME.height} /* x, y, width, height */

/* The rows that lie under the title, from the floor up. */
#define TITLE_STACK ${TITLE_STACK.map((row) => cHex(row, 4)).join(", ")}

/* ---- Text. A line is {text, the number that follows it, y, scale, colour} ---- */

#define SIDE_X ${layout.SIDE_X}
${linesMacro("SIDE_LINES", layout.SIDE_LINES)}

${linesMacro("FOOT_LINES", layout.FOOT_LINES)}

#define LABELS_X ${layout.LABELS_X}
#define NUMBERS_X ${layout.NUMBERS_X}
#define NUMBER_DIGITS ${layout.NUMBER_DIGITS}
${listMacro("NUMBER_LABELS", labels)}

/* ---- Banners. ROWS is the first row of the well that one covers, from the top, and how many ---- */

${(["title", "paused", "over"] as const).map(bannerMacros).join("\n\n")}

/* ---- Cells: the colours of # and of . and then the pixels ---- */

#define CELL_PIXELS ${CELL_PIXELS}

${tileMacro("FILLED_TILE", FILLED)}

${tileMacro("EMPTY_TILE", EMPTY)}

${tileMacro("BRICK_TILE", BRICK)}

#endif
`;
}
