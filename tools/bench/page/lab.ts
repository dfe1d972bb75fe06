import { spawn } from "node:child_process";
import { once } from "node:events";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "@playwright/test";
import { provide, chromium as tool } from "../../prerequisites.js";
import { installProbe } from "./probe.ts";

export const VIEWS = ["lcd", "matrix", "modern"] as const;
export type View = (typeof VIEWS)[number];

export const LAPTOP = { viewport: { width: 1366, height: 650 } };
export const PHONE = { viewport: { width: 390, height: 660 }, isMobile: true, hasTouch: true, deviceScaleFactor: 2 };

/** Chromium, and the built page served on loopback. */
export interface Lab {
  readonly browser: Browser;
  readonly url: string;
  /** A fresh profile with the probe in it. With a seed, every game is dealt from that. */
  newPage(device: BrowserContextOptions, seed?: number): Promise<Page>;
  /** A view with its game just begun. */
  begin(view: View, device: BrowserContextOptions, seed?: number): Promise<Page>;
  close(): Promise<void>;
}

export async function openLab(): Promise<Lab> {
  if (provide([tool]).length > 0) throw new Error(`The page's benchmark needs Chromium: ${tool.elsewhere}`);
  const server = spawn(process.execPath, ["dist/cli/bitfall.cjs", "serve", "--port", "0"]);
  process.on("exit", () => server.kill());
  const url = /http\S+/.exec(`${await once(server.stdout, "data")}`)?.[0] ?? "";
  const browser = await chromium.launch({ executablePath: tool.find() });

  const newPage: Lab["newPage"] = async (device, seed) => {
    const page = await browser.newPage({ ...device, serviceWorkers: "block" });
    // tsx names functions through a helper, which does not travel to the page with them.
    await page.addInitScript("globalThis.__name = (named) => named");
    await page.addInitScript(installProbe, seed);
    return page;
  };
  return {
    browser,
    url,
    newPage,
    begin: async (view, device, seed) => {
      const page = await newPage(device, seed);
      await page.goto(`${url}#/${view}`);
      await page.waitForSelector("canvas");
      await page.keyboard.press("Enter");
      return page;
    },
    close: async () => {
      await browser.close();
      server.kill();
    },
  };
}
