import { PassiveBuzzer } from "../parts/buzzer.ts";
import { Clock } from "../parts/clock.ts";
import { hc138 } from "../parts/hc138.ts";
import { Hc595 } from "../parts/hc595.ts";
import { Bounce, createKeypad, Key } from "../parts/key.ts";
import { LedGrid } from "../parts/led-grid.ts";
import { Port } from "../parts/port.ts";
import { type BoardOptions, type Mcs51Board, USUAL_CRYSTAL_HERTZ } from "./mcs51-board.ts";

/** Boards made since 2021 have the first, and older ones the second. */
export const BUZZER_PINS = ["P2.5", "P1.5"] as const;

export interface PrechinOptions extends BoardOptions {
  readonly buzzerPin?: (typeof BUZZER_PINS)[number];
}

// Port 1 or 2
const BUZZER = 5;
// Port 2: the lowest of the 74HC138's three inputs
const DIGIT_SELECT = 2;
// Port 3
const DATA = 4;
const LATCH = 5;
const SHIFT = 6;

/** For lines that are numbered from the right. */
function mirror(byte: number): number {
  let mirrored = 0;
  for (let bit = 0; bit < 8; bit++) mirrored |= ((byte >> bit) & 1) << (7 - bit);
  return mirrored;
}

/**
 * The PRECHIN A2 (普中, also sold as HC6800-ES), without its chip, and with the 74HC595's output-enable jumper
 * at GND. Its single keys are K1 to K4, and its keypad's are S1 to S16.
 */
export function createPrechinBoard(options: PrechinOptions = {}): Mcs51Board {
  const { crystalHertz = USUAL_CRYSTAL_HERTZ, bounceMicros = 0, seed = 0, buzzerPin = "P2.5" } = options;
  const clock = new Clock();
  const [p0, p1, p2, p3] = [new Port(0xff), new Port(0xff), new Port(0xff), new Port(0xff)];

  // QH drives the top row, active high, and P0.7 the left column, active low.
  const rowRegister = new Hc595();
  const matrix = new LedGrid(clock);
  const driveMatrix = (): void => matrix.drive(rowRegister.outputs, mirror(~p0.levels));
  p3.onRise(LATCH, () => {
    rowRegister.latch();
    driveMatrix();
  });
  p3.onRise(SHIFT, () => rowRegister.shift(p3.isHigh(DATA)));
  p0.onChange(driveMatrix);

  // Nothing latches the segments or disables the decoder, so one digit always shows whatever is on P0.
  const digits = new LedGrid(clock);
  const driveDigits = (): void => digits.drive(mirror(~hc138(p2.levels >> DIGIT_SELECT)), p0.levels);
  p0.onChange(driveDigits);
  p2.onChange(driveDigits);
  driveDigits();

  const leds = new LedGrid(clock);
  p2.onChange((levels) => leds.drive(1, ~levels));

  const buzzer = new PassiveBuzzer(clock);
  (buzzerPin === "P2.5" ? p2 : p1).onRise(BUZZER, () => buzzer.rise());

  const bounce = new Bounce(clock, bounceMicros, seed);
  const key = (pin: number): Key => new Key(p3, pin, "GND", bounce);
  const keypad = createKeypad(p1, [7, 6, 5, 4], [3, 2, 1, 0], bounce);

  return {
    pins: { p0, p1, p2, p3, clock },
    crystalHertz,
    shiftPins: { data: DATA, shift: SHIFT, latch: LATCH },
    shiftRegisters: [{ drives: "rows", register: rowRegister }],
    matrix,
    digits,
    leds,
    keys: {
      K1: key(1),
      K2: key(0),
      K3: key(2),
      K4: key(3),
      ...Object.fromEntries(keypad.map((padKey, index) => [`S${index + 1}`, padKey])),
    },
    bounce,
    buzzer,
    powerUp: () => {
      rowRegister.powerUp();
      driveMatrix();
    },
  };
}
