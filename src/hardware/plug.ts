import { type Circuit, findPin, type PinName, type Socket } from "./board.ts";
import type { Wire } from "./parts/port.ts";

export const RAILS: Readonly<Record<string, number>> = { GND: 0, VCC: 0xff };

function rail(levels: number): Wire {
  const ignore = (): void => {};
  return { read: () => levels, readOthers: () => levels, drive: ignore, onChange: ignore, onRise: ignore };
}

/** Joins a part's pins to a circuit's, until it is pulled out. */
export class Plug {
  readonly wires: Readonly<Record<string, Wire>>;
  readonly #undo: (() => void)[] = [];
  #isIn = true;

  constructor(circuit: Circuit, pins: Socket["pins"]) {
    this.wires = Object.fromEntries(Object.entries(pins).map(([own, name]) => [own, this.#wire(circuit, name)]));
  }

  pullOut(): void {
    this.#isIn = false;
    for (const undo of this.#undo.reverse()) undo();
  }

  #wire(circuit: Circuit, name: PinName): Wire {
    const levels = RAILS[name];
    if (levels !== undefined) return rail(levels);
    const [first = "", last] = name.split("-");
    const { port, pin } = findPin(circuit, first);
    const count = pin === undefined ? 16 : (findPin(circuit, last ?? first).pin ?? 0) - pin + 1;
    const [shift, mask] = [pin ?? 0, (1 << count) - 1];
    // Four pins are a byte's upper half, as with an LCD's D4 to D7. The rest of it floats high.
    const [lift, unwired] = last ? [4, 0x0f] : [0, 0];
    const { pullLow, levelsWithout } = port.drain();
    this.#undo.push(() => pullLow(0));
    const heard = (call: () => void): (() => void) => {
      this.#undo.push(() => port.forget(call));
      return call;
    };
    return {
      read: () => (((port.levels >> shift) & mask) << lift) | unwired,
      readOthers: () => (((levelsWithout() >> shift) & mask) << lift) | unwired,
      // An alarm of the part's may still ring after it is out.
      drive: (driven) => this.#isIn && pullLow((((~driven & 0xff) >> lift) & mask) << shift),
      onChange: (call) => port.onChange(heard(call), count === 1 ? pin : undefined),
      onRise: (call) => port.onRise(shift, heard(call)),
    };
  }
}

/** Each single pin that a name covers, on a chip with ports of this width. */
export function pinsOf(name: PinName, pinsPerPort: number): string[] {
  if (name in RAILS) return [];
  const [port, first = "0", , last = name.includes(".") ? first : pinsPerPort - 1] = name.split(/[.-]/);
  return Array.from({ length: Number(last) - Number(first) + 1 }, (_, index) => `${port}.${Number(first) + index}`);
}
