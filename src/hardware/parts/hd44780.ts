import type { Clock } from "./clock.ts";
import { ROM_CHARACTERS, romRow } from "./hd44780-font.ts";
import type { Wire } from "./port.ts";

export const LCD_COLUMNS = 16;
export const LCD_LINES = 2;
/** A character's dots. */
export const CELL = { width: 5, height: 8 } as const;

// The datasheet's longest times, with its oscillator at 270 kHz.
const BUSY_MICROS = 37;
const HOME_MICROS = 1520;
const BLINK_MICROS = 379_000;

const DDRAM_BYTES = 80;
const LINE_BYTES = 40;
const SECOND_LINE = 0x40;
const CGRAM_BYTES = 64;
/** The codes below this are the eight custom characters, twice over. */
const FIRST_ROM_CODE = 0x10;
/** How the text of a line stands for each of them. */
export const CUSTOM_MARKS = "⓪①②③④⑤⑥⑦";

// The bits of the instructions that set modes, by the datasheet's names.
const [I_D, S] = [0x02, 0x01];
const [D, C, B] = [0x04, 0x02, 0x01];
const [S_C, R_L] = [0x08, 0x04];
const [DL, N] = [0x10, 0x08];

export type Hd44780Pins = Readonly<Record<"rs" | "rw" | "e" | "data", Wire>>;

function wrapped(value: number, count: number): number {
  return (value + count) % count;
}

/**
 * An HD44780 behind a glass of 16 × 2 characters. With RS low it takes instructions, and with RS high data. A write is
 * latched as E falls, and it drives the data pins for as long as E and RW are both high.
 * It takes a write that comes while it is busy, since programs that work on real ones send some.
 * Not modelled: contrast, the 5 × 10 font, and the 10 ms that it is busy after power-up.
 */
export class Hd44780 {
  readonly #pins: Hd44780Pins;
  readonly #clock: Clock;
  /** With two lines, the second's characters start at index 40. */
  readonly #ddram = new Uint8Array(DDRAM_BYTES);
  readonly #cgram = new Uint8Array(CGRAM_BYTES);
  /** The address counter, as an index into the memory that was addressed last. */
  #memory = this.#ddram;
  #index = 0;
  /** How many characters the text has moved to the left. */
  #shift = 0;
  #entryMode = 0;
  #displayControl = 0;
  #functionSet = 0;
  #busyUntilMicros = 0;
  #hasAlarm = false;
  /** With four data bits: the half of a byte that has gone by, if one has. */
  #highNibble: number | undefined;
  #control = { rs: 0, rw: 0, e: 0 };

  constructor(pins: Hd44780Pins, clock: Clock) {
    this.#pins = pins;
    this.#clock = clock;
    for (const wire of [pins.rs, pins.rw, pins.e]) wire.onChange(() => this.#sense());
    this.powerUp();
  }

  get isOn(): boolean {
    return (this.#displayControl & D) !== 0;
  }

  /** Eight data bits, one line, and the display off. */
  powerUp(): void {
    this.#cgram.fill(0);
    this.#entryMode = 0;
    this.#execute(0x01);
    this.#displayControl = 0;
    this.#functionSet = DL;
    this.#busyUntilMicros = 0;
    this.#highNibble = undefined;
    this.#control.e = 0;
    this.#sense();
  }

  /** What a place reads as. A custom character is its number in a ring, or a space if it has no dots. */
  characterAt(line: number, column: number): string {
    const code = this.#codeAt(line, column);
    if (code >= FIRST_ROM_CODE) return ROM_CHARACTERS.charAt(code);
    return this.customRows(code).some(Boolean) ? CUSTOM_MARKS.charAt(code & 7) : " ";
  }

  customRows(code: number): number[] {
    return Array.from({ length: CELL.height }, (_, row) => this.#rowOf(code, row));
  }

  /** One row of a place's dots, with the left one in bit 4, and with the cursor. */
  dotsAt(line: number, column: number, row: number): number {
    const control = this.#displayControl;
    if (control & (C | B) && this.#memory === this.#ddram && this.#indexAt(line, column) === this.#index) {
      const isBlinkDark = control & B && Math.floor(this.#clock.micros / BLINK_MICROS) % 2 === 0;
      if (isBlinkDark || (control & C && row === CELL.height - 1)) return 0x1f;
    }
    return this.#rowOf(this.#codeAt(line, column), row);
  }

  #rowOf(code: number, row: number): number {
    return code >= FIRST_ROM_CODE ? romRow(code, row) : (this.#cgram[8 * (code & 7) + row] ?? 0) & 0x1f;
  }

  get #lineBytes(): number {
    return this.#functionSet & N ? LINE_BYTES : DDRAM_BYTES;
  }

  /** Of the character that a place shows. It is beyond the memory if the place is not driven. */
  #indexAt(line: number, column: number): number {
    return this.isOn ? line * this.#lineBytes + ((column + this.#shift) % this.#lineBytes) : DDRAM_BYTES;
  }

  #codeAt(line: number, column: number): number {
    return this.#ddram[this.#indexAt(line, column)] ?? 0x20;
  }

  #sense(): void {
    const { rs, rw, e } = this.#pins;
    // One write to a port can change RS or RW together with E, and then their earlier levels count.
    const before = this.#control;
    this.#control = { rs: rs.read(), rw: rw.read(), e: e.read() };
    if (before.e && !this.#control.e) this.#endTransfer(before.rs, before.rw);
    this.#driveData();
  }

  #driveData(): void {
    const { rs, rw, e } = this.#control;
    if (!(e && rw)) {
      this.#pins.data.drive(0xff);
      return;
    }
    const isBusy = this.#clock.micros < this.#busyUntilMicros;
    const byte = rs ? (this.#memory[this.#index] ?? 0) : (isBusy ? 0x80 : 0) | this.#address();
    const nibble = this.#highNibble === undefined ? byte : byte << 4;
    this.#pins.data.drive(this.#functionSet & DL ? byte : nibble | 0x0f);
    if (!isBusy || this.#hasAlarm) return;
    // A program may hold E high and wait for the flag to fall.
    this.#hasAlarm = true;
    this.#clock.at(this.#busyUntilMicros, () => {
      this.#hasAlarm = false;
      this.#driveData();
    });
  }

  #address(): number {
    const isOnSecondLine = this.#memory === this.#ddram && this.#index >= this.#lineBytes;
    return isOnSecondLine ? this.#index - LINE_BYTES + SECOND_LINE : this.#index;
  }

  #endTransfer(rs: number, rw: number): void {
    let byte = this.#pins.data.read();
    if (!(this.#functionSet & DL)) {
      const high = this.#highNibble;
      this.#highNibble = high === undefined ? byte & 0xf0 : undefined;
      if (high === undefined) return;
      byte = high | (byte >> 4);
    }
    if (rw && !rs) return;
    const isSlow = !rs && byte < 0x04;
    this.#busyUntilMicros = this.#clock.micros + (isSlow ? HOME_MICROS : BUSY_MICROS);
    if (!rs) {
      this.#execute(byte);
      return;
    }
    const step = this.#entryMode & I_D ? 1 : -1;
    if (!rw) this.#memory[this.#index] = byte;
    if (!rw && this.#entryMode & S && this.#memory === this.#ddram) this.#shiftBy(step);
    this.#moveBy(step);
  }

  /** An instruction is told by its highest bit that is set. */
  #execute(byte: number): void {
    if (byte & 0x80) this.#setAddress(byte & 0x7f);
    else if (byte & 0x40) [this.#memory, this.#index] = [this.#cgram, byte & 0x3f];
    else if (byte & 0x20) this.#functionSet = byte;
    else if (byte & 0x10) {
      if (byte & S_C) this.#shiftBy(byte & R_L ? -1 : 1);
      else this.#moveBy(byte & R_L ? 1 : -1);
    } else if (byte & 0x08) this.#displayControl = byte;
    else if (byte & 0x04) this.#entryMode = byte;
    else if (byte !== 0) {
      this.#setAddress(0);
      this.#shift = 0;
      if (byte & 0x02) return;
      this.#ddram.fill(0x20);
      this.#entryMode |= I_D;
    }
  }

  /** The datasheet says nothing of an address past a line's end. Here it means the start of the next. */
  #setAddress(address: number): void {
    const line = this.#functionSet & N && address >= SECOND_LINE ? 1 : 0;
    this.#memory = this.#ddram;
    this.#index = (line * LINE_BYTES + Math.min(address - line * SECOND_LINE, this.#lineBytes)) % DDRAM_BYTES;
  }

  #moveBy(step: number): void {
    this.#index = wrapped(this.#index + step, this.#memory.length);
  }

  #shiftBy(step: number): void {
    this.#shift = wrapped(this.#shift + step, DDRAM_BYTES);
  }
}
