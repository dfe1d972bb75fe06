import type { Clock } from "../../../../src/hardware/parts/clock.ts";
import { Fault, field, isSet, Peripheral } from "./peripheral.ts";

export interface Crystal {
  readonly hertz: number;
  /** Infinity for one that never starts. */
  readonly startMicros: number;
}

/** The bit that lets the clock through to a peripheral. */
export type Gate = readonly [register: "AHB1ENR" | "AHB3ENR" | "APB1ENR" | "APB2ENR", bit: number];

const MHZ = 1e6;
const HSI_HERTZ = 16 * MHZ;
const PLL_LOCK_MICROS = 200;
const NEVER = Number.POSITIVE_INFINITY;

const [HSION, HSIRDY, HSEON, HSERDY, PLLON, PLLRDY] = [0, 1, 16, 17, 24, 25];
const PLLSRC = 22;
const VOS = 14;
const [FROM_HSI, FROM_HSE, FROM_PLL] = [0, 1, 2];

const REGISTERS = {
  CR: { offset: 0x00, reset: 0x0000_0081, modelled: 0x0303_00fb },
  PLLCFGR: { offset: 0x04, reset: 0x2400_3010, modelled: 0x2f43_7fff },
  CFGR: { offset: 0x08, modelled: 0x0000_fc0f },
  CIR: { offset: 0x0c, modelled: 0 },
  AHB1ENR: { offset: 0x30, reset: 0x0010_0000 },
  AHB3ENR: { offset: 0x38 },
  APB1ENR: { offset: 0x40 },
  APB2ENR: { offset: 0x44 },
};

type Name = keyof typeof REGISTERS;

/** One register of another peripheral, which sets a limit on the clock. */
class Limit extends Peripheral {
  value: number;
  readonly #onChange: () => void;

  constructor(name: string, register: string, reset: number, modelled: number, onChange: () => void) {
    super(name, { [register]: { offset: 0, reset, modelled } });
    this.value = reset;
    this.#onChange = onChange;
  }

  protected override write(register: string, value: number): void {
    super.write(register, value);
    this.value = value;
    this.#onChange();
  }
}

function demand(what: string, hertz: number, least: number, most: number): void {
  if (hertz >= least * MHZ && hertz <= most * MHZ) return;
  throw new Fault(`${what} is ${hertz / MHZ} MHz, and must be ${least} to ${most}`);
}

/** The clock tree, with the flash's wait states and the regulator's scale, which limit it. The supply is 3.3 V. */
export class Rcc extends Peripheral<Name> {
  /** Bit 15 is reserved, and the board maker's examples set it. */
  readonly pwr = new Limit("PWR", "CR", 1 << VOS, 3 << VOS, () => this.#checkLimits());
  readonly flash = new Limit("FLASH", "ACR", 0, 0x0707, () => this.#checkLimits());
  /** The AHB's clock, which the core and the FSMC run on. */
  hclk = HSI_HERTZ;
  readonly #clock: Clock;
  readonly #crystal: Crystal;
  readonly #onChange: () => void;
  #source = FROM_HSI;
  #hseReadyMicros = NEVER;
  #pllReadyMicros = NEVER;

  constructor(clock: Clock, crystal: Crystal, onChange: () => void) {
    super("RCC", REGISTERS);
    this.#clock = clock;
    this.#crystal = crystal;
    this.#onChange = onChange;
  }

  get pclk2(): number {
    return this.hclk / this.#divider(13);
  }

  /** The timers of a divided bus count at twice its rate. */
  get apb2TimerHertz(): number {
    return Math.min(this.hclk, 2 * this.pclk2);
  }

  isOpen([register, bit]: Gate): boolean {
    return isSet(this.registers[register], bit);
  }

  protected override read(register: Name): number {
    const value = this.registers[register];
    const now = this.#clock.micros;
    if (register === "CFGR") return value | (this.#source << 2);
    if (register !== "CR") return value;
    return (
      value | (1 << HSIRDY) | (+(now >= this.#hseReadyMicros) << HSERDY) | (+(now >= this.#pllReadyMicros) << PLLRDY)
    );
  }

  protected override write(register: Name, value: number): void {
    if (register === "CR") this.#control(value & ~((1 << HSIRDY) | (1 << HSERDY) | (1 << PLLRDY)));
    else if (register === "CFGR") this.#configure(value & ~0b1100);
    else if (register === "PLLCFGR" && isSet(this.registers.CR, PLLON))
      throw new Fault("PLLCFGR is written with the PLL on");
    else this.registers[register] = value;
  }

  #control(value: number): void {
    const [before, now] = [this.registers.CR, this.#clock.micros];
    if (!isSet(value, HSION) || (this.#source !== FROM_HSI && (before & ~value) !== 0)) {
      throw new Fault("Stopping a clock that may be in use is not modelled");
    }
    this.registers.CR = value;
    if (!isSet(value, HSEON)) this.#hseReadyMicros = NEVER;
    else if (!isSet(before, HSEON)) this.#hseReadyMicros = now + this.#crystal.startMicros;
    if (!isSet(value, PLLON)) this.#pllReadyMicros = NEVER;
    else if (!isSet(before, PLLON)) {
      this.#pllHertz();
      const inputMicros = isSet(this.registers.PLLCFGR, PLLSRC) ? this.#hseReadyMicros : now;
      this.#pllReadyMicros = Math.max(now, inputMicros) + PLL_LOCK_MICROS;
    }
  }

  #configure(value: number): void {
    const source = field(value, 0, 2);
    const readyMicros = [0, this.#hseReadyMicros, this.#pllReadyMicros][source] ?? NEVER;
    if (this.#clock.micros < readyMicros) throw new Fault("The system clock is switched to a source that is not ready");
    this.registers.CFGR = value;
    this.#source = source;
    this.hclk = source === FROM_PLL ? this.#pllHertz() : source === FROM_HSE ? this.#crystal.hertz : HSI_HERTZ;
    this.#checkLimits();
    this.#onChange();
  }

  #pllHertz(): number {
    const { PLLCFGR } = this.registers;
    const input = (isSet(PLLCFGR, PLLSRC) ? this.#crystal.hertz : HSI_HERTZ) / field(PLLCFGR, 0, 6);
    const vco = input * field(PLLCFGR, 6, 9);
    demand("The PLL's input", input, 1, 2);
    demand("The PLL's oscillator", vco, 100, 432);
    demand("The PLL's Q output", vco / field(PLLCFGR, 24, 4), 0, 48);
    return vco / (2 + 2 * field(PLLCFGR, 16, 2));
  }

  #divider(lowestBit: number): number {
    return 2 ** Math.max(0, field(this.registers.CFGR, lowestBit, 3) - 3);
  }

  #checkLimits(): void {
    const [waitStates, needed] = [field(this.flash.value, 0, 3), Math.ceil(this.hclk / (30 * MHZ)) - 1];
    if (waitStates < needed) {
      throw new Fault(`The flash has ${waitStates} wait states, and ${this.hclk / MHZ} MHz needs ${needed}`);
    }
    demand("HCLK", this.hclk, 0, isSet(this.pwr.value, VOS) ? 168 : 144);
    demand("APB1", this.hclk / this.#divider(10), 0, 42);
    demand("APB2", this.pclk2, 0, 84);
  }
}
