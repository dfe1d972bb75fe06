import type { Circuit } from "../hardware/board.ts";
import type { ChipSpec } from "../hardware/chip.ts";

export interface PinChange {
  readonly micros: number;
  /** The port's place in `PinTrace.ports`. */
  readonly port: number;
  /** A bit for each of its pins that changed. */
  readonly pins: number;
}

/** A stretch of the trace. */
export interface Recording {
  readonly micros: number;
  /** Of each port, at the start. */
  readonly levels: readonly number[];
  /** Oldest first. Read them before the board runs on. */
  readonly changes: Iterable<PinChange>;
}

const PIN_BITS = 16;
const VCD_CHUNK_CHARACTERS = 0x10000;

/** A logic analyser on every port. It keeps the latest changes, and forgets the oldest. */
export class PinTrace {
  /** Their names. */
  readonly ports: readonly string[];
  readonly #clock: { readonly micros: number };
  readonly #levels: number[];
  /** A ring of changes: the time of each, and its port and pins as one number. */
  readonly #micros: Float64Array;
  readonly #changes: Int32Array;
  #next = 0;
  #hasWrapped = false;

  constructor({ ports, clock }: Circuit, capacity: number) {
    this.ports = Object.keys(ports);
    this.#clock = clock;
    this.#micros = new Float64Array(capacity);
    this.#changes = new Int32Array(capacity);
    this.#levels = Object.values(ports).map((port, index) => {
      port.onChange(() => {
        this.#record((index << PIN_BITS) | ((this.#levels[index] ?? 0) ^ port.levels));
        this.#levels[index] = port.levels;
      });
      return port.levels;
    });
    this.clear();
  }

  /** Whether it has had to forget anything. */
  get isFull(): boolean {
    return this.#hasWrapped;
  }

  clear(): void {
    this.#next = 0;
    this.#hasWrapped = false;
    this.#record(0);
  }

  /** From `fromMicros` to now, or from the oldest change kept if that is later. */
  since(fromMicros = 0): Recording {
    const levels = [...this.#levels];
    const kept = this.#hasWrapped ? this.#micros.length : this.#next;
    let age = 1;
    let change = this.#changeAt(age);
    for (; age < kept && change.micros > fromMicros; change = this.#changeAt(++age)) {
      levels[change.port] = (levels[change.port] ?? 0) ^ change.pins;
    }
    const changes = { [Symbol.iterator]: () => this.#changesAfter(age) };
    return { micros: Math.max(change.micros, fromMicros), levels, changes };
  }

  *#changesAfter(age: number): Generator<PinChange> {
    for (let later = age - 1; later > 0; later--) yield this.#changeAt(later);
  }

  /** The latest has an age of 1. */
  #changeAt(age: number): PinChange {
    const index = (this.#next - age + this.#micros.length) % this.#micros.length;
    const change = this.#changes[index] ?? 0;
    return { micros: this.#micros[index] ?? 0, port: change >> PIN_BITS, pins: change & ((1 << PIN_BITS) - 1) };
  }

  #record(change: number): void {
    if (this.#next === this.#micros.length) {
      this.#next = 0;
      this.#hasWrapped = true;
    }
    this.#micros[this.#next] = this.#clock.micros;
    this.#changes[this.#next++] = change;
  }
}

/** A wire's short name in a VCD file: A to ~, and then AA. */
function wireCode(wire: number): string {
  return String.fromCharCode(65 + (wire % 62)).repeat(1 + Math.floor(wire / 62));
}

/** The whole trace as a value change dump (IEEE 1364), in pieces. Each pin is a wire, since some viewers take no vectors. */
export function* formatVcd(trace: PinTrace, { name, pinsPerPort }: ChipSpec, endMicros: number): Generator<string> {
  const { micros, levels: first, changes } = trace.since();
  const levels = [...first];
  const wires = trace.ports.map((port, index) =>
    // A dot would be read as a scope.
    Array.from({ length: pinsPerPort }, (_, pin) => ({
      name: `${port}_${pin}`,
      code: wireCode(index * pinsPerPort + pin),
    })),
  );
  let text = `$version Bitfall $end\n$timescale 1 ns $end\n$scope module ${name.toLowerCase()} $end\n`;
  let lastNanos = -1;
  const stamp = (atMicros: number): void => {
    const nanos = Math.round(atMicros * 1000);
    if (nanos > lastNanos) text += `#${nanos}\n`;
    lastNanos = nanos;
  };
  const dump = (port: number, pins: number): void => {
    wires[port]?.forEach(({ code }, pin) => {
      if ((pins >> pin) & 1) text += `${((levels[port] ?? 0) >> pin) & 1}${code}\n`;
    });
  };

  for (const wire of wires.flat()) text += `$var wire 1 ${wire.code} ${wire.name} $end\n`;
  text += "$upscope $end\n$enddefinitions $end\n";
  stamp(micros);
  text += "$dumpvars\n";
  for (const port of levels.keys()) dump(port, ~0);
  text += "$end\n";
  for (const change of changes) {
    levels[change.port] = (levels[change.port] ?? 0) ^ change.pins;
    stamp(change.micros);
    dump(change.port, change.pins);
    if (text.length < VCD_CHUNK_CHARACTERS) continue;
    yield text;
    text = "";
  }
  stamp(endMicros);
  yield text;
}
