import type { Target } from "../../../src/catalog/targets.ts";
import { type GameEvent, RULE_SETS, type Rules, type RulesName, TICKS_PER_SECOND } from "../../../src/engine/index.ts";
import type { Choices, Circuit, OnBoardParts } from "../../../src/hardware/board.ts";
import type { Program } from "../../../src/hardware/chip.ts";
import { Mcs51 } from "../../../src/hardware/mcs51/machine.ts";
import type { Stc89c52 } from "../../../src/hardware/mcs51/stc89c52.ts";
import { Clock } from "../../../src/hardware/parts/clock.ts";
import { Bounce, type Key } from "../../../src/hardware/parts/key.ts";
import { createNoise } from "../../../src/hardware/parts/noise.ts";
import { ROWS_PER_SECOND } from "../../../src/programs/matrix.ts";
import { pictureOf, SIDE } from "../../../src/programs/matrix-screens.ts";
import { Chirp } from "../../../src/programs/program.ts";
import type { Scene } from "../../../src/session/scene.ts";
import { parseHex } from "../../../src/workbench/files/hex.ts";
import { parseMap } from "../../../src/workbench/files/map.ts";
import type { Symbols } from "../../../src/workbench/files/symbols.ts";
import type { Image } from "../../toolchains/toolchain.ts";
import { committedImage } from "../../toolchains/tree.ts";
import { agree, type Device, Disagreement, FOUR_KEYS, type Keys, type Memory } from "../device.ts";

/** The firmware is for boards that have all of these. */
type MatrixCircuit = Circuit & OnBoardParts;

export interface Mcs51Image extends Target {
  readonly program: Program;
  readonly symbols: Symbols;
}

export interface Mcs51Options {
  readonly choices?: Choices;
  readonly seed?: number;
  /** The rules that the image was built with, if they are not its board's. */
  readonly rules?: Rules;
  /** What the EEPROM holds at power-up, from its first address. */
  readonly eeprom?: Uint8Array;
}

export const TICK_MICROS = 1e6 / TICKS_PER_SECOND;
export const BOUNCE_MICROS = 10_000;

/** Far longer than a power-up or a tick takes. */
const PATIENCE_MICROS = 1e6;

/** An 8051 image on its board, with keys that bounce. */
export class Mcs51Device implements Device {
  readonly rules: Rules;
  readonly memory: Memory;
  readonly keys = FOUR_KEYS;
  readonly taps = 0;
  /** A move comes up to a tick after it is asked for, bounces into the next, and is seen on the third. */
  readonly maxLagTicks = 3;
  readonly board: MatrixCircuit;
  readonly bounce: Bounce;
  /** Left, turn, down and right, which is the order of their bits. */
  readonly gameKeys: readonly (Key | undefined)[];
  readonly chip: Stc89c52;
  readonly crystalHertz: number;
  /** The longest that a tick has taken, from reading the keys to waiting again, the scan's share included. */
  longestTickMicros = 0;
  readonly #symbols: Symbols;
  readonly #machine: Mcs51;
  readonly #outputs: MatrixOutputs;
  readonly #random: () => number;

  constructor({ board, firmware, crystalHertz, program, symbols }: Mcs51Image, options: Mcs51Options = {}) {
    const clock = new Clock();
    const { left, turn, down, right } = firmware.keys;
    this.rules = options.rules ?? RULE_SETS[firmware.rules as RulesName];
    this.bounce = new Bounce(clock, BOUNCE_MICROS, options.seed ?? 0);
    this.board = board.wire(clock, this.bounce, options.choices) as MatrixCircuit;
    this.gameKeys = [left, turn, down, right].map((name) => this.board.keys[name]);
    this.crystalHertz = crystalHertz;
    this.#symbols = symbols;
    this.#machine = new Mcs51(this.board, crystalHertz);
    this.#random = createNoise(options.seed ?? 0);
    this.#outputs = new MatrixOutputs(this.board, firmware.usesDigits ?? false, (micros) => this.#look(micros));
    this.chip = this.#machine.mcu;
    this.memory = this.#memoryOf(this.chip.ram);
    this.chip.flash(program.image);
    this.chip.eeprom.bytes.set(options.eeprom ?? []);
    this.runTo("wait_for_tick");
  }

  get micros(): number {
    return this.board.clock.micros;
  }

  /** Each key moves at a moment of its own in the coming tick. */
  moveKeys(pressed: Keys, released: Keys): void {
    for (const [index, key] of this.gameKeys.entries()) {
      if (!((pressed | released) & (1 << index))) continue;
      const isClosed = (pressed & (1 << index)) !== 0;
      this.board.clock.at(this.micros + this.#random() * TICK_MICROS, () => key?.setClosed(isClosed));
    }
  }

  runTick(): void {
    this.runTo("board_keys");
    const start = this.micros;
    this.runTo("wait_for_tick");
    this.longestTickMicros = Math.max(this.longestTickMicros, this.micros - start);
  }

  checkOutputs(scene: Scene, events: readonly GameEvent[]): void {
    this.#outputs.check(scene, events);
  }

  /** Off and on again. An EEPROM command under way is left half done. */
  cutPower(): void {
    this.chip.powerCycle(this.#random);
    this.board.powerUp?.();
  }

  /** Runs until the firmware next enters this function. */
  runTo(name: string): void {
    if (!this.#run(PATIENCE_MICROS, name)) throw new Disagreement(`the firmware never came to ${name}`);
  }

  /** Lets the board run by itself. */
  runFor(micros: number): void {
    this.#machine.runToStop(micros);
  }

  /** Runs on between two ticks. */
  #look(micros: number): void {
    if (this.#run(micros, "board_keys")) throw new Disagreement("a tick took too long to leave a whole scan after it");
  }

  #run(micros: number, stopName: string): boolean {
    const { stops } = this.chip;
    const stop = this.#addressOf(stopName);
    stops[stop] = 1;
    const hasStopped = this.#machine.runToStop(micros);
    stops[stop] = 0;
    return hasStopped;
  }

  #addressOf(name: string): number {
    const symbol = this.#symbols.find(name);
    if (!symbol) throw new Error(`The linker's map has no ${name}`);
    return symbol.address;
  }

  #memoryOf(ram: Uint8Array): Memory {
    return {
      intBytes: 2,
      read: (name, bytes, index = 0) => {
        const start = this.#addressOf(name) + index * bytes;
        let value = 0;
        for (let byte = bytes - 1; byte >= 0; byte--) value = value * 0x100 + (ram[start + byte] ?? 0);
        return value;
      },
      write: (name, bytes, value, index = 0) => {
        const start = this.#addressOf(name) + index * bytes;
        for (let byte = 0; byte < bytes; byte++) ram[start + byte] = value >>> (8 * byte);
      },
    };
  }
}

/** An image as the emulator takes it: the committed one, unless another is given. */
export function mcs51Image(target: Target, { hex, map }: Image = committedImage(target)): Mcs51Image {
  return {
    ...target,
    program: parseHex(Buffer.from(hex)),
    symbols: parseMap(Buffer.from(map)),
  };
}

const ROW_MICROS = 1e6 / ROWS_PER_SECOND;

/** A byte for each line of a grid, with a bit for every LED that was lit at all: a ghost counts. */
function litLines(duties: readonly number[], bitOf: (column: number) => number): number[] {
  const lines = new Array<number>(SIDE).fill(0);
  duties.forEach((duty, led) => {
    if (duty > 0) lines[led >> 3] = (lines[led >> 3] ?? 0) | bitOf(led & 7);
  });
  return lines;
}

/** Holds an 8051 board's LEDs, digits and buzzer to what the TypeScript matrix program shows. */
export class MatrixOutputs {
  readonly #board: MatrixCircuit;
  readonly #hasDigits: boolean;
  readonly #run: (micros: number) => void;
  readonly #chirp = new Chirp();

  /** `run` lets the board's time pass. */
  constructor(board: MatrixCircuit, hasDigits: boolean, run: (micros: number) => void) {
    this.#board = board;
    this.#hasDigits = hasDigits;
    this.#run = run;
  }

  /** Call after each tick. It watches one whole scan. */
  check(scene: Scene, events: readonly GameEvent[]): void {
    const { matrix, digits, buzzer } = this.#board;
    const picture = pictureOf(scene);
    // The row that is lit now may have gone out before the tick was drawn.
    this.#run(ROW_MICROS);
    matrix.expose();
    digits.expose();
    this.#run(SIDE * ROW_MICROS);
    const rows = litLines(matrix.expose(), (x) => 0x80 >> x);
    const segments = litLines(digits.expose(), (segment) => 1 << segment);
    agree("LEDs", rows, picture.rows);
    if (this.#hasDigits) agree("digits", segments, picture.digits);
    agree("buzzer", buzzer.isSounding, this.#chirp.next(events));
  }
}
