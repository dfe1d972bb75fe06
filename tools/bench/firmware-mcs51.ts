// `npm run bench:firmware`: the figures in docs/firmware.md, measured on the committed 8051 images.

import { mcs51Image } from "../proof/mcs51/device.ts";
import * as figures from "../proof/mcs51/figures.ts";
import { sdcc } from "../toolchains/sdcc.ts";
import { targetsOf } from "../toolchains/tree.ts";

const PRESSES = 1000;

const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;
const ms = (micros: number): string => `${(micros / 1000).toFixed(2)} ms`;

for (const target of targetsOf(sdcc)) {
  const image = mcs51Image(target);
  const { dimmest, brightest, ghosts } = figures.measureBrightness(image);
  const { slowestMicros, wrongMoves } = figures.measureKeys(image, PRESSES);
  const { hertz, longestMicros, longestScanMicros } = figures.measureTicks(image);
  console.log(`${target.name}
  An LED's lit time  ${percent(dimmest)} to ${percent(brightest)}, with ${ghosts} ghosts
  Longest dark gap   ${ms(figures.measureDarkGapMicros(image))}; the slowest scan took ${ms(longestScanMicros)}
  Key to LED         ${ms(slowestMicros)} at worst; ${wrongMoves} of ${PRESSES} presses did not move once
  Flash              ${figures.flashBytes(image)} B
  RAM                ${figures.measureRamBytes(image)} B
  Ticks              ${hertz.toFixed(3)} a second; the longest took ${ms(longestMicros)}`);
}
