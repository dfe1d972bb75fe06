import type { Uart } from "../hardware/chip.ts";
import type { Clock } from "../hardware/parts/clock.ts";

// Node and browsers both have this global; the core's compiler settings know neither.
declare const TextDecoder: new (encoding: string) => { decode(bytes: Uint8Array, options: { stream: true }): string };

/** A program sends its strings as its source was saved, which in Keil on a Chinese Windows is GBK. */
export const SERIAL_ENCODINGS = ["utf-8", "gbk"] as const;
export type SerialEncoding = (typeof SERIAL_ENCODINGS)[number];

/** Each way. */
export const SERIAL_LIMIT_BYTES = 0x10000;
const LINE_FEED = 0x0a;
/** How often a waiting byte looks whether the program is listening yet. */
const RETRY_MICROS = 1000;

/** A terminal on the serial port, always set to the program's own baud rate. It keeps the latest output. */
export class SerialTerminal {
  /** How many bytes the program has sent, forgotten ones included. */
  count = 0;
  /** The true rate of the last byte sent, which on a 12 MHz crystal is seldom the one meant. Zero before any. */
  baud = 0;
  /** How `text` reads the bytes. Those that do not fit it become U+FFFD. */
  encoding: SerialEncoding = "utf-8";
  readonly #uart: Uart;
  readonly #clock: Clock;
  readonly #output = new Uint8Array(SERIAL_LIMIT_BYTES);
  #input: number[] = [];
  #isSending = false;

  constructor(uart: Uart, clock: Clock) {
    this.#uart = uart;
    this.#clock = clock;
    uart.onByte = (byte, baud) => {
      this.#output[this.count++ % SERIAL_LIMIT_BYTES] = byte;
      this.baud = baud;
    };
  }

  get bytes(): Uint8Array {
    const length = Math.min(this.count, SERIAL_LIMIT_BYTES);
    const first = this.count - length;
    return new Uint8Array(length).map((_, index) => this.#output[(first + index) % SERIAL_LIMIT_BYTES] ?? 0);
  }

  get text(): string {
    const { bytes } = this;
    // What was forgotten may end in the middle of a character, but a line starts with a whole one.
    const start = this.count > bytes.length ? bytes.subarray(0, 256).indexOf(LINE_FEED) + 1 : 0;
    // Streaming holds back a character that is only half sent.
    return new TextDecoder(this.encoding).decode(bytes.subarray(start), { stream: true });
  }

  /** Types to the program, on RXD, once it is listening. Bytes beyond the limit are dropped. */
  send(bytes: Uint8Array): void {
    this.#input = this.#input.concat([...bytes.subarray(0, SERIAL_LIMIT_BYTES - this.#input.length)]);
    if (!this.#isSending) this.#sendNext();
  }

  clear(): void {
    this.count = 0;
    this.#input = [];
    this.baud = 0;
  }

  #sendNext(): void {
    this.#isSending = this.#input.length > 0;
    if (!this.#isSending) return;
    const start = this.#clock.micros;
    const expected = this.#uart.expectedFrame();
    if (!expected) {
      this.#clock.at(start + RETRY_MICROS, () => this.#sendNext());
      return;
    }
    // A start bit, the byte, and then ones: the ninth bit if the mode has one, and the stop bit.
    const frame = (0x300 | (this.#input.shift() ?? 0)) << 1;
    const { bits, bitMicros } = expected;
    for (let bit = 0; bit < bits; bit++) {
      this.#clock.at(start + bit * bitMicros, () => this.#uart.driveReceivePin(((frame >> bit) & 1) === 1));
    }
    this.#clock.at(start + bits * bitMicros, () => this.#sendNext());
  }
}
