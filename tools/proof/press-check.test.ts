import { expect, test } from "vitest";
import { type Device, Key, type Keys } from "./device.ts";
import { PressCheck } from "./press-check.ts";

const { left, drop, pause } = Key;

/** Each tick is the keys wanted, then those that the firmware saw. Returns the moves made on the pins. */
function play(...ticks: [wanted: Keys, seen: Keys][]): [pressed: Keys, released: Keys][] {
  const moves: [Keys, Keys][] = [];
  const moveKeys = (pressed: Keys, released: Keys): void => void moves.push([pressed, released]);
  const check = new PressCheck({ keys: left | drop, taps: drop, maxLagTicks: 2, moveKeys } as Device);
  for (const [wanted, seen] of ticks) {
    check.move(wanted);
    check.check(seen);
  }
  return moves;
}

// biome-ignore format: a script reads best on one line
test("a key moves again only when its last move has been seen", () => {
  expect(play([left, 0], [0, left])).toEqual([[left, 0]]);
  expect(play([left, 0], [0, left], [0, 0])).toEqual([[left, 0], [0, left]]);
});

test("a tap is never let go, and a key that the device lacks is never pressed", () => {
  expect(play([drop | pause, 0], [drop, drop], [0, 0])).toEqual([[drop, 0]]);
});

// biome-ignore format: a script reads best on one line
test("a late, a made-up and a stuck press are each found", () => {
  expect(() => play([left, 0], [left, 0])).toThrow("left: the firmware missed a move for 2 ticks");
  expect(() => play([left, left], [left, 0])).toThrow("left: the firmware saw a move that no key made");
  expect(() => play([drop, drop], [0, drop])).toThrow("drop: the firmware saw a tap for more than one tick");
});
