import { test as base, expect } from "@playwright/test";
import { App } from "./app.ts";
import { installRig } from "./rig.ts";
import { type Server, serve } from "./server.ts";
import { SEED } from "./twin.ts";

export { expect };

export const VIEWS = ["lcd", "matrix", "modern"] as const;

export const LAPTOP = { viewport: { width: 1366, height: 650 } };
export const PHONE = { viewport: { width: 390, height: 660 }, isMobile: true, hasTouch: true };
export const PHONE_ON_ITS_SIDE = { ...PHONE, viewport: { width: 660, height: 390 } };

interface Fixtures {
  /** Whether the page gets the browser's frames, rather than only those that the test shows it. */
  realClock: boolean;
  app: App;
  /** Opens another tab of the same browser. */
  newTab(): Promise<App>;
}

/** Every test fails on an error in the page, and on a request to anywhere but where the page came from. */
export const test = base.extend<Fixtures, { server: Server }>({
  realClock: [false, { option: true }],

  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await serve();
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],

  context: async ({ context, realClock }, use) => {
    const faults: string[] = [];
    let home: string | undefined;
    context.on("weberror", (fault) => faults.push(`${fault.error().stack}`));
    context.on("request", (request) => {
      const { host, protocol } = new URL(request.url());
      if (protocol === "data:" || protocol === "blob:") return;
      home ??= host;
      if (host !== home) faults.push(`A request to another host: ${request.url()}`);
    });
    await context.addInitScript(installRig, { seed: SEED, ownsFrames: !realClock });
    await use(context);
    expect(faults).toEqual([]);
  },

  app: ({ page, server }, use) => use(new App(page, server.url)),
  newTab: ({ context, server }, use) => use(async () => new App(await context.newPage(), server.url)),
});
