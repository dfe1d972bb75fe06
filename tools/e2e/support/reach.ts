import type { Page } from "@playwright/test";

/** The displays and controls that lie partly outside the window or under something else, and any overflow. */
export function outOfReach(page: Page, selector: string): Promise<string[]> {
  return page.locator(selector).evaluateAll((elements) => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    const faults = scrollWidth > innerWidth || scrollHeight > innerHeight ? ["the page overflows"] : [];
    const shown = elements.filter((element) => element.checkVisibility());
    for (const element of shown) {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const isInside = left > -0.5 && top > -0.5 && right < innerWidth + 0.5 && bottom < innerHeight + 0.5;
      const isOnTop = element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
      if (!isInside || !isOnTop) faults.push(element.ariaLabel ?? `${element.textContent}`);
    }
    return shown.length > 0 ? faults : ["nothing is shown"];
  });
}

/** What lies over any part of a board's displays. */
export function coverings(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const displays = [...document.querySelectorAll("main canvas")].map((canvas) => canvas.getBoundingClientRect());
    const covers = (box: DOMRect): boolean =>
      displays.some(
        ({ left, top, right, bottom }) => box.left < right && box.right > left && box.top < bottom && box.bottom > top,
      );
    return [...document.querySelectorAll(".prompt, .notices, .pad, .sheet, .card, .replay-bar, .top-bar")]
      .filter((element) => covers(element.getBoundingClientRect()))
      .map((element) => element.className);
  });
}
