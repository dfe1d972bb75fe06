import { type Board, type Choices, type Circuit, Plug } from "../hardware/board.ts";
import type { Chip, ChipNotice, Program } from "../hardware/chip.ts";
import { Clock } from "../hardware/parts/clock.ts";
import { Bounce } from "../hardware/parts/key.ts";
import { type RunnableBoard, runnableBoard } from "./chips.ts";
import { Breakpoints, type ListingLine, listingOf } from "./debugger.ts";
import { SerialTap } from "./decode-serial.ts";
import { DisplayCheck, type DisplayReport } from "./display-check.ts";
import { Symbols } from "./files/symbols.ts";
import { type PartName, PLUG_INS, type PlugInName, partsOn } from "./parts/index.ts";
import type { Part } from "./parts/part.ts";
import { formatVcd, PinTrace } from "./pin-trace.ts";
import { SerialTerminal } from "./serial-terminal.ts";

/** What may be changed while a program runs. */
export interface BoardSettings {
  /** The board's usual one unless given. */
  readonly crystalHertz?: number;
  /** How long the keys' contacts bounce. They do not unless it is given. */
  readonly bounceMicros?: number;
  readonly choices?: Choices;
  /** What is in its sockets. Those that the board has no socket for are left out. */
  readonly plugIns?: readonly string[];
}

export interface WorkbenchOptions extends BoardSettings {
  readonly board?: RunnableBoard;
  /** Seeds the bounce, and all else that is left to chance. */
  readonly seed?: number;
  /** How many pin changes the trace keeps. */
  readonly traceCapacity?: number;
  /** The workbench that the chip comes from, with its breakpoints and its EEPROM, when changing boards. */
  readonly from?: Workbench;
}

export type Notice =
  | ChipNotice
  | { readonly kind: "too-large"; readonly bytes: number }
  /** The map is from another build. */
  | { readonly kind: "wrong-map" };

/** The parts that a board has a socket for. */
export function plugInsFor({ sockets = {} }: Board): PlugInName[] {
  return (Object.keys(PLUG_INS) as PlugInName[]).filter((name) => name in sockets);
}

/** A program on a chip on a board, with a debugger and instruments attached. Time passes only in `run` and `step`. */
export class Workbench {
  /** A breakpoint sets this, and so may anyone. While it is set, `run` does nothing. */
  isPaused = false;
  readonly board: RunnableBoard;
  readonly circuit: Circuit;
  readonly chip: Chip;
  /** Those that are soldered on, and then those plugged in. */
  readonly parts: Map<PartName, Part>;
  readonly breakpoints: Breakpoints;
  readonly trace: PinTrace;
  readonly serialTap: SerialTap;
  readonly serial: SerialTerminal;
  readonly #bounce: Bounce;
  readonly #choices: Record<string, string | undefined> = {};
  readonly #plugs = new Map<PlugInName, Plug>();
  readonly #check: DisplayCheck;
  #program: Program;
  #symbols = new Symbols();
  #symbolsFit = true;

  constructor(program: Program, symbols?: Symbols, options: WorkbenchOptions = {}) {
    const { board = runnableBoard(), seed = 0, traceCapacity = 0x10000, from } = options;
    const clock = new Clock();
    this.board = board;
    this.#bounce = new Bounce(clock, 0, seed);
    this.circuit = board.wire(clock, this.#bounce, this.#choices);
    this.chip = board.emulator.createChip(this.circuit, board.crystalsHertz[0], seed);
    this.parts = partsOn(this.circuit);
    this.breakpoints = new Breakpoints(this.chip, from?.breakpoints.all);
    this.trace = new PinTrace(this.circuit, traceCapacity);
    // A frame is two changes at the least.
    this.serialTap = new SerialTap(this.chip.uart, clock, Math.ceil(traceCapacity / 2));
    this.serial = new SerialTerminal(this.serialTap, clock);
    this.#check = new DisplayCheck(board, this.circuit);
    this.#program = program;
    this.configure(options);
    this.load(program, symbols);
    if (from?.board.chip === board.chip) this.chip.storage.set(from.chip.storage);
  }

  /** The board's time. Neither a reset nor a new program sets it back. */
  get micros(): number {
    return this.circuit.clock.micros;
  }

  get notices(): Notice[] {
    const bytes = this.#program.image.length;
    return [
      ...(bytes > this.board.chip.flashBytes ? [{ kind: "too-large", bytes } as const] : []),
      ...(this.#symbolsFit ? [] : [{ kind: "wrong-map" } as const]),
      ...this.chip.notices,
    ];
  }

  /** Each memory that outlasts a loss of power, by name. These are the memories themselves, not copies. */
  get storages(): Map<string, Uint8Array> {
    return new Map([[this.board.chip.name, this.chip.storage]]);
  }

  get symbols(): Symbols {
    return this.#symbols;
  }

  /** For a map that arrives after its program. */
  set symbols(symbols: Symbols) {
    this.#symbols = symbols;
    this.#symbolsFit = symbols.fit(this.#program);
    this.breakpoints.relink(symbols);
  }

  /**
   * Takes all the settings anew, and leaves the program running. But a part goes in with the power off, as a real one
   * must, so that the program sets it up. Returns whether the program started again.
   */
  configure({ crystalHertz, bounceMicros = 0, choices = {}, plugIns = [] }: BoardSettings): boolean {
    const { board, circuit, parts } = this;
    this.chip.crystalHertz = crystalHertz ?? board.crystalsHertz[0];
    this.#bounce.micros = bounceMicros;
    for (const { name } of board.options ?? []) this.#choices[name] = choices[name];
    for (const [name, plug] of this.#plugs) {
      if (plugIns.includes(name)) continue;
      plug.pullOut();
      this.#plugs.delete(name);
      parts.delete(name);
    }
    const before = parts.size;
    for (const wanted of plugIns) {
      const name = plugInsFor(board).find((each) => each === wanted);
      if (!name || parts.has(name)) continue;
      const plug = new Plug(circuit, board.sockets?.[name]?.pins ?? {});
      this.#plugs.set(name, plug);
      parts.set(name, PLUG_INS[name].connect(plug.wires, circuit.clock));
    }
    if (parts.size > before) this.powerCycle();
    return parts.size > before;
  }

  /** Flashes a program and starts it, with the instruments cleared and the breakpoints kept. */
  load(program: Program, symbols = new Symbols()): void {
    this.#program = program;
    this.chip.load(program);
    this.#powerUp();
    this.symbols = symbols;
    this.serial.clear();
    this.trace.clear();
    this.#check.restart();
    this.isPaused = false;
  }

  /** Off and on again. An EEPROM command under way is left half done, as the seed decides. */
  powerCycle(): void {
    this.chip.powerCycle();
    this.#powerUp();
  }

  /** Runs for a span of the board's time, which may be less than a cycle, or until a breakpoint pauses it. */
  run(micros: number): "elapsed" | "breakpoint" | "paused" {
    if (this.isPaused) return "paused";
    this.isPaused = this.chip.run(micros);
    return this.isPaused ? "breakpoint" : "elapsed";
  }

  /** Executes one instruction, and pauses. */
  step(): void {
    this.chip.step();
    this.isPaused = true;
  }

  /** `count` instructions, of which up to `before` come before the one at `address`. */
  listing(address: number, count: number, before = 0): ListingLine[] {
    return listingOf(this.chip, this.#symbols, address, count, before);
  }

  /** Judges the time since the last check. It does not disturb the grids' own `expose`. */
  checkDisplay(): DisplayReport {
    const report = this.#check.report();
    // A display that shares the LEDs' pins lights them with its traffic, which nobody means as a scan.
    const usesOtherDisplay = [...this.parts.values()].some((part) => part.shown?.().picture?.join().includes("#"));
    return usesOtherDisplay ? { ...report, unjudged: [] } : report;
  }

  /** The trace, as far back as it reaches, as the pieces of a VCD file. */
  vcd(): Iterable<string> {
    return formatVcd(this.trace, this.board.chip, this.micros);
  }

  #powerUp(): void {
    this.circuit.powerUp?.();
    for (const part of this.parts.values()) part.powerUp?.();
  }
}
