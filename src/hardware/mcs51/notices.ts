import type { ChipNotice, Program } from "../chip.ts";
import { RESERVED_OPCODE } from "./opcodes.ts";
import type { ResetCause, Stc89c52 } from "./stc89c52.ts";

/** From here a push wraps round onto the registers. */
const RAM_TOP = 0xff;

/** Watches a program for mistakes, and keeps the first notice of each kind. */
export class Notices {
  readonly #mcu: Stc89c52;
  readonly #byKind = new Map<ChipNotice["kind"], ChipNotice>();
  readonly #isFilled = new Uint8Array(0x10000);

  constructor(mcu: Stc89c52) {
    this.#mcu = mcu;
    mcu.xram.onExternal = (address) => this.#add({ kind: "external-memory", address });
  }

  get all(): ChipNotice[] {
    return [...this.#byKind.values()];
  }

  restart({ ranges }: Program): void {
    this.#byKind.clear();
    this.#isFilled.fill(0);
    for (const { start, end } of ranges) this.#isFilled.fill(1, start, end);
  }

  noteReset(cause: ResetCause): void {
    if (cause === "watchdog") this.#add({ kind: "watchdog-reset" });
  }

  /** Reads the mark that the core keeps anyway, so it is called between runs and costs them nothing. */
  inspectStack(): void {
    if (this.#mcu.cpu.deepestStack === RAM_TOP) this.#add({ kind: "stack-overflow" });
  }

  /** Sets a stop wherever getting there would be news, which costs the running program nothing. */
  setTraps(): void {
    const { stops } = this.#mcu;
    for (let address = 0; address < stops.length; address++) stops[address] = this.#newsAt(address) ? 1 : 0;
  }

  /** Looks at where the chip has stopped. Returns whether that was news, which makes the traps out of date. */
  inspect(): boolean {
    this.inspectStack();
    const address = this.#mcu.cpu.pc;
    const kind = this.#newsAt(address);
    if (kind) this.#add({ kind, address });
    return kind !== undefined;
  }

  #newsAt(address: number): "ran-off" | "reserved-opcode" | undefined {
    if (!this.#isFilled[address]) return this.#byKind.has("ran-off") ? undefined : "ran-off";
    const isReserved = this.#mcu.cpu.code[address] === RESERVED_OPCODE;
    return isReserved && !this.#byKind.has("reserved-opcode") ? "reserved-opcode" : undefined;
  }

  #add(notice: ChipNotice): void {
    if (!this.#byKind.has(notice.kind)) this.#byKind.set(notice.kind, notice);
  }
}
