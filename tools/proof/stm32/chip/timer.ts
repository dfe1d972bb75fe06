import type { Clock } from "../../../../src/hardware/parts/clock.ts";
import type { Gpio } from "./gpio.ts";
import { Fault, field, isSet, Peripheral } from "./peripheral.ts";
import type { Gate, Rcc } from "./rcc.ts";

export const TIM1_GATE: Gate = ["APB2ENR", 0];

const [INPUT_PIN, ALTERNATE_TIM1] = [8, 1];
const [CEN, UG, CC1IE, CC1IF, CC1OF] = [0, 0, 1, 1, 9];
const [CC1E, CC1P, CC1NP] = [0, 1, 3];

/** By IC1F: for how many clocks a level must stand. From 4 on, the clocks are those that CKD has divided. */
const FILTER_CLOCKS = [0, 2, 4, 8, 12, 16, 24, 32, 48, 64, 80, 96, 128, 160, 192, 256];

const REGISTERS = {
  CR1: { offset: 0x00, modelled: 0x0301 },
  DIER: { offset: 0x0c, modelled: 1 << CC1IE },
  SR: { offset: 0x10 },
  EGR: { offset: 0x14, modelled: 1 << UG },
  CCMR1: { offset: 0x18, modelled: 0x00f1 },
  CCER: { offset: 0x20, modelled: 0b1011 },
  PSC: { offset: 0x28, modelled: 0xffff },
  ARR: { offset: 0x2c, reset: 0xffff, modelled: 0xffff },
  CCR1: { offset: 0x34, modelled: 0 },
};

type Name = keyof typeof REGISTERS;

/** TIM1, counting up, with channel 1 capturing from PA8. It is set up while stopped, and started once. */
export class CaptureTimer extends Peripheral<Name> {
  captures = 0;
  /** Captures that overwrote one which the program had not read. */
  lostCaptures = 0;
  readonly #clock: Clock;
  readonly #rcc: Rcc;
  readonly #gpio: Gpio;
  /** PSC takes effect only at an update. */
  #prescaler = 1;
  #startMicros = 0;
  #edges = 0;
  #isInputHigh: boolean;

  constructor(clock: Clock, rcc: Rcc, gpioA: Gpio) {
    super("TIM1", REGISTERS);
    this.#clock = clock;
    this.#rcc = rcc;
    this.#gpio = gpioA;
    this.#isInputHigh = gpioA.port.isHigh(INPUT_PIN);
    gpioA.port.onChange(() => this.#filter(), INPUT_PIN);
  }

  get isRunning(): boolean {
    return isSet(this.registers.CR1, CEN);
  }

  get wantsInterrupt(): boolean {
    return (this.registers.SR & this.registers.DIER & (1 << CC1IF)) !== 0;
  }

  protected override read(register: Name): number {
    if (register === "CCR1") this.registers.SR &= ~(1 << CC1IF);
    return this.registers[register];
  }

  protected override write(register: Name, value: number): void {
    const { registers } = this;
    if (register === "SR") registers.SR &= value;
    else if (this.isRunning && register !== "DIER")
      throw new Fault(`Writing TIM1 ${register} as it runs is not modelled`);
    else if (register === "EGR") this.#prescaler = isSet(value, UG) ? registers.PSC + 1 : this.#prescaler;
    else if (register === "CCMR1" && isSet(registers.CCER, CC1E))
      throw new Fault("TIM1 CCMR1 is written with its channel on");
    else registers[register] = value;
    if (register !== "CR1" || !this.isRunning) return;
    if (this.#prescaler !== registers.PSC + 1) throw new Fault("TIM1 starts before an update has loaded its prescaler");
    this.#startMicros = this.#clock.micros;
  }

  #filter(): void {
    const edge = ++this.#edges;
    const setting = field(this.registers.CCMR1, 4, 4);
    const clocks = (FILTER_CLOCKS[setting] ?? 0) << (setting < 4 ? 0 : field(this.registers.CR1, 8, 2));
    this.#clock.at(this.#clock.micros + (clocks * 1e6) / this.#rcc.apb2TimerHertz, () => {
      const isHigh = this.#gpio.port.isHigh(INPUT_PIN);
      if (edge !== this.#edges || isHigh === this.#isInputHigh) return;
      this.#isInputHigh = isHigh;
      if (this.#isCaptured(isHigh)) this.#capture();
    });
  }

  #isCaptured(isRise: boolean): boolean {
    const { CCMR1, CCER } = this.registers;
    const isConnected = this.#rcc.isOpen(TIM1_GATE) && this.#gpio.serves(INPUT_PIN, ALTERNATE_TIM1) && isSet(CCMR1, 0);
    const isChosen = isSet(CCER, CC1P) ? !isRise || isSet(CCER, CC1NP) : isRise;
    return isConnected && isChosen && isSet(CCER, CC1E);
  }

  #capture(): void {
    const { registers } = this;
    const micros = this.isRunning ? this.#clock.micros - this.#startMicros : 0;
    registers.CCR1 = Math.floor((micros * this.#rcc.apb2TimerHertz) / 1e6 / this.#prescaler) % (registers.ARR + 1);
    this.captures++;
    if (isSet(registers.SR, CC1IF)) {
      registers.SR |= 1 << CC1OF;
      this.lostCaptures++;
    }
    registers.SR |= 1 << CC1IF;
  }
}
