import type { Gpio } from "./gpio.ts";
import { Fault, field, isSet, Peripheral } from "./peripheral.ts";
import type { Gate, Rcc } from "./rcc.ts";

/** One read or write on the pins. */
export interface Cycle {
  readonly nanos: number;
  /** How long RD or WR is low. */
  readonly strobeNanos: number;
}

export const FSMC_GATE: Gate = ["AHB3ENR", 0];

const ALTERNATE_FSMC = 12;
const [MBKEN, WREN, EXTMOD] = [0, 12, 14];
/** MUXEN off, MTYP SRAM and MWID 16 bits. */
const [MEMORY_KIND, SRAM_16_BITS] = [0b11_1110, 0b01_0000];

/** NOE, NWE and D0–D15, then A6 and NE4. */
const PINS = { D: [4, 5, 14, 15, 0, 1, 8, 9, 10], E: [7, 8, 9, 10, 11, 12, 13, 14, 15], F: [12], G: [12] };

const REGISTERS = {
  BCR4: { offset: 0x018, reset: 0x0000_30d2, modelled: 0x0000_70ff },
  BTR4: { offset: 0x01c, reset: 0x0fff_ffff, modelled: 0x0fff_ffff },
  BWTR4: { offset: 0x11c, reset: 0x0fff_ffff, modelled: 0x0fff_ffff },
};

type Name = keyof typeof REGISTERS;

/** The static memory controller: chip select 4 of bank 1, as a 16-bit SRAM in mode 1 or A, with A6 as its one address. */
export class Fsmc extends Peripheral<Name> {
  readonly #rcc: Rcc;
  readonly #gpio: (letter: string) => Gpio;
  /** Worked out once after each change to the set-up, since millions of writes follow. */
  #writeCycle: Cycle | undefined;

  constructor(rcc: Rcc, gpio: (letter: string) => Gpio) {
    super("FSMC", REGISTERS);
    this.#rcc = rcc;
    this.#gpio = gpio;
  }

  /** Call when the clocks or the pins may have changed. */
  reconsider(): void {
    this.#writeCycle = undefined;
  }

  /** Faults unless a load would reach the pins. */
  get readCycle(): Cycle {
    return this.#cycle(this.registers.BTR4, 0);
  }

  /** Faults unless a store would reach the pins. The data stays for one clock after WR has risen. */
  get writeCycle(): Cycle {
    if (this.#writeCycle) return this.#writeCycle;
    const { BCR4, BTR4, BWTR4 } = this.registers;
    if (!isSet(BCR4, WREN)) throw new Fault("The FSMC's bank does not allow writes");
    this.#writeCycle = this.#cycle(isSet(BCR4, EXTMOD) ? BWTR4 : BTR4, 1);
    return this.#writeCycle;
  }

  protected override write(register: Name, value: number): void {
    super.write(register, value);
    this.reconsider();
  }

  #cycle(timing: number, holdClocks: number): Cycle {
    const { BCR4 } = this.registers;
    if (!this.#rcc.isOpen(FSMC_GATE)) throw new Fault("FSMC is used with its clock off");
    if (!isSet(BCR4, MBKEN)) throw new Fault("The FSMC's bank is used, and is not enabled");
    if ((BCR4 & MEMORY_KIND) !== SRAM_16_BITS) throw new Fault("The FSMC's bank is not set up as a 16-bit SRAM");
    for (const [letter, pins] of Object.entries(PINS)) {
      const gpio = this.#gpio(letter);
      const wrong = pins.find((pin) => !gpio.serves(pin, ALTERNATE_FSMC) || !gpio.isFast(pin));
      if (wrong !== undefined) throw new Fault(`P${letter}${wrong} is not a fast push-pull pin of the FSMC (AF12)`);
    }
    const [addset, datast, busturn] = [field(timing, 0, 4), field(timing, 8, 8), field(timing, 16, 4)];
    const clockNanos = 1e9 / this.#rcc.hclk;
    return { nanos: (addset + datast + holdClocks + busturn) * clockNanos, strobeNanos: datast * clockNanos };
  }
}
