import type { Clock } from "../../../../src/hardware/parts/clock.ts";
import type { Gpio } from "./gpio.ts";
import { Fault, isSet, Peripheral } from "./peripheral.ts";
import type { Rcc } from "./rcc.ts";

/** Takes each byte as its stop bit ends, with the rate that it was sent at. */
export type SerialListener = (byte: number, baud: number) => void;

const [TX_PIN, ALTERNATE_USART1] = [9, 7];
const [TC, TXE] = [6, 7];
const [TE, UE] = [3, 13];
const FRAME_BITS = 10;

const REGISTERS = {
  SR: { offset: 0x00, modelled: 0 },
  DR: { offset: 0x04, modelled: 0xff },
  BRR: { offset: 0x08, modelled: 0xffff },
  // The receiver and its interrupt may be enabled. Nothing is ever sent to them.
  CR1: { offset: 0x0c, modelled: 0x202c },
};

type Name = keyof typeof REGISTERS;

/** USART1, sending on PA9: eight bits, no parity, one stop bit. */
export class Usart extends Peripheral<Name> {
  readonly #clock: Clock;
  readonly #rcc: Rcc;
  readonly #gpio: Gpio;
  readonly #listener: SerialListener;
  /** When DR passes its byte to the shift register, and when the shift register has sent it. */
  #emptyMicros = 0;
  #doneMicros = 0;

  constructor(clock: Clock, rcc: Rcc, gpioA: Gpio, listener: SerialListener) {
    super("USART1", REGISTERS);
    this.#clock = clock;
    this.#rcc = rcc;
    this.#gpio = gpioA;
    this.#listener = listener;
  }

  protected override read(register: Name): number {
    const now = this.#clock.micros;
    if (register !== "SR") return this.registers[register];
    return (+(now >= this.#emptyMicros) << TXE) | (+(now >= this.#doneMicros) << TC);
  }

  protected override write(register: Name, value: number): void {
    if (register === "DR") this.#send(value);
    else this.registers[register] = value;
  }

  #send(byte: number): void {
    const { CR1, BRR } = this.registers;
    const now = this.#clock.micros;
    if (!isSet(CR1, UE) || !isSet(CR1, TE) || BRR < 16)
      throw new Fault("USART1 is given a byte, and is not set up to send");
    if (!this.#gpio.serves(TX_PIN, ALTERNATE_USART1)) throw new Fault("PA9 is not given to USART1 (AF7)");
    if (now < this.#emptyMicros) throw new Fault("USART1 DR is overwritten before its byte has left");
    const baud = this.#rcc.pclk2 / BRR;
    this.#emptyMicros = Math.max(now, this.#doneMicros);
    this.#doneMicros = this.#emptyMicros + (FRAME_BITS * 1e6) / baud;
    this.#clock.at(this.#doneMicros, () => this.#listener(byte, baud));
  }
}
