import type { Clock } from "../../../../src/hardware/parts/clock.ts";
import { Fault, isSet, Peripheral } from "./peripheral.ts";
import type { Rcc } from "./rcc.ts";

const [ENABLE, TICKINT, CLKSOURCE, COUNTFLAG] = [0, 1, 2, 16];

const REGISTERS = {
  SYST_CSR: { offset: 0x010, modelled: 0x1_0007 },
  SYST_RVR: { offset: 0x014 },
  SYST_CVR: { offset: 0x018 },
  NVIC_ISER0: { offset: 0x100 },
  VTOR: { offset: 0xd08 },
  // These have no effect here. Other people's programs set them, for the FPU and for USART1's interrupt.
  NVIC_ISER1: { offset: 0x104 },
  NVIC_IPR37: { offset: 0x425, bytes: 1 },
  AIRCR: { offset: 0xd0c, modelled: 0xffff_0700 },
  CPACR: { offset: 0xd88, modelled: 0xf << 20 },
};

type Name = keyof typeof REGISTERS;

/** The core's own registers: SysTick, the enables of the first 32 interrupts, and where the vectors are. */
export class SystemControl extends Peripheral<Name> {
  isTickPending = false;
  readonly #clock: Clock;
  readonly #rcc: Rcc;
  /** SysTick held SYST_CVR at this time, and has counted down since. */
  #sinceMicros = 0;
  /** Alarms cannot be taken back, so each knows which set-up it belongs to. */
  #setUps = 0;

  constructor(clock: Clock, rcc: Rcc) {
    super("The core", REGISTERS);
    this.#clock = clock;
    this.#rcc = rcc;
  }

  get isCounting(): boolean {
    return isSet(this.registers.SYST_CSR, ENABLE);
  }

  get vectorTable(): number {
    return this.registers.VTOR;
  }

  allows(irq: number): boolean {
    return isSet(this.registers.NVIC_ISER0, irq);
  }

  protected override read(register: Name): number {
    const value = register === "SYST_CVR" ? this.#count() : this.registers[register];
    if (register === "SYST_CSR") this.registers.SYST_CSR &= ~(1 << COUNTFLAG);
    return value;
  }

  protected override write(register: Name, value: number): void {
    if (register === "NVIC_ISER0") this.registers.NVIC_ISER0 |= value;
    else if (register.startsWith("SYST")) this.#setUp(register, value);
    else this.registers[register] = value;
  }

  #setUp(register: Name, value: number): void {
    const { registers } = this;
    const flag = 1 << COUNTFLAG;
    registers.SYST_CVR = register === "SYST_CVR" ? 0 : this.#count();
    if (register === "SYST_CVR") registers.SYST_CSR &= ~flag;
    else if (register === "SYST_RVR") registers.SYST_RVR = value & 0xff_ffff;
    else registers.SYST_CSR = (value & ~flag) | (registers.SYST_CSR & flag);
    this.#sinceMicros = this.#clock.micros;
    this.#setUps++;
    if (this.isCounting && registers.SYST_RVR > 0) this.#awaitZero(registers.SYST_CVR || registers.SYST_RVR + 1);
  }

  #awaitZero(counts: number): void {
    const setUp = this.#setUps;
    this.#clock.at(this.#sinceMicros + counts / this.#countsPerMicro(), () => {
      if (setUp !== this.#setUps) return;
      this.registers.SYST_CSR |= 1 << COUNTFLAG;
      if (isSet(this.registers.SYST_CSR, TICKINT)) {
        if (this.isTickPending) throw new Fault("A SysTick interrupt is lost: the last one was never taken");
        this.isTickPending = true;
      }
      this.#awaitZero(counts + this.registers.SYST_RVR + 1);
    });
  }

  #count(): number {
    const { SYST_CVR: start, SYST_RVR: reload } = this.registers;
    if (!this.isCounting) return start;
    const counts = Math.floor((this.#clock.micros - this.#sinceMicros) * this.#countsPerMicro());
    return counts <= start ? start - counts : reload - ((counts - start - 1) % (reload + 1));
  }

  #countsPerMicro(): number {
    return this.#rcc.hclk / 1e6 / (isSet(this.registers.SYST_CSR, CLKSOURCE) ? 1 : 8);
  }
}
