import type { Locator } from "@playwright/test";
import { readMatrix } from "./support/pictures.ts";
import { Player, remote } from "./support/player.ts";
import { savedGame } from "./support/stored.ts";
import { expect, PHONE, test } from "./support/test.ts";
import { Twin } from "./support/twin.ts";

/** As the panels print a value: in binary, then in hex. */
function printed(value: number, bits: number): string {
  const hex = value.toString(16).toUpperCase();
  return value.toString(2).padStart(bits, "0") + hex.padStart(bits / 4, "0");
}

function maskLines(mask: number): string[] {
  return [12, 8, 4, 0].map((shift) => printed((mask >> shift) & 0xf, 4));
}

async function expectMask(sheet: Locator, name: string, mask: number): Promise<void> {
  await expect(sheet.locator(".mask .bits")).toHaveText(maskLines(mask));
  await expect(sheet.locator(".mask figcaption")).toHaveText(`${name} = 0x${printed(mask, 16).slice(16)}`);
}

test("the LCD's panel shows the mask, the rows with their walls, the refusing AND and the NEC frame", {
  tag: "@slow",
}, async ({ app, page }) => {
  const sheet = page.getByRole("region", { name: "How it works" });
  await app.open("lcd");
  await app.menu("How it works");
  await expect(sheet.getByText("None yet. Push a piece against a wall.")).toBeVisible();
  await expect(sheet.getByText("None yet. Press a key on the remote.")).toBeVisible();
  await expect(sheet.locator(".lcd-rows .bits").last(), "the title's stack").toHaveText(printed(0xffdf, 16));
  await expect(sheet.locator(".marked")).toHaveCount(0);
  const player = await Player.start(app, "lcd");
  await player.wait(1);
  await expectMask(sheet, "J", 0x2260);
  await player.tap("ccw");
  await expectMask(sheet, "J1", 0x0e20);
  await player.tap("cw");

  // The J's foot meets the left wall, which is bit 15.
  await player.hold("left", 45);
  await expect(sheet.locator(".lcd-sum")).toContainText("A shift, 0x2260");
  await expect(sheet.locator(".lcd-sum .bits")).toHaveText([0xc000, 0x8001, 0x8000].map((row) => printed(row, 16)));
  await player.tap("drop");
  const rows = [...new Array(18).fill(0x8001), 0xa001, 0xa001, 0xe001];
  await expect(sheet.locator(".lcd-rows .bits")).toHaveText(rows.map((row) => printed(row, 16)));
  await expect(sheet.locator(".lcd-rows .marked")).toHaveCount(4);

  const hand = remote(app);
  await hand.down("right");
  await app.ticks(24);
  await hand.up("right");
  await app.ticks(7);
  const waveform = sheet.getByRole("img", { name: "NEC: 00 FF 43 BC" });
  await expect(waveform.locator(".bit")).toHaveText([...("00000000" + "11111111" + "11000010" + "00111101")]);
  await expect(sheet).toContainText("RIGHT. Repeat codes since: 3.");
  const edges = [...`${await waveform.locator("path").getAttribute("d")}`.matchAll(/H([\d.]+)V/g)].map(([, x]) =>
    Number(x),
  );
  const [start = 0, leader = 0] = edges;
  const millis = edges.slice(1, 5).map((x, index) => (9 * (x - (edges[index] ?? 0))) / (leader - start));
  expect(millis).toEqual([9, 4.5, 0.56, 0.56].map((length) => expect.closeTo(length, 1)));

  await app.press("KeyR");
  await app.ticks(1);
  await expect(sheet.locator(".lcd-sum"), "a new game has refused nothing").toHaveCount(0);
  await app.menu("How it works");
  await app.menu("How it works");
  await expect(app.prompt).toHaveText("Paused");
});

test("the matrix's panel holds the game, and steps the scan bit by bit and row by row", { tag: "@slow" }, async ({
  app,
  page,
}) => {
  const sheet = page.getByRole("region", { name: "How it works" });
  const twin = new Twin("matrix", { start: { well: ["#.......", "###..#.#"], pieces: ["L2"] } });
  await app.open("matrix", savedGame(twin.replay));
  await app.press("KeyP");
  await app.menu("How it works");
  await expect(sheet).toContainText("Only one row is ever lit.");
  await expectMask(sheet, "L2", 0x0622);
  const rows = [...new Array(10).fill(0), 0x80, 0xe5];
  await expect(sheet.locator(".labelled .bits")).toHaveText(rows.map((row) => printed(row, 8)));

  await app.button("One step").click();
  await app.ticks(2);
  await expect(sheet.locator(".scan-step")).toHaveText("Row 0: bit 1 of 16 shifts in");
  // The lowest bit of E5 goes first, inverted, since 0 lights a column.
  await expect(sheet).toContainText("P3.4 DATA 0");
  const step = async (count: number): Promise<void> => {
    await app.button("One step").focus();
    await app.press(...new Array(count).fill("Enter"));
    await app.ticks(2);
  };
  await step(1);
  await expect(sheet).toContainText("P3.4 DATA 1");

  const dark = new Array(8).fill("........");
  await step(15);
  await expect(sheet.locator(".scan-step")).toHaveText("Row 0: latched, and lit");
  await expect(sheet.locator(".register .bits")).toHaveText(["10000000", "10000000", "00011010", "00011010"]);
  expect(await readMatrix(page)).toEqual(dark.with(7, "###..#.#"));
  await step(16);
  await expect(sheet.locator(".register .bits")).toHaveText(["01000000", "10000000", "01111111", "00011010"]);
  expect(await readMatrix(page), "the old row stays lit until the latch").toEqual(dark.with(7, "###..#.#"));
  await step(1);
  expect(await readMatrix(page)).toEqual(dark.with(6, "#......."));

  await sheet.getByRole("slider", { name: "Speed" }).press("End");
  await app.ticks(200);
  const player = new Player(app, "matrix", { twin });
  await player.check("at the real speed the rows blend, and the game has waited");
  await app.press("KeyP");
  await player.wait(70);
  await expect(sheet).toContainText("The scan is at full speed");
  await player.check();
  await player.topOut();
  await expect(app.prompt).toHaveText("Game over: 0");
  await app.ticks(31);
  expect(new Set(await readMatrix(page)), "the end is shown at full speed").toEqual(new Set(["########"]));
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a panel takes the buttons' place, so the game waits for it", async ({ app, page }) => {
    await app.open("lcd");
    await app.button("Play").tap();
    await app.menu("How it works");
    await expect(page.locator(".mask figcaption")).toHaveText("J = 0x2260");
    await expect(app.button("Hard drop")).toBeHidden();
    await expect(page.getByText("Press a key on the remote"), "there is none").toBeHidden();
    await page.getByRole("region", { name: "How it works" }).getByRole("button", { name: "Close" }).tap();
    await expect(app.prompt).toHaveText("Paused");
    await expect(app.button("Hard drop")).toBeVisible();
  });
});
