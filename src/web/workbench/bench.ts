import { batch, signal } from "@preact/signals";
import { TICKS_PER_SECOND } from "../../engine/index.ts";
import { type DisplayReport, type Program, type Symbols, Workbench } from "../../workbench/index.ts";
import { KeyPresser } from "../pcb/key-presser.ts";
import { buzz } from "../ui/sound.ts";
import { ownFirmware } from "./firmware.ts";
import { Lights } from "./lights.ts";
import { DEFAULT_OPTIONS, type Options, optionsSlot } from "./options.ts";

/** A program, and the names of the files that it came from. */
export interface Build {
  readonly name: string;
  readonly program: Program;
  readonly map?: { readonly name: string; readonly symbols: Symbols } | undefined;
}

const TICK_MS = 1000 / TICKS_PER_SECOND;
const EXPOSURES_PER_TICK = 4;
const BOUNCE_MICROS = 10_000;
/** A quick finger's press, which outlasts the delay that programs debounce with. */
const LEAST_PRESS_TICKS = 4;
/** The instruments are read three times a second: no one could read them faster. */
const READING_TICKS = 20;
const CHECK_MICROS = 1e6;

/** The workbench on the page. It outlives its view, and time passes on it only while the view ticks it. */
class Bench {
  readonly options = signal<Options>(optionsSlot.read() ?? DEFAULT_OPTIONS);
  /** The student's program. Until there is one, the chip holds Bitfall's firmware. */
  readonly build = signal<Build | undefined>(undefined);
  /** How many times slower than real time. */
  readonly slowdown = signal(1);
  readonly isPaused = signal(false);
  readonly report = signal<DisplayReport | undefined>(undefined);
  /** Counts up whenever the instruments should be read again. */
  readonly readings = signal(0);
  /** Counts up whenever the chip comes to a stop or starts afresh, which is when the listing should go to it. */
  readonly stops = signal(0);
  readonly lights = new Lights();
  readonly presser = new KeyPresser(LEAST_PRESS_TICKS);
  workbench = this.#assemble();
  #ticks = 0;
  #checkedMicros = 0;

  /** Flashes a program. Breakpoints are kept for a new build of the same file. */
  load(build: Build | undefined): void {
    if (build?.name !== this.build.peek()?.name) this.workbench.breakpoints.clear();
    const { program, map } = build ?? ownFirmware(this.options.peek());
    this.workbench.load(program, map?.symbols);
    batch(() => {
      this.build.value = build;
      this.#restarted();
    });
  }

  /** Gives names to the program that is running, and leaves it running. */
  name(build: Build, map: NonNullable<Build["map"]>): void {
    this.workbench.symbols = map.symbols;
    this.build.value = { ...build, map };
    this.#publish(true);
  }

  /** Moves the chip to another board. */
  configure(changes: Partial<Options>): void {
    batch(() => {
      this.options.value = { ...this.options.peek(), ...changes };
      this.workbench = this.#assemble(this.workbench);
      this.#restarted();
    });
    optionsSlot.write(this.options.peek());
  }

  togglePause(): void {
    this.workbench.isPaused = !this.workbench.isPaused;
    this.#publish(this.workbench.isPaused);
  }

  step(): void {
    this.workbench.step();
    this.#stopped();
  }

  reset(): void {
    this.workbench.reset();
    if (this.workbench.isPaused) this.#stopped();
  }

  /** Changes the breakpoints, or anything else that the instruments show. */
  change(action: (workbench: Workbench) => void): void {
    action(this.workbench);
    this.#publish(false);
  }

  tick(): void {
    const { workbench } = this;
    this.presser.tick();
    if (!workbench.isPaused) this.#run();
    const { hertz } = workbench.board.buzzer;
    buzz(hertz > 0 && !workbench.isPaused && this.slowdown.peek() === 1, hertz);
  }

  #run(): void {
    const { workbench } = this;
    const ms = TICK_MS / EXPOSURES_PER_TICK;
    const slowdown = this.slowdown.peek();
    for (let exposure = 0; exposure < EXPOSURES_PER_TICK; exposure++) {
      const before = workbench.micros;
      if (workbench.run((1000 * ms) / slowdown) === "breakpoint") {
        this.#stopped();
        return;
      }
      // In the slowest motion most exposures are shorter than an instruction.
      if (workbench.micros > before) this.lights.see(Math.max(ms, ((workbench.micros - before) * slowdown) / 1000));
    }
    if (workbench.micros - this.#checkedMicros >= CHECK_MICROS) {
      this.#checkedMicros = workbench.micros;
      this.report.value = workbench.checkDisplay();
    }
    if (++this.#ticks % READING_TICKS === 0) this.#publish(false);
  }

  #assemble(before?: Workbench): Workbench {
    const { bounces, ...options } = this.options.peek();
    const { program, map } = this.build.peek() ?? ownFirmware(options);
    const workbench = new Workbench(program, map?.symbols, {
      ...options,
      bounceMicros: bounces ? BOUNCE_MICROS : 0,
      breakpoints: before?.breakpoints.all ?? [],
    });
    this.lights.connect(workbench.board);
    return workbench;
  }

  #restarted(): void {
    this.#checkedMicros = this.workbench.micros;
    this.report.value = undefined;
    this.#publish(true);
  }

  #stopped(): void {
    this.lights.freeze();
    this.#publish(true);
  }

  #publish(hasStopped: boolean): void {
    batch(() => {
      this.isPaused.value = this.workbench.isPaused;
      this.readings.value++;
      if (hasStopped) this.stops.value++;
    });
  }
}

export const bench = new Bench();

/** The workbench, for a component that should render again at each reading of the instruments. */
export function readInstruments(): Workbench {
  void bench.readings.value;
  return bench.workbench;
}
