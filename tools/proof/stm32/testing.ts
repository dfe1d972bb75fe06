import { onTestFinished } from "vitest";
import { targetOf } from "../../../src/catalog/targets.ts";
import type { Image } from "../../toolchains/toolchain.ts";
import { committedImage } from "../../toolchains/tree.ts";
import { Referee } from "../referee.ts";
import { ExplorerDevice, type ExplorerOptions } from "./device.ts";
import type { Explorer } from "./explorer.ts";

export const TARGET = targetOf("explorer-f407");
export const IMAGE: Image = committedImage(TARGET);

export interface PoweredBoard {
  readonly device: ExplorerDevice;
  readonly explorer: Explorer;
  readonly referee: Referee;
}

/** Switches a board on, for the length of this test. `best` is what the referee expects from its EEPROM. */
export function powerUp(
  options: ExplorerOptions & { readonly best?: number } = {},
  image: Image = IMAGE,
): PoweredBoard {
  const device = new ExplorerDevice(image, options);
  onTestFinished(() => device.close());
  return { device, explorer: device.explorer, referee: new Referee(device, options.best) };
}

/** Puts pulses on the receiver's pin, from now: low, high, low and so on, in microseconds. Returns their total. */
export function sendPulses({ board, clock }: Explorer, pulses: readonly number[]): number {
  let micros = 0;
  [0, ...pulses].forEach((length, index) => {
    micros += length;
    clock.at(clock.micros + micros, () => board.pins.pa.hold(8, index % 2 === 1 || index === pulses.length));
  });
  return micros;
}
