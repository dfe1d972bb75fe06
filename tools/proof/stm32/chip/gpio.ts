import type { Port } from "../../../../src/hardware/parts/port.ts";
import { Fault, field, isSet, Peripheral } from "./peripheral.ts";

/** What the board has on a pin, which decides how the chip may use it. */
export type Wire = { readonly name: string } & (
  | { readonly kind: "key"; readonly needs: "pull-up" | "pull-down" }
  /** Another part's output. */
  | { readonly kind: "signal" }
  /** Shared with open-drain parts, and pulled up by a resistor. */
  | { readonly kind: "shared" }
  /** Takes more current than a pull gives, so it stays at rest unless the pin drives it. */
  | { readonly kind: "load"; readonly rests: "high" | "low" }
);

export interface WiredPort {
  readonly port: Port;
  readonly wires: Readonly<Record<number, Wire>>;
}

const [INPUT, OUTPUT, ALTERNATE] = [0, 1, 2];
const PULLS = { "pull-up": 1, "pull-down": 2 } as const;

/** The debugger's pins come out of reset in use. */
const RESETS: Readonly<Record<string, readonly [moder: number, ospeedr: number, pupdr: number]>> = {
  A: [0xa800_0000, 0x0c00_0000, 0x6400_0000],
  B: [0x0000_0280, 0x0000_00c0, 0x0000_0100],
};
const DEBUG_PINS = [13, 14];

type Name = "MODER" | "OTYPER" | "OSPEEDR" | "PUPDR" | "IDR" | "ODR" | "BSRR" | "AFRL" | "AFRH";

/** A port of sixteen pins. It turns their modes into the levels that the board sees. */
export class Gpio extends Peripheral<Name> {
  readonly port: Port;
  readonly #letter: string;
  readonly #wires: WiredPort["wires"];
  readonly #onChange: () => void;

  constructor(letter: string, { port, wires }: WiredPort, onChange: () => void) {
    const [moder, ospeedr, pupdr] = RESETS[letter] ?? [0, 0, 0];
    super(`GPIO${letter}`, {
      MODER: { offset: 0x00, reset: moder },
      OTYPER: { offset: 0x04, modelled: 0xffff },
      OSPEEDR: { offset: 0x08, reset: ospeedr },
      PUPDR: { offset: 0x0c, reset: pupdr },
      IDR: { offset: 0x10, modelled: 0 },
      ODR: { offset: 0x14, modelled: 0xffff },
      BSRR: { offset: 0x18 },
      AFRL: { offset: 0x20 },
      AFRH: { offset: 0x24 },
    });
    this.port = port;
    this.#letter = letter;
    this.#wires = wires;
    this.#onChange = onChange;
    this.#drive();
  }

  /** Whether a pin is given to the peripheral of this alternate function. */
  serves(pin: number, alternate: number): boolean {
    const chosen = field(pin < 8 ? this.registers.AFRL : this.registers.AFRH, 4 * (pin % 8), 4);
    return this.#mode(pin) === ALTERNATE && chosen === alternate;
  }

  /** Whether a pin drives both ways, with edges fit for a bus of tens of megahertz. */
  isFast(pin: number): boolean {
    return !isSet(this.registers.OTYPER, pin) && field(this.registers.OSPEEDR, 2 * pin, 2) >= 2;
  }

  protected override read(register: Name): number {
    if (register !== "IDR") return this.registers[register];
    for (let pin = 0; pin < 16; pin++) {
      const wire = this.#wires[pin];
      if (wire?.kind !== "key" || (this.#mode(pin) === INPUT && this.#pull(pin) === PULLS[wire.needs])) continue;
      throw new Fault(`${this.#title(pin)} is read, and is not an input with its ${wire.needs}`);
    }
    return this.port.levels & 0xffff;
  }

  protected override write(register: Name, value: number): void {
    if (register === "BSRR") this.registers.ODR = (this.registers.ODR & ~(value >>> 16)) | (value & 0xffff);
    else this.registers[register] = value;
    if (this.#letter === "A" && !DEBUG_PINS.every((pin) => this.serves(pin, 0))) {
      throw new Fault("PA13 or PA14 is taken from the debugger, which could then not flash the chip again");
    }
    this.#drive();
    this.#onChange();
  }

  #drive(): void {
    let levels = 0;
    for (let pin = 0; pin < 16; pin++) if (this.#isHigh(pin)) levels |= 1 << pin;
    this.port.write(levels);
  }

  #isHigh(pin: number): boolean {
    const wire = this.#wires[pin];
    const wantsHigh = isSet(this.registers.ODR, pin);
    if (this.#mode(pin) === OUTPUT && !(wantsHigh && isSet(this.registers.OTYPER, pin))) {
      const fights = wire?.kind === "key" || wire?.kind === "signal" || (wire?.kind === "shared" && wantsHigh);
      if (fights) throw new Fault(`${this.#title(pin)} is driven, and would fight what is wired to it`);
      return wantsHigh;
    }
    if (wire?.kind === "load") return wire.rests === "high";
    return wire?.kind === "shared" || this.#pull(pin) === PULLS["pull-up"];
  }

  #mode(pin: number): number {
    return field(this.registers.MODER, 2 * pin, 2);
  }

  #pull(pin: number): number {
    return field(this.registers.PUPDR, 2 * pin, 2);
  }

  #title(pin: number): string {
    return `P${this.#letter}${pin} (${this.#wires[pin]?.name})`;
  }
}
