import { readMatrix } from "./support/pictures.ts";
import { Player } from "./support/player.ts";
import { savedTicks } from "./support/stored.ts";
import { expect, test, VIEWS } from "./support/test.ts";

declare global {
  var draws: number;
}

/** Counts every mark made on a canvas and every change to the document. */
function countDraws(): void {
  globalThis.draws = 0;
  const context = CanvasRenderingContext2D.prototype;
  for (const name of ["clearRect", "fillRect", "drawImage", "putImageData", "fill", "stroke", "fillText"] as const) {
    context[name] = new Proxy(context[name], {
      apply(real, self, args) {
        draws++;
        return Reflect.apply(real, self, args);
      },
    }) as never;
  }
  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(() => draws++).observe(document, everything);
}

test("every view keeps one speed at any frame rate, never lurches, and rests while paused", { tag: "@slow" }, async ({
  app,
  page,
}) => {
  const takeDraws = (): Promise<number> =>
    page.evaluate(() => {
      const count = draws;
      draws = 0;
      return count;
    });
  await page.addInitScript(countDraws);
  await app.open("lcd");
  for (const view of VIEWS) {
    await app.goTo(view);
    const player = await Player.start(app, view);
    const expectTicks = async (ticks: number, message: string): Promise<void> => {
      player.twin.run(ticks);
      await app.loseFocus();
      expect(savedTicks(await app.stored(), view), `${view}: ${message}`).toEqual([player.twin.game.ticks]);
      await app.press("KeyP");
    };
    for (const hertz of [30, 60, 120, 144, 240]) {
      await app.frames(hertz, 1000 / hertz);
      await expectTicks(60, `a second at ${hertz} Hz`);
    }
    await app.frames(1, 5000);
    await expectTicks(1, "a stall");
    await player.check(view);

    await takeDraws();
    await player.tap("drop");
    expect(await takeDraws()).toBeGreaterThan(0);
    // In the middle of the drop's effects.
    await app.press("KeyP");
    await app.ticks(1);
    await takeDraws();
    await app.ticks(100);
    // The matrix goes on, to blink its piece, but this one is still above the display.
    expect(await takeDraws()).toBe(0);
    expect(await page.evaluate(() => rig.waitingFrames())).toBe(view === "matrix" ? 1 : 0);
    if (view === "matrix") {
      await app.press("KeyP");
      await player.hold("down", 6);
      await app.press("KeyP");
      await app.ticks(110);
      expect(
        (await readMatrix(page)).slice(0, 3).join(""),
        "the piece is dark, and the game has not slept",
      ).not.toContain("#");
    }

    await app.press("KeyP");
    await player.settle("no time passed in the pause");
  }
});
