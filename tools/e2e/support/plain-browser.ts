// For what Playwright cannot do: it keeps every tab visible, and does not drive Debian's Firefox. Puppeteer does both.
import { test as base, expect } from "@playwright/test";
import { launch, type Page } from "puppeteer-core";
import { firefox } from "../../prerequisites.js";
import { type Server, serve } from "./server.ts";

export { expect };

/** `tab` is the page as it ships, on the real clock. A test fails on an error in it. */
export const test = base.extend<{ tab: Page; server: Server }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  server: async ({}, use) => {
    const server = await serve();
    await use(server);
    await server.stop();
  },

  tab: async ({ browserName, launchOptions: { executablePath, args = [] }, locale, viewport }, use) => {
    const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
    const browser = await launch({
      defaultViewport: viewport,
      ...(browserName === "firefox"
        ? { browser: "firefox", executablePath: firefox.find(), extraPrefsFirefox: { "intl.accept_languages": locale } }
        : { executablePath, args: [...args, ...asRoot, `--accept-lang=${locale}`] }),
    });
    const faults: string[] = [];
    try {
      await use((await browser.newPage()).on("pageerror", (error) => faults.push(`${error}`)));
    } finally {
      await browser.close();
    }
    expect(faults).toEqual([]);
  },
});

/** All the text that the view shows. */
export function textOf(tab: Page): Promise<string> {
  // biome-ignore lint/performance/useDomNodeTextContent: text that is hidden must not count
  return tab.evaluate(() => document.querySelector("main")?.innerText ?? "");
}

/** One of the modern view's live figures, even while a menu covers it. */
export function figureOf(tab: Page, name: "score" | "time"): Promise<string> {
  return tab.evaluate((selector) => document.querySelector(selector)?.textContent ?? "", `[data-stat=${name}] dd`);
}

/** From the modern view's menu. */
export async function startAndDrop(tab: Page): Promise<void> {
  await tab.locator("::-p-xpath(//main//button[starts-with(., 'Start')])").click();
  await expect.poll(() => figureOf(tab, "time")).toMatch(/[1-9]/);
  await tab.keyboard.press(" ");
  await expect.poll(() => figureOf(tab, "score")).toMatch(/^[1-9]/);
}
