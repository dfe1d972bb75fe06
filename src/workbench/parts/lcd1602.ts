// The LCD1602 module: an HD44780 and its glass, on a small board with a backlight.
import type { Graphic } from "../../hardware/drawing.ts";
import { CELL, CUSTOM_MARKS, Hd44780, type Hd44780Pins, LCD_COLUMNS, LCD_LINES } from "../../hardware/parts/hd44780.ts";
import type { DotPicture, PlugIn } from "./part.ts";

function list<Item>(length: number, itemAt: (index: number) => Item): Item[] {
  return Array.from({ length }, (_, index) => itemAt(index));
}

function drawRow(dots: number): string {
  return dots.toString(2).padStart(CELL.width, "0").replaceAll("0", ".").replaceAll("1", "#");
}

function linesOf(lcd: Hd44780): string[] {
  return list(LCD_LINES, (line) => list(LCD_COLUMNS, (column) => lcd.characterAt(line, column)).join(""));
}

/** The two lines, and under them the dots of each custom character that they hold. */
function describe(lcd: Hd44780): string[] {
  if (!lcd.isOn) return ["lcd1602 blank: its display is off, until the command 0x0C turns it on"];
  const lines = linesOf(lcd);
  const used = [...CUSTOM_MARKS].flatMap((mark, code) => (lines.join().includes(mark) ? [{ mark, code }] : []));
  const customs = list(used.length > 0 ? CELL.height : 0, (row) =>
    used.map(({ mark, code }) => `${row === 0 ? mark : " "} ${drawRow(lcd.customRows(code)[row] ?? 0)}`).join("  "),
  );
  return [...lines.map((line) => `[${line}]`), ...customs].map(
    (line, index) => (index === 0 ? "lcd1602" : "").padEnd(8) + line,
  );
}

function pictureOf(lcd: Hd44780): DotPicture {
  const { width, height } = CELL;
  return {
    kind: "dots",
    columns: LCD_COLUMNS * width,
    rows: LCD_LINES * height,
    cell: CELL,
    colours: { glass: "#a5c93b", off: "#98bb36", on: "#16240e" },
    lagMs: 40,
    isOn: (x, y) =>
      (lcd.dotsAt(Math.floor(y / height), Math.floor(x / width), y % height) & (0x10 >> (x % width))) !== 0,
  };
}

const PIN_NAMES = "VSS VDD V0 RS RW E D0 D1 D2 D3 D4 D5 D6 D7 A K".split(" ");

export const lcd1602: PlugIn<keyof Hd44780Pins> = {
  drawing: {
    width: 620,
    height: 214,
    colours: { mask: "#0e5a34" },
    graphics: [
      ["rect", { x: 30, y: 21, width: 564, height: 164, rx: 6, class: "shadow" }],
      ["rect", { x: 28, y: 16, width: 564, height: 164, rx: 5, fill: "url(#epoxy)", stroke: "#ffffff24" }],
      ["rect", { x: 60, y: 23, width: 500, height: 3, rx: 1.5, fill: "#000000a0" }],
      ["rect", { x: 60, y: 170, width: 500, height: 3, rx: 1.5, fill: "#000000a0" }],
      ["header", { x: 244, y: 200, n: PIN_NAMES.length, pitch: 13 }],
      ...PIN_NAMES.map((text, pin): Graphic => ["silk", { x: 250.5 + 13 * pin, y: 196, size: 6, text }]),
      ["silk", { x: 90, y: 205, size: 12, text: "LCD1602" }],
    ],
    places: { screen: { x: 46, y: 34, width: 528, height: 128 }, contacts: { x: 244, y: 200, width: 208, height: 13 } },
    keys: [],
  },

  connect(wires, clock) {
    const lcd = new Hd44780(wires, clock);
    const picture = pictureOf(lcd);
    return {
      picture,
      powerUp: () => lcd.powerUp(),
      report: () => ({ text: describe(lcd) }),
      shown: () => ({
        lines: linesOf(lcd),
        picture: list(picture.rows, (y) => list(picture.columns, (x) => (picture.isOn(x, y) ? "#" : ".")).join("")),
      }),
    };
  },
};
