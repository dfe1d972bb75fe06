import type { App } from "./support/app.ts";
import { readDigits, readMatrix, spell } from "./support/pictures.ts";
import { boardKeys, keyboard, Player } from "./support/player.ts";
import { listen } from "./support/sounds.ts";
import { savedRecords } from "./support/stored.ts";
import { expect, test } from "./support/test.ts";

/** The digits that are wholly on the matrix just now. */
async function readScroll({ page }: App): Promise<string> {
  const rows = (await readMatrix(page)).slice(1);
  const dotsAt = (x: number): number => rows.reduce((dots, row, y) => dots | (+(row[x] === "#") << y), 0);
  return spell(Array.from({ length: 8 }, (_, x) => dotsAt(x)));
}

test("the keyboard plays to a cleared row, with the buzzer, and to game over", async ({ app, page }) => {
  const buzzerGain = (): Promise<number> => page.evaluate(() => heard.buzzerGain);
  await listen(page);
  await app.open("matrix");
  expect(await readDigits(page)).toBe("0");
  await app.press("ArrowRight");
  const player = new Player(app, "matrix", { hand: keyboard(app, { cw: "ArrowUp" }) });
  await player.hold("down", 10);
  expect((await readMatrix(page)).slice(0, 5)).toEqual(["........", "....#...", "....#...", "...##...", "........"]);
  await player.tap("left");
  expect((await readMatrix(page))[3], "the left key moves the piece left").toBe("..##....");
  await player.tap("right");
  expect(await buzzerGain()).toBe(0);

  await player.clearRow();
  expect(await buzzerGain()).toBeGreaterThan(0);
  expect((await readMatrix(page))[7], "the row flashes").toBe("########");
  await player.wait(3);
  expect((await readMatrix(page))[7]).toBe("........");
  await player.wait(player.twin.flashTicks);
  expect(await buzzerGain()).toBe(0);
  await player.check();
  expect(await readDigits(page)).toBe("1");

  await app.press("Escape");
  await app.ticks(90);
  await expect(app.prompt).toHaveText("Paused");
  await player.check("the picture stands");
  await app.press("Escape");

  await player.topOut();
  await expect(app.prompt).toHaveText("Game over: 1");
  await app.ticks(31);
  expect(new Set(await readMatrix(page)), "the animation fills the well").toEqual(new Set(["########"]));
  await app.ticks(33);
  expect(await readScroll(app)).toBe("1");

  await app.reload();
  await expect(app.prompt).toHaveText("Press any key to play");
  expect(await readDigits(page)).toBe("1");
});

test("the title scrolls the best score, and the board's own keys play to game over", { tag: "@slow" }, async ({
  app,
  page,
}) => {
  await app.open("matrix", savedRecords("matrix", [7, 2586]));
  expect(await readDigits(page)).toBe("2586");
  let scrolled = "";
  for (let digit = 0; digit < 4; digit++) {
    scrolled += await readScroll(app);
    await app.ticks(42);
  }
  expect(scrolled).toBe("2586");

  const hand = boardKeys(app, "matrix");
  await hand.down("cw");
  await hand.up("cw");
  const player = new Player(app, "matrix", { hand });
  await player.wait(4);
  await player.clearRow();
  await player.wait(player.twin.flashTicks);
  await player.check();
  expect(await readDigits(page)).toBe("1");

  await player.hold("down", 8);
  await player.hold("left", 50);
  await player.check("a held key repeats, and stalls neither gravity nor the display");
  await player.topOut();
  await expect(app.prompt).toHaveText("Game over: 1");

  await app.ticks(60);
  await page.getByRole("img", { name: "8 × 8 LED matrix" }).click();
  await app.ticks(1);
  expect(await readDigits(page), "a click on the display starts a new game").toBe("0");
});

test("any key that types starts a board's game, but not the browser's own keys", { tag: "@slow" }, async ({ app }) => {
  await app.open("matrix");
  await app.press("Control+KeyB", "Alt+KeyQ", "F7");
  await expect(app.prompt).toHaveText("Press any key to play");
  for (const code of ["Comma", "Slash", "BracketLeft", "Minus", "Backspace", "Digit4", "Numpad2"]) {
    await app.press(code);
    await expect(app.prompt, code).toHaveText("Keys");
    await app.drop(6);
    await app.ticks(70);
    await expect(app.prompt).toHaveText("Game over: 0");
  }
});
