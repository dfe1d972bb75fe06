import type { Wire } from "./port.ts";

export type Xpt2046Pins = Readonly<Record<"cs" | "clk" | "din" | "dout", Wire>>;

const EIGHT_BITS = 0x08;
/** By the command's A2 to A0: X+, Y+, VBAT and AUX, in the order in which boards number them. */
const CHANNELS: Readonly<Record<number, number>> = { 1: 0, 3: 0, 5: 1, 2: 2, 6: 3 };
/** A clock of being busy, twelve bits, and zeros to the end of the second byte. */
const ANSWER_CLOCKS = 16;
/** From this clock of an answer on, a new command may begin, while the last bits still go out. */
const OVERLAP_CLOCKS = 8;

/**
 * An XPT2046, used as a converter. A command begins with a 1, and the result's top bit appears on the second fall of the
 * clock after it. `input` gives a channel's voltage as a share of the reference.
 * DOUT is driven only while it answers. Not modelled: a touch screen, VBAT's divider and the chip's own temperature.
 */
export class Xpt2046 {
  readonly #pins: Xpt2046Pins;
  readonly #input: (channel: number) => number;
  #isSelected = false;
  /** The bits of a command so far, led by its start bit. */
  #command = 0;
  #answer = 0;
  #falls = ANSWER_CLOCKS + 1;
  /** Selections that began with a proper command and read its answer, less those that were clocked otherwise. */
  #wholeReads = 0;
  #rises = 0;
  #isProper = false;

  constructor(pins: Xpt2046Pins, input: (channel: number) => number) {
    this.#pins = pins;
    this.#input = input;
    pins.cs.onChange(() => this.#select());
    pins.clk.onChange(() => this.#isSelected && (pins.clk.read() ? this.#rise() : this.#fall()));
    this.#select();
  }

  /** Whether it has been read, as stray traffic does not. */
  get isAddressed(): boolean {
    return this.#wholeReads > 0;
  }

  powerUp(): void {
    this.#wholeReads = 0;
  }

  #select(): void {
    this.#isSelected = !this.#pins.cs.read();
    if (this.#rises > 1) this.#wholeReads += this.#isProper && this.#falls > 8 ? 1 : -1;
    this.#command = 0;
    this.#rises = 0;
    this.#isProper = false;
    this.#falls = ANSWER_CLOCKS + 1;
    this.#pins.dout.drive(1);
  }

  #rise(): void {
    this.#rises++;
    if (this.#falls < OVERLAP_CLOCKS) return;
    this.#command = (this.#command << 1) | (this.#pins.din.read() & 1);
    if (this.#command < 0x80) return;
    const channel = CHANNELS[(this.#command >> 4) & 7];
    const steps = channel === undefined ? 0 : Math.min(Math.floor(4096 * this.#input(channel)), 4095);
    this.#answer = (this.#command & EIGHT_BITS ? steps & 0xff0 : steps) << 3;
    this.#isProper ||= this.#rises === 8 && channel !== undefined;
    this.#command = 0;
    this.#falls = 0;
  }

  #fall(): void {
    if (this.#falls > ANSWER_CLOCKS) return;
    this.#falls++;
    this.#pins.dout.drive(this.#falls > ANSWER_CLOCKS ? 1 : this.#answer >> (ANSWER_CLOCKS - this.#falls));
  }
}
