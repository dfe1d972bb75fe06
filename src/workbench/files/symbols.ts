import type { Program, Space } from "../../hardware/chip.ts";

export interface ProgramSymbol {
  /** As in the C source, without the underscore that compilers put before it. */
  readonly name: string;
  readonly space: Space;
  readonly address: number;
  /** For a local variable, its function. Locals of different functions share addresses. */
  readonly owner?: string;
}

/** Not the SFRs' bits, from 0x80 up, nor the places that SDCC passes arguments in, such as `delay_PARM_2`. */
export function isVariable({ name, space, address }: ProgramSymbol): boolean {
  return (space === "data" || space === "xdata" || (space === "bit" && address < 0x80)) && !/_PARM_\d+$/.test(name);
}

/** The names that a linker gave to a program's addresses. */
export class Symbols {
  /** In order of address. */
  readonly all: readonly ProgramSymbol[];
  /** The address after the last byte of code that was linked, if the map says. */
  readonly codeEnd: number | undefined;
  readonly #code: readonly ProgramSymbol[];
  readonly #byAddress = new Map<string, ProgramSymbol>();
  readonly #byName = new Map<string, ProgramSymbol>();

  /** Where two share a name or an address, the earlier one answers for it. */
  constructor(symbols: readonly ProgramSymbol[] = [], codeEnd?: number) {
    this.codeEnd = codeEnd;
    const distinct = new Map<string, ProgramSymbol>();
    for (const symbol of symbols) {
      const { name, space, address, owner } = symbol;
      const place = `${space} ${address} ${owner ?? ""}`;
      const fullName = owner ? `${owner}.${name}` : name;
      distinct.set(`${place} ${name}`, symbol);
      if (!this.#byAddress.has(place)) this.#byAddress.set(place, symbol);
      if (!this.#byName.has(fullName)) this.#byName.set(fullName, symbol);
    }
    this.all = [...distinct.values()].sort((a, b) => a.address - b.address);
    this.#code = this.all.filter((symbol) => this.#byAddress.get(`code ${symbol.address} `) === symbol);
  }

  /** False if they name code where this program has none, or end before it does. */
  fit({ ranges }: Program): boolean {
    const isFilled = (address: number): boolean => ranges.some(({ start, end }) => address >= start && address < end);
    const isShort = this.codeEnd !== undefined && this.codeEnd < (ranges.at(-1)?.end ?? 0);
    return !isShort && this.all.every(({ space, address }) => space !== "code" || isFilled(address));
  }

  /** A local goes by `function.name`. */
  find(name: string): ProgramSymbol | undefined {
    return this.#byName.get(name);
  }

  /** The name of exactly this address, as the function `within` sees it. */
  nameAt(space: Space, address: number, within = ""): string | undefined {
    return (this.#byAddress.get(`${space} ${address} ${within}`) ?? this.#byAddress.get(`${space} ${address} `))?.name;
  }

  /** The function that a code address lies in: the last name at or before it. */
  enclosing(address: number): ProgramSymbol | undefined {
    return this.#code.findLast((symbol) => symbol.address <= address);
  }

  /** Such as `main` or `main+12`. */
  describe(address: number): string | undefined {
    const symbol = this.enclosing(address);
    return symbol && (symbol.address === address ? symbol.name : `${symbol.name}+${address - symbol.address}`);
  }
}
