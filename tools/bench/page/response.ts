import type { Page } from "@playwright/test";
import { atMost, report } from "../report.ts";
import { LAPTOP, type Lab, PHONE, VIEWS } from "./lab.ts";
import { savedResult } from "./script-time.ts";

const PRESSES = 12;
const RATES = [30, 60, 144, 240];
const SECONDS = 8;

function waitFrames(page: Page, count: number): Promise<void> {
  return page.evaluate((length) => probe.play(Array.from({ length }, () => [])), count);
}

/** The most frames that any of a dozen real presses took to show. */
async function slowestPress(page: Page, press: (side: "Left" | "Right") => Promise<void>): Promise<number> {
  // The matrix's piece starts above the display.
  for (let row = 0; row < 3; row++) await page.keyboard.press("ArrowDown");
  await waitFrames(page, 10);
  await page.evaluate(() => probe.latencies.splice(0));
  for (let index = 0; index < PRESSES; index++) {
    await press(index % 2 ? "Right" : "Left");
    await waitFrames(page, 3);
  }
  const latencies = await page.evaluate(() => probe.latencies);
  await page.close();
  return latencies.length === PRESSES ? Math.max(...latencies) : Infinity;
}

async function centreOf(page: Page, selector: string): Promise<[number, number]> {
  const box = await page.locator(selector).boundingBox();
  return box ? [box.x + box.width / 2, box.y + box.height / 2] : [0, 0];
}

export async function latency(lab: Lab): Promise<void> {
  console.log("Frames from a press to its picture, at worst: a key, a touch");
  for (const view of VIEWS) {
    const laptop = await lab.begin(view, LAPTOP, 1);
    const key = await slowestPress(laptop, (side) => laptop.keyboard.press(`Arrow${side}`));
    const phone = await lab.begin(view, PHONE, 1);
    const places = { Left: await centreOf(phone, ".pad-left"), Right: await centreOf(phone, ".pad-right") };
    const touch = await slowestPress(phone, (side) => phone.touchscreen.tap(...places[side]));
    report(view, `${key}, ${touch}`, atMost(Math.max(key, touch), 1));
  }
}

/** The matrix draws only as its piece blinks: five times the dark display, and five times that with four LEDs. */
const PAUSE_DRAWS = { lcd: 0, matrix: 5 + 5 * (1 + 4), modern: 0 };

export async function paused(lab: Lab): Promise<void> {
  console.log("Canvas calls in three seconds of pause");
  for (const view of VIEWS) {
    const page = await lab.begin(view, LAPTOP);
    // The matrix's piece starts above the display.
    for (let row = 0; row < 4; row++) await page.keyboard.press("ArrowDown");
    await waitFrames(page, 10);
    await page.keyboard.press("KeyP");
    await waitFrames(page, 2);
    const before = await page.evaluate(() => probe.draws);
    await waitFrames(page, 180);
    const draws = (await page.evaluate(() => probe.draws)) - before;
    report(view, `${draws}`, atMost(draws, PAUSE_DRAWS[view]));
    await page.close();
  }
}

export async function refreshRates(lab: Lab): Promise<void> {
  console.log(`Ticks in ${SECONDS} seconds of frames at ${RATES.join(", ")} Hz`);
  for (const view of VIEWS) {
    // With some deals, an untouched game on the matrix would be over by then.
    const page = await lab.begin(view, LAPTOP, 1);
    const ticks: number[] = [];
    for (const rate of RATES) {
      await page.evaluate(
        ([hertz = 0, seconds = 0]) => {
          probe.sendKey("KeyR", true);
          probe.sendKey("KeyR", false);
          for (let frame = 0; frame < hertz * seconds; frame++) probe.runFrame(1000 / hertz);
        },
        [rate, SECONDS],
      );
      ticks.push((await savedResult(page))?.ticks ?? 0);
    }
    const isMet = ticks.every((count) => Math.abs(count - 60 * SECONDS) <= 1);
    report(view, ticks.join(", "), { text: `${60 * SECONDS} ± 1`, isMet });
    await page.close();
  }
}
