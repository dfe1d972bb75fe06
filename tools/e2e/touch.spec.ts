import { DROP_TICKS } from "./support/app.ts";
import { Fingers } from "./support/fingers.ts";
import { readLcdNumbers } from "./support/pictures.ts";
import { centreOf, Player } from "./support/player.ts";
import { expect, PHONE, PHONE_ON_ITS_SIDE, test } from "./support/test.ts";

for (const [way, phone] of Object.entries({ upright: PHONE, "on its side": PHONE_ON_ITS_SIDE })) {
  test.describe(`on a phone ${way}`, () => {
    test.use(phone);

    test("two thumbs play at once, and a finger that leaves a button lets it go", async ({ app, page }) => {
      await app.open("modern");
      await page.getByRole("region", { name: "Menu" }).getByRole("button", { name: "Start" }).tap();
      const fingers = await Fingers.on(app);
      const player = new Player(app, "modern", { hand: fingers });

      await fingers.down("left");
      await player.wait(4, "left");
      await fingers.down("cw");
      await player.wait(2, "left", "cw");
      await expect(page.locator("[data-down]")).toHaveCount(2);
      await fingers.up("cw");
      await player.wait(8, "left");
      await player.check("a turn does not stop the held shift");

      await fingers.slide("left", "right");
      await player.wait(13, "right");
      await player.check("a thumb rolls from left to right");
      await fingers.slide("left", await centreOf(page.locator("main canvas")));
      await player.wait(20);
      await player.check("a finger off its button holds nothing");
      await fingers.slide("left", "drop");
      await fingers.up("left");
      await player.wait(2);
      await player.check("a finger that strays onto Drop drops nothing");

      await fingers.down("left");
      await player.wait(1, "left");
      await fingers.cancel();
      await player.wait(20);
      await player.check("a touch that the system takes is let go");

      // Each of these is over between two ticks.
      await player.tap("hold", "half", "ccw", "down", "drop", "drop", "right", "right");
      await player.settle("each tap acts once");
      const view = await page.evaluate(() => [visualViewport?.scale, scrollX, scrollY, `${getSelection()}`]);
      expect(view, "fast taps neither zoom, scroll nor select").toEqual([1, 0, 0, ""]);
    });
  });
}

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the touch buttons play both boards, and a turn of the phone loses nothing", { tag: "@slow" }, async ({
    app,
    page,
  }) => {
    await app.open("matrix");
    const fingers = await Fingers.on(app);
    for (const view of ["matrix", "lcd"] as const) {
      await app.goTo(view);
      await expect(app.prompt).toHaveText("Tap any button to play");
      await fingers.down("drop");
      await fingers.up("drop");
      const player = new Player(app, view, { hand: fingers });
      await player.wait(DROP_TICKS);
      await player.clearRow();
      await player.settle(view);

      const { viewport } = view === "matrix" ? PHONE_ON_ITS_SIDE : PHONE;
      await page.setViewportSize(viewport);
      await expect(page.locator(".layout")).toHaveAttribute(
        "data-layout",
        view === "matrix" ? "landscape" : "portrait",
      );
      await player.check("the picture is there before the next tick");
      await player.tap("left", "drop");
      await player.settle();
    }
    expect((await readLcdNumbers(page)).score).toBe("40");

    await app.button("Pause").tap();
    await app.button("Use the remote").tap();
    await app.button("Remote PLAY").tap();
    await app.ticks(7);
    await expect(app.heading("Paused")).toBeHidden();
  });

  test("no gesture on the buttons or the display zooms or scrolls the page", async ({ app, page, context }) => {
    await app.open("modern");
    await app.press("Enter");
    const devTools = await context.newCDPSession(page);
    const pinch = async (selector: string): Promise<number | undefined> => {
      const { x, y } = await centreOf(page.locator(selector).first());
      for (const [type, gap] of [
        ["touchStart", 8],
        ["touchMove", 30],
        ["touchMove", 60],
        ["touchMove", 90],
      ] as const) {
        const touchPoints = [-1, 1].map((side, id) => ({ id, x: x + side * gap, y }));
        await devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
      await devTools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      // The page learns of a zoom with the next frame that it draws.
      await devTools.send("Page.captureScreenshot", { format: "jpeg", quality: 0 });
      return page.evaluate(() => visualViewport?.scale);
    };
    for (const selector of ["main canvas", ".pad-drop", ".pad-moves"]) expect(await pinch(selector), selector).toBe(1);
    await app.menu("Records");
    await app.dialog.getByText("No games here yet.").waitFor();
    expect(await pinch("dialog .hint"), "text can still be enlarged").toBeGreaterThan(1);
  });
});
