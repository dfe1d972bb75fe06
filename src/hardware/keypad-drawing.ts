// The keys of an 8051 board's drawing.
import type { Graphic, KeyPlace } from "./drawing.ts";

/** Sixteen keys in reading order, worked by the block of the computer's keys from 1 to V. */
export function keypadPlaces(firstNumber: number, x: number, y: number): KeyPlace[] {
  return [..."1234QWERASDFZXCV"].map((character, index) => ({
    name: `S${firstNumber + index}`,
    code: `${index < 4 ? "Digit" : "Key"}${character}`,
    x: x + 64 * (index % 4),
    y: y + 62 * Math.floor(index / 4),
    side: 46,
  }));
}

export function keyLabels(keys: readonly KeyPlace[], size: number): Graphic[] {
  return keys.map(({ name, x, y, side }) => ["silk", { x: x + side / 2, y: y + 1.24 * side, size, text: name }]);
}
