import { Bus, type Memory } from "./bus.ts";
import { enter, type FaultReport, leave, raise, raiseFault } from "./exceptions.ts";
import { EXCEPTION, Fault, type FaultCause } from "./faults.ts";
import { Fpu } from "./fpu.ts";
import { Nvic } from "./nvic.ts";
import { FPCA, SpecialRegisters } from "./special-registers.ts";
import { LR, PC, SLOT, SLOT_COUNT, SP } from "./state.ts";
import { REGISTER, SYSTEM_BYTES, SYSTEM_START, SystemControl } from "./system-control.ts";
import { SysTick } from "./systick.ts";
import { type Block, type Decoded, Translator } from "./translator.ts";

/** What a chip's maker chooses. */
export interface CoreConfig {
  /** Read-only memory whose code runs fastest, and the RAM whose data does. */
  readonly flash: Memory;
  readonly ram: Memory;
  /** Any others, such as the flash's alias at address 0, where the vectors are read after a reset. */
  readonly memories?: readonly Memory[];
  readonly interruptCount: number;
  readonly priorityBits: number;
  /** The core's cycles to each tick of SysTick's other clock. */
  readonly referenceCycles: number;
}

/** Why a run ended before its time. After the last two, the core does nothing until it is reset. */
export type Stop = "breakpoint" | "lock-up" | "reset-request";

/** The count of cycles left is a small integer. */
const LONGEST_SLICE = 2 ** 29;
const DIV_0_TRP = 1 << 4;
const ASPEN = 1 << 31;
const CP10_SHIFT = 20;
/** The top four bits of an address, and its Thumb bit. */
const UNUSUAL_BITS = 0xf000_0001 | 0;

/**
 * A Cortex-M4 with its FPU, NVIC and SysTick. Cycles are those of the technical reference manual, with no wait states.
 * An interrupt is taken at the next loop, call, return or store. Not modelled: the MPU, debugging and tracing, trapping
 * of unaligned single accesses, and imprecise bus faults, which are all precise here.
 */
export class Core {
  /** Called for each fault, before its handler is entered. */
  onFault: (report: FaultReport) => void = () => {};
  /** R0 to R15, and then the places in `SLOT`. */
  readonly state = new Int32Array(SLOT_COUNT);
  readonly fpu = new Fpu();
  readonly special = new SpecialRegisters(this);
  readonly system = new SystemControl(this);
  readonly bus: Bus;
  readonly nvic: Nvic;
  readonly sysTick: SysTick;
  readonly #translator: Translator;
  readonly #flashStart: number;
  /** The flash's blocks, by halfword. A breakpoint's place stays empty, so that checking for one costs nothing. */
  readonly #blocks: (Block | undefined)[];
  /** All others, by address and ITSTATE. Code in RAM may change, so each has the bytes that it came from. */
  readonly #otherBlocks = new Map<
    number,
    { readonly block: Block; readonly source: Uint8Array; readonly copy: Uint8Array }
  >();
  #breakpoints: ReadonlySet<number> = new Set();
  /** The cycle at which the count of cycles left comes to zero. */
  #sliceEnd = 0;
  #halt: Stop | undefined;
  #sleep: "interrupt" | "event" | undefined;
  #hasEvent = false;
  /** Where the last run stopped, which the next must get past. */
  #resumeAt: number | undefined;

  constructor({ flash, ram, memories = [], interruptCount, priorityBits, referenceCycles }: CoreConfig) {
    this.bus = new Bus([flash, ram, ...memories]);
    this.bus.map(SYSTEM_START, SYSTEM_BYTES, this.system);
    this.nvic = new Nvic(interruptCount, priorityBits, () => this.lookUp());
    this.sysTick = new SysTick(this, referenceCycles, () => this.nvic.setPending(EXCEPTION.sysTick, true));
    this.#translator = new Translator(this, ram);
    this.#flashStart = flash.start;
    this.#blocks = new Array(flash.bytes.length / 2).fill(undefined);
  }

  /** Since it was made. A device that is being accessed sees the end of that instruction. */
  get cycles(): number {
    return this.#sliceEnd - (this.state[SLOT.left] as number);
  }

  get pc(): number {
    return (this.state[PC] as number) >>> 0;
  }

  /** Starts from the vectors at address 0. */
  reset(): void {
    for (const part of [this.nvic, this.sysTick, this.system, this.special]) part.reset();
    [this.#halt, this.#sleep, this.#resumeAt, this.#hasEvent] = [undefined, undefined, undefined, false];
    this.fpu.status = 0;
    this.state[SLOT.exclusive] = 0;
    this.state[SP] = this.bus.read(0, 4) & ~3;
    this.state[LR] = -1;
    this.jump(this.bus.read(4, 4));
  }

  /** Call it after any change to read-only memory. */
  forgetCode(): void {
    this.#blocks.fill(undefined);
    this.#otherBlocks.clear();
    this.lookUp();
  }

  setBreakpoints(addresses: readonly number[]): void {
    this.#breakpoints = new Set(addresses);
    this.forgetCode();
  }

  /** An instruction as text, as it would be outside an IT block. */
  decodeAt(address: number): Pick<Decoded, "text" | "length" | "cycles" | "target"> {
    return this.#translator.decodeAt(address);
  }

  /** Runs to this cycle or a few past it. It never stops twice running at one breakpoint. */
  runUntil(endCycle: number): Stop | undefined {
    while (this.cycles < endCycle && !this.#halt) {
      this.#attend();
      const cycles = this.cycles;
      const slice = Math.max(1, Math.min(Math.ceil(Math.min(endCycle, this.sysTick.due) - cycles), LONGEST_SLICE));
      this.#sliceEnd = cycles + slice;
      this.state[SLOT.left] = this.#sleep ? 0 : slice;
      if (!this.#sleep && !this.#halt && this.#catchingFaults(this.#runSlice)) return "breakpoint";
    }
    return this.#halt;
  }

  /** Goes into a handler if one is due, or else executes one instruction. Asleep, it lets one cycle pass. */
  step(): Stop | undefined {
    const { exception } = this.special;
    if (!this.#halt) this.#attend();
    if (this.#sleep) this.spend(1);
    else if (!this.#halt && exception === this.special.exception) {
      this.#catchingFaults(() => {
        const instruction = this.#translator.decodeAt(this.#checkedPc(), this.state[SLOT.it]);
        this.#goTo(this.#translator.translate([instruction], false)());
      });
    }
    this.#resumeAt = this.pc;
    return this.#halt;
  }

  /** Ends the stretch of code that is running as soon as it can, since something may have to happen first. */
  lookUp(): void {
    this.#sliceEnd = this.cycles;
    this.state[SLOT.left] = 0;
  }

  /** For a device that holds the core up. */
  spend(cycles: number): void {
    this.state[SLOT.left] = (this.state[SLOT.left] as number) - cycles;
  }

  /** To an address whose lowest bit is the Thumb bit. */
  jump(address: number): void {
    this.special.isThumb = (address & 1) === 1;
    this.state[PC] = address & ~1;
  }

  halt(cause: Exclude<Stop, "breakpoint">): void {
    this.#halt = cause;
    this.lookUp();
  }

  // What instructions ask of it.

  fail(cause: FaultCause): never {
    throw new Fault(cause);
  }

  checkDivision(): void {
    if (this.system.get(REGISTER.CCR) & DIV_0_TRP) this.fail("DIVBYZERO");
  }

  /** A context's first use of the FPU gives it the default FPSCR, and from then on exceptions stack the FPU too. */
  useFpu(): void {
    const { system, special, fpu } = this;
    const access = (system.get(REGISTER.CPACR) >> CP10_SHIFT) & 3;
    if (access !== 3 && !(access === 1 && special.isPrivileged)) this.fail("NOCP");
    if (system.get(REGISTER.FPCCR) & ASPEN && !(special.control & FPCA)) {
      fpu.status = system.get(REGISTER.FPDSCR);
      special.control |= FPCA;
    }
    fpu.isInUse = access === 3;
  }

  callSupervisor(): void {
    raise(this, EXCEPTION.svCall, { cause: "SVC" });
  }

  waitFor(what: "interrupt" | "event"): void {
    if (what === "event" && this.#hasEvent) this.#hasEvent = false;
    else this.#sleep = what;
    this.lookUp();
  }

  signalEvent(): void {
    this.#hasEvent = true;
  }

  #attend(): void {
    const { nvic } = this;
    this.sysTick.catchUp();
    const exception = nvic.mostUrgent;
    if (exception && nvic.preempts(exception, this.#sleep !== "interrupt")) this.#sleep = undefined;
    if (exception && nvic.preempts(exception)) enter(this, exception);
  }

  #catchingFaults(work: () => unknown): boolean {
    try {
      return work() === true;
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      raiseFault(this, error);
      return false;
    }
  }

  /** Returns whether it came to a breakpoint. */
  readonly #runSlice = (): boolean => {
    const { state } = this;
    const blocks = this.#blocks;
    const start = this.#flashStart;
    let pc = this.#checkedPc() | 0;
    const resumeAt = this.#resumeAt;
    this.#resumeAt = undefined;
    for (let isFirst = true; (state[SLOT.left] as number) > 0; isFirst = false) {
      const index = (pc - start) >>> 1;
      let block = index < blocks.length && state[SLOT.it] === 0 ? blocks[index] : undefined;
      if (block === undefined) {
        if (this.#breakpoints.has(this.pc) && !(isFirst && this.pc === resumeAt)) {
          this.#resumeAt = this.pc;
          return true;
        }
        block = this.#blockAt(this.pc, index);
      }
      const next = block();
      if ((next & UNUSUAL_BITS) === 1) state[PC] = next - 1;
      else {
        this.#goTo(next);
        this.lookUp();
      }
      pc = state[PC] as number;
    }
    return false;
  };

  #checkedPc(): number {
    return this.special.isThumb ? this.pc : this.fail("INVSTATE");
  }

  #goTo(next: number): void {
    if (next >>> 28 === 0xf && this.special.exception) leave(this, next);
    else this.jump(next);
  }

  #blockAt(address: number, index: number): Block {
    const it = this.state[SLOT.it] as number;
    const key = address + it * 2 ** 32;
    const known = this.#otherBlocks.get(key);
    if (known?.source.every((byte, at) => byte === known.copy[at])) return known.block;

    const isAtBreakpoint = this.#breakpoints.has(address);
    const stretch = this.#translator.stretchFrom(address, it, (next) => this.#breakpoints.has(next));
    const block = this.#translator.translate(stretch, !isAtBreakpoint);
    const memory = this.bus.memoryAt(address, 2);
    if (index < this.#blocks.length && it === 0 && !isAtBreakpoint) this.#blocks[index] = block;
    else if (memory) {
      const offset = address - memory.start;
      const source = memory.bytes.subarray(offset, offset + stretch.reduce((sum, { length }) => sum + length, 0));
      this.#otherBlocks.set(key, { block, source, copy: source.slice() });
    }
    return block;
  }
}
