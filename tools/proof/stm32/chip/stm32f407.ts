import type { Clock } from "../../../../src/hardware/parts/clock.ts";
import { Port } from "../../../../src/hardware/parts/port.ts";
import { Core } from "./core.ts";
import { type Cycle, FSMC_GATE, Fsmc } from "./fsmc.ts";
import { Gpio, type WiredPort } from "./gpio.ts";
import { Fault, type Peripheral } from "./peripheral.ts";
import { type Crystal, type Gate, Rcc } from "./rcc.ts";
import { SystemControl } from "./system-control.ts";
import { CaptureTimer, TIM1_GATE } from "./timer.ts";
import { type SerialListener, Usart } from "./usart.ts";

/** What is on the FSMC's chip select 4. */
export interface BusDevice {
  read(address: number, cycle: Cycle): number;
  write(address: number, word: number, cycle: Cycle): void;
}

/** All that a board gives the chip. */
export interface Surroundings {
  readonly clock: Clock;
  readonly crystal: Crystal;
  /** By letter. A port that is left out has nothing on it. */
  readonly ports: Readonly<Record<string, WiredPort>>;
  readonly bus: BusDevice;
  readonly serial: SerialListener;
}

const LETTERS = "ABCDEFG";
const CHIP_SELECT_4 = 0x6c00_0000;
const [SYSTICK, FIRST_IRQ, TIM1_CC_IRQ] = [15, 16, 27];

/** What a register access is taken to cost, with the loop round it. Without a cost, polling would never end. */
const ACCESS_CLOCKS = 8;
/** So many instructions with no access and no sleep are a busy loop, and are charged a clock each. */
const SLICE_INSTRUCTIONS = 200_000;
/** A handler that is taken this often with nothing else running has not cleared its flag. */
const MOST_TAIL_CHAINS = 1000;

/**
 * An STM32F407 with the peripherals that the game needs. It throws a `Fault` wherever the real chip would misbehave.
 * Time passes in bus accesses and in sleep. The instructions between them take none: Unicorn counts no cycles.
 */
export class Stm32f407 {
  readonly core: Core;
  readonly rcc: Rcc;
  readonly timer: CaptureTimer;
  readonly #clock: Clock;
  readonly #system: SystemControl;
  readonly #fsmc: Fsmc;
  #isAsleep = false;

  constructor(image: Uint8Array, { clock, crystal, ports, bus, serial }: Surroundings) {
    this.#clock = clock;
    this.core = new Core(image);
    this.rcc = new Rcc(clock, crystal, () => {
      if (this.#system.isCounting || this.timer.isRunning)
        throw new Fault("Changing the clock of a running timer is not modelled");
    });
    const gpios = [...LETTERS].map(
      (letter) => new Gpio(letter, ports[letter] ?? { port: new Port(0), wires: {} }, () => this.#fsmc.reconsider()),
    );
    const gpio = (letter: string): Gpio => gpios[LETTERS.indexOf(letter)] as Gpio;
    this.#fsmc = new Fsmc(this.rcc, gpio);
    this.#system = new SystemControl(clock, this.rcc);
    this.timer = new CaptureTimer(clock, this.rcc, gpio("A"));

    this.#mapRegisters(0x4000_7000, 0x400, this.rcc.pwr, ["APB1ENR", 28]);
    this.#mapRegisters(0x4001_0000, 0x400, this.timer, TIM1_GATE);
    this.#mapRegisters(0x4001_1000, 0x400, new Usart(clock, this.rcc, gpio("A"), serial), ["APB2ENR", 4]);
    gpios.forEach((port, index) => {
      this.#mapRegisters(0x4002_0000 + 0x400 * index, 0x400, port, ["AHB1ENR", index]);
    });
    this.#mapRegisters(0x4002_3800, 0x400, this.rcc);
    this.#mapRegisters(0x4002_3c00, 0x400, this.rcc.flash);
    this.#mapRegisters(0xa000_0000, 0x400, this.#fsmc, FSMC_GATE);
    this.#mapRegisters(0xe000_e000, 0x1000, this.#system);
    this.#mapBus(bus);
  }

  get isAsleep(): boolean {
    return this.#isAsleep;
  }

  /** Runs until the board's clock has come to this time, or past it if the program is busy then. */
  runUntil(micros: number): void {
    while (this.#clock.micros < micros) this.advance(micros);
  }

  /** Awake, runs a stretch of the program. Asleep, waits for the next event, but not past `latestMicros`. */
  advance(latestMicros: number): void {
    const { core } = this;
    const clock = this.#clock;
    const start = clock.micros;
    const isPending = this.#pendingException() !== 0;
    if (isPending) this.#takeInterrupts();
    if (isPending || !this.#isAsleep) {
      // A masked interrupt ends the sleep too. It is taken on the instruction that unmasks it.
      const instructions = this.#pendingException() === 0 ? SLICE_INSTRUCTIONS : 1;
      const before = clock.micros;
      this.#isAsleep = core.run(instructions);
      if (clock.micros === before && !this.#isAsleep) clock.wait((instructions * 1e6) / this.rcc.hclk);
    } else {
      clock.wait(Math.max(0, Math.min(clock.nextAlarmMicros, latestMicros) - start));
    }
  }

  close(): void {
    this.core.close();
  }

  #mapRegisters(address: number, length: number, peripheral: Peripheral, gate?: Gate): void {
    const begin = (): void => {
      if (gate && !this.rcc.isOpen(gate)) throw new Fault(`${peripheral.name} is used with its clock off`);
      this.#spend((ACCESS_CLOCKS * 1e6) / this.rcc.hclk);
    };
    this.core.mapDevice(address, length, {
      read: (offset, size) => {
        begin();
        return peripheral.readAt(offset, size);
      },
      write: (offset, size, value) => {
        begin();
        peripheral.writeAt(offset, size, value);
        if (peripheral === this.rcc) this.#fsmc.reconsider();
      },
    });
  }

  #mapBus(bus: BusDevice): void {
    const begin = (size: number, cycle: Cycle): Cycle => {
      if (size !== 2) throw new Fault(`An access of ${size} bytes on the 16-bit bus is not modelled`);
      this.#spend(cycle.nanos / 1000);
      return cycle;
    };
    this.core.mapDevice(CHIP_SELECT_4, 0x400, {
      read: (offset, size) => bus.read(CHIP_SELECT_4 + offset, begin(size, this.#fsmc.readCycle)),
      write: (offset, size, word) => bus.write(CHIP_SELECT_4 + offset, word, begin(size, this.#fsmc.writeCycle)),
    });
  }

  /** An interrupt that falls due is taken before the access, as if before its instruction. */
  #spend(micros: number): void {
    this.#clock.wait(micros);
    if (this.#pendingException() !== 0 && !this.core.isInHandler) this.#takeInterrupts();
  }

  /** The lowest number goes first. 0 is none. */
  #pendingException(): number {
    if (this.#system.isTickPending) return SYSTICK;
    return this.timer.wantsInterrupt && this.#system.allows(TIM1_CC_IRQ) ? FIRST_IRQ + TIM1_CC_IRQ : 0;
  }

  #takeInterrupts(): void {
    if (this.core.isMasked) return;
    for (let taken = 0, exception = this.#pendingException(); exception !== 0; exception = this.#pendingException()) {
      if (++taken > MOST_TAIL_CHAINS) throw new Fault(`The handler of exception ${exception} never clears its cause`);
      if (exception === SYSTICK) this.#system.isTickPending = false;
      this.core.interrupt(this.#system.vectorTable, exception);
    }
  }
}
