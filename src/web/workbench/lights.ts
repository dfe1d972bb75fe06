import type { Mcs51Board } from "../../hardware/boards/mcs51-board.ts";
import { DIGITS_ART, type LedArt, LedCanvas, MATRIX_ART } from "../pcb/leds.ts";
import { Eye } from "./eye.ts";

const GRIDS = ["matrix", "digits", "leds"] as const;
const LED_COUNT = 8;

/** The eight single LEDs, with pin 0's on the left. */
const ROW_ART: LedArt = {
  prepare(context, width, height) {
    const pitch = width / LED_COUNT;
    const draw = (column: number, colour: string, glow: number): void => {
      Object.assign(context, { fillStyle: colour, shadowColor: "#ff2010", shadowBlur: glow * pitch });
      context.fillRect((column + 0.25) * pitch, 0.25 * height, 0.5 * pitch, 0.5 * height);
      context.shadowBlur = 0;
    };
    context.fillStyle = "#111012";
    context.fillRect(0, 0, width, height);
    for (let column = 0; column < LED_COUNT; column++) draw(column, "#4a4143", 0);
    return (_row, column) => draw(column, "#ff6a45", 0.5);
  },
};

/** All the LEDs of the board on the bench, from the lines that drive them to the canvases that show them. */
export class Lights {
  readonly canvases = {
    matrix: new LedCanvas(MATRIX_ART),
    digits: new LedCanvas(DIGITS_ART),
    leds: new LedCanvas(ROW_ART, 1),
  };
  readonly eyes = { matrix: new Eye(), digits: new Eye(), leds: new Eye() };
  #grids: { see(ms: number): void; freeze(): void }[] = [];

  connect(board: Mcs51Board): void {
    this.#grids = GRIDS.map((name) => {
      const [grid, eye] = [board[name], this.eyes[name]];
      const driven = { rows: 0, columns: 0 };
      grid.watch((rows, columns) => {
        driven.rows = rows;
        driven.columns = columns;
      });
      return { see: (ms) => eye.see(grid.expose(), ms), freeze: () => eye.freeze(driven.rows, driven.columns) };
    });
  }

  /** Takes in the light since the last call, which was `ms` ago for the viewer. */
  see(ms: number): void {
    for (const grid of this.#grids) grid.see(ms);
  }

  /** Shows only what is lit at this instant, as a stopped chip would. */
  freeze(): void {
    for (const grid of this.#grids) grid.freeze();
  }

  paint(): void {
    for (const name of GRIDS) this.canvases[name].show(this.eyes[name].light);
  }
}
