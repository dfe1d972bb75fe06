// The committed images beside the engine, for 20 emulated minutes in all. The referee throws at the first difference.
import { describe, expect, test } from "vitest";
import { targetOf } from "../../../src/catalog/targets.ts";
import { harness } from "./native.ts";

const { Mcs51Device, mcs51Image, Referee, TICKS_PER_SECOND } = harness;
const { idlePlayer, playFor, playFrom, playSeededGame, playScenarios, randomPlayer, topOut } = harness;

const TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND;
const TIMEOUT_MS = 300_000;

describe.each([
  { target: targetOf("qx-mcs51"), minutes: 8, seed: 1000, buzzerPin: "P2.5" },
  { target: targetOf("prechin-a2", 11_059_200), minutes: 6, seed: 2000, buzzerPin: "P1.5" },
  { target: targetOf("prechin-a2", 12_000_000), minutes: 6, seed: 3000, buzzerPin: "P2.5" },
] as const)("$target.name", ({ target, minutes, seed, buzzerPin }) => {
  test(`agrees with the engine for ${minutes} minutes`, { timeout: TIMEOUT_MS }, () => {
    const referee = new Referee(new Mcs51Device(mcs51Image(target), { seed, choices: { buzzerPin } }));
    const { tally } = referee;

    playFor(referee, idlePlayer, 150);
    expect(referee.scene.screen).toBe("title");

    playScenarios(referee);
    expect(Math.min(...tally.clears)).toBeGreaterThan(0);
    expect(tally.topLevel).toBeGreaterThan(16);

    // A score of five digits scrolls round, for longer than a byte of ticks.
    playFrom(referee, 12_340, 5);
    playFor(referee, idlePlayer, 400);
    expect(referee.scene).toMatchObject({ screen: "over", best: referee.scene.game.score });

    for (const number of [seed, seed + 1]) {
      playSeededGame(referee, number, 60);
      topOut(referee);
    }

    // Keys at random, through the ends and starts of games as well.
    const gamesBefore = tally.games;
    playFor(referee, randomPlayer(seed), minutes * TICKS_PER_MINUTE - tally.ticks);
    expect(tally.ticks).toBe(minutes * TICKS_PER_MINUTE);
    expect(tally.games).toBeGreaterThan(gamesBefore + 3);
  });
});

test("the score stops at 65535, where the engine's goes on", () => {
  const device = new Mcs51Device(mcs51Image(targetOf("qx-mcs51")));
  const clear = (): void => harness.playClear(new Referee(device), 0b1111, { rowsBefore: 65_533 });
  expect(clear).toThrow("score: the firmware has 65535, and should have 65537");
});

test("a start one tick later deals another game", () => {
  const deals = [0, 1, 2, 3].map((ticks) => {
    const referee = new Referee(new Mcs51Device(mcs51Image(targetOf("qx-mcs51"))));
    playFor(referee, idlePlayer, ticks);
    harness.startGame(referee);
    return referee.scene.game.deal.random;
  });
  expect(new Set(deals).size).toBe(4);
});
