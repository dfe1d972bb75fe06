/** Something that the real chip or board would not forgive, or that this model cannot vouch for. */
export class Fault extends Error {
  override readonly name = "Fault";
}

export const hex = (value: number, digits = 8): string => `0x${value.toString(16).toUpperCase().padStart(digits, "0")}`;

export const isSet = (word: number, bit: number): boolean => ((word >>> bit) & 1) === 1;

export const field = (word: number, lowestBit: number, width: number): number =>
  (word >>> lowestBit) & (2 ** width - 1);

export interface RegisterSpec {
  readonly offset: number;
  /** Four, unless given. */
  readonly bytes?: number;
  readonly reset?: number;
  /** The bits whose effect is modelled. Setting another is a fault, so that no test passes on a guess. */
  readonly modelled?: number;
}

/** A block of registers, by the names of ST's reference manual, RM0090. */
export class Peripheral<Name extends string = string> {
  readonly name: string;
  protected readonly registers: Record<Name, number>;
  readonly #specs: Readonly<Record<Name, RegisterSpec>>;
  readonly #names = new Map<number, Name>();

  constructor(name: string, specs: Readonly<Record<Name, RegisterSpec>>) {
    this.name = name;
    this.#specs = specs;
    this.registers = {} as Record<Name, number>;
    for (const register of Object.keys(specs) as Name[]) {
      this.#names.set(specs[register].offset, register);
      this.registers[register] = specs[register].reset ?? 0;
    }
  }

  readAt(offset: number, bytes: number): number {
    return this.read(this.#nameAt(offset, bytes));
  }

  writeAt(offset: number, bytes: number, value: number): void {
    const register = this.#nameAt(offset, bytes);
    const unknown = (value & ~(this.#specs[register].modelled ?? ~0)) >>> 0;
    if (unknown !== 0) throw new Fault(`${this.name} ${register}: bits ${hex(unknown)} are not modelled`);
    this.write(register, value);
  }

  protected read(register: Name): number {
    return this.registers[register];
  }

  protected write(register: Name, value: number): void {
    this.registers[register] = value;
  }

  #nameAt(offset: number, bytes: number): Name {
    const register = this.#names.get(offset);
    if (!register) throw new Fault(`${this.name} has no modelled register at offset ${hex(offset, 2)}`);
    if (bytes !== (this.#specs[register].bytes ?? 4))
      throw new Fault(`${this.name} ${register}: an access of ${bytes} bytes is not modelled`);
    return register;
  }
}
