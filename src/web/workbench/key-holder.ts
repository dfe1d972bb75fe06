import { signal } from "@preact/signals";
import type { Switch } from "../../workbench/index.ts";

/** A quick finger's press, which outlasts the delay that programs debounce with. */
export const LEAST_PRESS_MICROS = 66_000;

interface Held {
  isClosed: boolean;
  changedMicros: number;
  /** The changes that wait their turn. */
  waiting: boolean[];
}

/** Keeps each key down, and then up, for long enough in the board's own time, however slowly that passes. */
export class KeyHolder {
  readonly closed = signal<readonly Switch[]>([]);
  readonly #keys = new Map<Switch, Held>();

  /** While the board `isCrawling`, a press would outlast anyone's patience, so the next one lets the key go. */
  set(key: Switch, isDown: boolean, micros: number, isCrawling: boolean): void {
    const held = this.#keys.get(key) ?? { isClosed: false, changedMicros: -Infinity, waiting: [] };
    this.#keys.set(key, held);
    if (isDown && isCrawling) {
      held.waiting = [];
      this.#move(key, held, !held.isClosed, micros);
    } else if (isDown !== (held.waiting.at(-1) ?? held.isClosed)) held.waiting.push(isDown);
    this.advance(micros);
  }

  advance(micros: number): void {
    for (const [key, held] of this.#keys) {
      const next = micros - held.changedMicros >= LEAST_PRESS_MICROS ? held.waiting.shift() : undefined;
      if (next !== undefined) this.#move(key, held, next, micros);
    }
  }

  /** For another board, whose keys are all up. */
  clear(): void {
    this.#keys.clear();
    this.closed.value = [];
  }

  #move(key: Switch, held: Held, isClosed: boolean, micros: number): void {
    Object.assign(held, { isClosed, changedMicros: micros });
    key.setClosed(isClosed);
    this.closed.value = [...this.#keys].flatMap(([each, { isClosed }]) => (isClosed ? each : []));
  }
}
