import type { Page } from "@playwright/test";

declare global {
  var pads: ({ index: number; mapping: string; buttons: { pressed: boolean }[]; axes: number[] } | null)[];
}

/** The standard mapping's indices. */
// biome-ignore format: a table
const INDICES = {
  ccw: 0, cw: 1, hold: 2, half: 3, leftShoulder: 4, back: 8, start: 9, drop: 12, down: 13, left: 14, right: 15,
};

export type PadButton = keyof typeof INDICES;

/** A gamepad in the browser's second slot. */
export class Gamepad {
  readonly #page: Page;

  constructor(page: Page) {
    this.#page = page;
  }

  plugIn(mapping: GamepadMappingType = "standard"): Promise<void> {
    return this.#page.evaluate((name) => {
      const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
      globalThis.pads = [null, { index: 1, mapping: name, buttons, axes: [0, 0, 0, 0] }];
      navigator.getGamepads = () => structuredClone(pads) as never;
      dispatchEvent(new Event("gamepadconnected"));
    }, mapping);
  }

  async unplug(): Promise<void> {
    await this.#page.evaluate(() => pads.fill(null));
  }

  down(button: PadButton): Promise<void> {
    return this.#set(button, true);
  }

  up(button: PadButton): Promise<void> {
    return this.#set(button, false);
  }

  async tilt(x: number, y = 0): Promise<void> {
    await this.#page.evaluate((axes) => void pads[1]?.axes.splice(0, 2, ...axes), [x, y]);
  }

  async #set(button: PadButton, pressed: boolean): Promise<void> {
    const change = { index: INDICES[button], pressed };
    await this.#page.evaluate(({ index, pressed }) => void pads[1]?.buttons.splice(index, 1, { pressed }), change);
  }
}
