import { Buzzer } from "../parts/buzzer.ts";
import { Clock } from "../parts/clock.ts";
import { Hc573 } from "../parts/hc573.ts";
import { Hc595 } from "../parts/hc595.ts";
import { Bounce, Key } from "../parts/key.ts";
import { LedGrid } from "../parts/led-grid.ts";
import { Port } from "../parts/port.ts";
import { type BoardOptions, type Mcs51Board, type Mcs51Pins, USUAL_CRYSTAL_HERTZ } from "./mcs51-board.ts";

export type QxPins = Mcs51Pins;

export type QxKey = "S2" | "S3" | "S4" | "S5";

export interface QxBoard extends Mcs51Board<QxKey> {
  /** The first chip of the chain. QA drives the bottom row, active high. */
  readonly rowRegister: Hc595;
  /** The second chip. QA drives the left column, active low. */
  readonly columnRegister: Hc595;
  readonly buzzer: Buzzer;
}

// Port 2
const BUZZER = 3;
const SEGMENT_LATCH = 6;
const DIGIT_LATCH = 7;
// Port 3
const DATA = 4;
const SHIFT = 5;
const LATCH = 6;

/** The QX-MCS51 (清翔), without its chip. */
export function createQxBoard(options: BoardOptions = {}): QxBoard {
  const { crystalHertz = USUAL_CRYSTAL_HERTZ, bounceMicros = 0, seed = 0 } = options;
  const clock = new Clock();
  const [p0, p1, p2, p3] = [new Port(0xff), new Port(0xff), new Port(0xff), new Port(0xff)];

  const [rowRegister, columnRegister] = [new Hc595(), new Hc595()];
  const matrix = new LedGrid(clock);
  const driveMatrix = (): void => matrix.drive(rowRegister.outputs, ~columnRegister.outputs);
  p3.onRise(LATCH, () => {
    rowRegister.latch();
    columnRegister.latch();
    driveMatrix();
  });
  p3.onRise(SHIFT, () => {
    columnRegister.shift(rowRegister.serialOut);
    rowRegister.shift(p3.isHigh(DATA));
  });

  const [segmentLatch, digitLatch] = [new Hc573(), new Hc573()];
  const digits = new LedGrid(clock);
  const driveDigits = (): void => {
    segmentLatch.update(p0.levels, p2.isHigh(SEGMENT_LATCH));
    digitLatch.update(p0.levels, p2.isHigh(DIGIT_LATCH));
    digits.drive(~digitLatch.q, segmentLatch.q);
  };
  p0.onChange(driveDigits);
  p2.onChange(driveDigits);
  driveDigits();

  const leds = new LedGrid(clock);
  p1.onChange((levels) => leds.drive(1, ~levels));

  const buzzer = new Buzzer(clock);
  p2.onChange(() => buzzer.power(!p2.isHigh(BUZZER)), BUZZER);

  const bounce = new Bounce(clock, bounceMicros, seed);
  const key = (pin: number): Key => new Key(p3, pin, "GND", bounce);

  return {
    pins: { p0, p1, p2, p3, clock },
    crystalHertz,
    shiftPins: { data: DATA, shift: SHIFT, latch: LATCH },
    shiftRegisters: [
      { drives: "rows", register: rowRegister },
      { drives: "columns", register: columnRegister },
    ],
    rowRegister,
    columnRegister,
    matrix,
    digits,
    leds,
    keys: { S2: key(0), S3: key(1), S4: key(2), S5: key(3) },
    bounce,
    buzzer,
    powerUp: () => {
      rowRegister.powerUp();
      columnRegister.powerUp();
      driveMatrix();
    },
  };
}
