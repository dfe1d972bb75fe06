import { setTimeout } from "node:timers/promises";
import type { Page } from "puppeteer-core";
import { expect, figureOf, startAndDrop, test, textOf } from "./support/plain-browser.ts";

/** Long enough to show on the game's clock, had that run on. */
const AWAY_MS = 1000;

function seconds(clock: string): number {
  return clock.split(":").reduce((sum, part) => 60 * sum + Number(part), 0);
}

test("a game in a hidden tab pauses, is saved, and goes on from there", async ({ tab, server }) => {
  const other = await tab.browser().newPage();
  const show = async (front: Page): Promise<void> => {
    await front.bringToFront();
    await expect.poll(() => tab.evaluate(() => document.hidden)).toBe(front !== tab);
  };
  await show(tab);
  await tab.goto(`${server.url}#/modern`);
  await startAndDrop(tab);

  // The key comes up in the other tab, so the page never hears of that.
  const before = await figureOf(tab, "score");
  await tab.keyboard.down("ArrowDown");
  await expect.poll(() => figureOf(tab, "score")).not.toBe(before);
  await show(other);
  // A browser may discard a hidden tab with no further event, so the game must be stored by now.
  await other.goto(`${server.url}#/modern`);
  await expect.poll(() => figureOf(other, "score")).toMatch(/^[1-9]/);
  const [time, score] = [await figureOf(other, "time"), await figureOf(other, "score")];
  await other.goto("about:blank");
  await setTimeout(AWAY_MS);

  await show(tab);
  await expect.poll(() => textOf(tab)).toMatch(/Paused/i);
  await setTimeout(AWAY_MS);
  expect(await figureOf(tab, "time"), "it waits for the player").toBe(time);

  await tab.keyboard.press("p");
  await expect.poll(async () => seconds(await figureOf(tab, "time"))).toBeGreaterThan(seconds(time) + 0.5);
  expect(await figureOf(tab, "score"), "Down, which scores, is no longer held").toBe(score);
});
