import type { Clock } from "../parts/clock.ts";
import type { Hc595 } from "../parts/hc595.ts";
import type { Bounce, Key } from "../parts/key.ts";
import type { LedGrid } from "../parts/led-grid.ts";
import type { Port } from "../parts/port.ts";

export const USUAL_CRYSTAL_HERTZ = 11_059_200;

export interface BoardOptions {
  /** 11.0592 MHz unless given. */
  readonly crystalHertz?: number;
  /** How long the keys' contacts bounce. They do not unless it is given. */
  readonly bounceMicros?: number;
  /** Seeds the bounce. */
  readonly seed?: number;
}

/** All that a program on the chip can reach. */
export interface Mcs51Pins {
  readonly p0: Port;
  readonly p1: Port;
  readonly p2: Port;
  readonly p3: Port;
  readonly clock: Clock;
}

/** What the 8051 boards have in common. */
export interface Mcs51Board<KeyName extends string = string> {
  readonly pins: Mcs51Pins;
  readonly crystalHertz: number;
  /** The pins of port 3 that drive the 74HC595s. */
  readonly shiftPins: { readonly data: number; readonly shift: number; readonly latch: number };
  /** In the order of the chain, from the chip. */
  readonly shiftRegisters: readonly { readonly drives: "rows" | "columns"; readonly register: Hc595 }[];
  /** Row 0 is the bottom, and column 0 the left. */
  readonly matrix: LedGrid;
  /** A row is a digit, from the left, and a column is a segment, from a to the point. */
  readonly digits: LedGrid;
  /** The eight single LEDs, as row 0. A column is the number of the LED's pin. */
  readonly leds: LedGrid;
  /** By the names printed on the board. The first four are the row of single keys, from the left. */
  readonly keys: Readonly<Record<KeyName, Key>>;
  readonly bounce: Bounce;
  readonly buzzer: { readonly isSounding: boolean; readonly hertz: number };
  /** Makes the parts forget what they held, as a loss of power does. */
  powerUp(): void;
}
