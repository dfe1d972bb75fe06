const SIDE = 8;

type Watcher = (rows: number, columns: number) => void;

/** The number of the lowest bit that is set. */
export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/**
 * 64 LEDs on 8 row and 8 column lines: a dot matrix, or eight 7-segment digits with their points.
 * The eye sees the average, so this adds up the time that each was lit.
 * Not modelled: a full row's LEDs sharing their current.
 */
export class LedGrid {
  readonly #clock: { readonly micros: number };
  readonly #litMicros = new Float64Array(SIDE * SIDE);
  #rows = 0;
  #columns = 0;
  #changedMicros = 0;
  #openedMicros = 0;
  readonly #watchers: Watcher[] = [];

  constructor(clock: { readonly micros: number }) {
    this.#clock = clock;
    this.#changedMicros = clock.micros;
    this.#openedMicros = clock.micros;
  }

  /** An LED is lit while its row's and its column's bits are both set. The board sorts out which level that is. */
  drive(rows: number, columns: number): void {
    if ((rows & 0xff) === this.#rows && (columns & 0xff) === this.#columns) return;
    this.#addUp();
    this.#rows = rows & 0xff;
    this.#columns = columns & 0xff;
    for (const watcher of this.#watchers) watcher(this.#rows, this.#columns);
  }

  /** Tells `watcher` which lines are driven, now and at every change. */
  watch(watcher: Watcher): void {
    this.#watchers.push(watcher);
    watcher(this.#rows, this.#columns);
  }

  /** Each LED's share of the time since the last exposure spent lit, at `row * 8 + column`. */
  expose(): number[] {
    this.#addUp();
    const span = this.#clock.micros - this.#openedMicros;
    const duties: number[] = [];
    for (const lit of this.#litMicros) duties.push(span > 0 ? lit / span : 0);
    this.#litMicros.fill(0);
    this.#openedMicros = this.#clock.micros;
    return duties;
  }

  #addUp(): void {
    const span = this.#clock.micros - this.#changedMicros;
    this.#changedMicros = this.#clock.micros;
    if (span === 0 || this.#columns === 0) return;
    for (let rows = this.#rows; rows !== 0; rows &= rows - 1) {
      const first = lowestBit(rows) * SIDE;
      for (let columns = this.#columns; columns !== 0; columns &= columns - 1) {
        const led = first + lowestBit(columns);
        this.#litMicros[led] = (this.#litMicros[led] ?? 0) + span;
      }
    }
  }
}
