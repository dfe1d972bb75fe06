import type { Choices, Circuit } from "../../hardware/board.ts";
import { PassiveBuzzer } from "../../hardware/parts/buzzer.ts";
import { Clock } from "../../hardware/parts/clock.ts";
import { hc138 } from "../../hardware/parts/hc138.ts";
import { Hc595 } from "../../hardware/parts/hc595.ts";
import { type Bounce, createKeypad, Key } from "../../hardware/parts/key.ts";
import { LedGrid } from "../../hardware/parts/led-grid.ts";
import { Port } from "../../hardware/parts/port.ts";

// Port 1 or 2
const BUZZER = 5;
// Port 2: the lowest of the 74HC138's three inputs
const DIGIT_SELECT = 2;
// Port 3
const DATA = 4;
const LATCH = 5;
const SHIFT = 6;

export const SHIFT_PINS = { data: `P3.${DATA}`, shift: `P3.${SHIFT}`, latch: `P3.${LATCH}` };

const MIRRORED = Uint8Array.from({ length: 0x100 }, (_, byte) => {
  let mirrored = 0;
  for (let bit = 0; bit < 8; bit++) mirrored |= ((byte >> bit) & 1) << (7 - bit);
  return mirrored;
});

/** For lines that are numbered from the right. */
function mirror(byte: number): number {
  return MIRRORED[byte & 0xff] as number;
}

/** With the 74HC595's output-enable jumper at GND. The single keys are K1 to K4, and the keypad's are S1 to S16. */
export function createPrechinBoard(clock: Clock = new Clock(), bounce?: Bounce, choices: Choices = {}): Circuit {
  const [p0, p1, p2, p3, p4] = [new Port(0xff), new Port(0xff), new Port(0xff), new Port(0xff), new Port(0xff)];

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
  for (const input of [0, 1, 2]) p2.onChange(driveDigits, DIGIT_SELECT + input);
  driveDigits();

  const leds = new LedGrid(clock);
  p2.onChange((levels) => leds.drive(1, ~levels));

  const buzzer = new PassiveBuzzer(clock);
  p2.onRise(BUZZER, () => choices.buzzerPin !== "P1.5" && buzzer.rise());
  p1.onRise(BUZZER, () => choices.buzzerPin === "P1.5" && buzzer.rise());

  const key = (pin: number): Key => new Key(p3, pin, "GND", bounce);
  const keypad = createKeypad(p1, [7, 6, 5, 4], [3, 2, 1, 0], bounce);

  return {
    clock,
    ports: { P0: p0, P1: p1, P2: p2, P3: p3, P4: p4 },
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
    buzzer,
    powerUp: () => {
      rowRegister.powerUp();
      driveMatrix();
    },
  };
}
