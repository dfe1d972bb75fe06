import { Player } from "./support/player.ts";
import { listen, loudness } from "./support/sounds.ts";
import { expect, test } from "./support/test.ts";

test("sound starts with the first gesture, follows the volume, and stays muted across a reload", {
  tag: "@slow",
}, async ({ app, page }) => {
  const gain = (): Promise<number | undefined> => page.evaluate(() => heard.master?.gain.value);
  const states = (): Promise<string[]> => page.evaluate(() => heard.contexts.map(({ state }) => state));
  const tonesOf = async (play: () => Promise<void>): Promise<number> => {
    const before = await page.evaluate(() => heard.tones);
    await play();
    return (await page.evaluate(() => heard.tones)) - before;
  };
  await listen(page);
  await app.open("modern");
  expect(await states()).toEqual([]);
  const player = await Player.start(app, "modern");
  await expect.poll(states).toEqual(["running"]);
  for (const button of ["left", "cw", "hold", "drop"] as const) {
    expect(await tonesOf(() => player.tap(button)), button).toBe(1);
  }
  expect(await gain()).toBeCloseTo(0.36);

  // As a phone does for a call.
  await page.evaluate(() => heard.contexts[0]?.suspend());
  await player.tap("left");
  await expect.poll(states).toEqual(["running"]);

  await app.button("Mute").click();
  expect(await gain()).toBe(0);
  expect(await tonesOf(() => player.tap("drop"))).toBe(0);
  await app.reload();
  await expect(app.button("Mute")).toHaveAttribute("aria-pressed", "true");

  await app.menu("Settings", "General");
  expect(await gain()).toBe(0);
  await page.getByRole("slider", { name: "Volume" }).fill("50");
  await expect.poll(gain, "moving the volume unmutes").toBeCloseTo(0.25);
});

test("a tone reaches the speakers and ends in silence, and the next reuses its oscillator", { tag: "@slow" }, async ({
  app,
  page,
}) => {
  await listen(page);
  await app.open("modern");
  const player = await Player.start(app, "modern");
  await expect.poll(() => page.evaluate(() => heard.contexts[0]?.state)).toBe("running");
  for (let drop = 0; drop < 2; drop++) {
    await player.tap("drop");
    await expect.poll(() => loudness(page), { intervals: [20] }).toBeGreaterThan(0.05);
    await expect.poll(() => loudness(page)).toBe(0);
  }
  expect(await page.evaluate(() => heard.oscillators)).toBe(1);
});
