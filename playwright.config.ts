import { defineConfig } from "@playwright/test";
import { chromium } from "./tools/prerequisites.js";

// biome-ignore format: two lists
const DISABLED_FEATURES = [
  // Each window would load these two pages for an address bar that nobody sees: half a second of CPU a test.
  "WebUIOmniboxPopup", "WebUIOmniboxAimPopup",
  // Chromium heeds only the last --disable-features, so Playwright's own list is repeated here.
  "AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades", "LensOverlay", "MediaRouter",
  "msEdgeUpdateLaunchServicesPreferredVersion", "msForceBrowserSignIn", "NetworkTimeServiceQuerying",
  "OptimizationHints", "PaintHolding", "PreconnectToSearch", "SuppressFullscreenFromUnfocusedView",
  "TcpPortRandomizationWin", "ThirdPartyStoragePartitioning",
];

export default defineConfig({
  testDir: "tools/e2e",
  projects: [
    { name: "quick", testIgnore: "*.slow.spec.ts" },
    { name: "slow", testMatch: "*.slow.spec.ts" },
  ],
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  // Generous, for a busy machine. No test waits for any of this to pass.
  timeout: 120_000,
  expect: { timeout: 10_000 },
  reporter: "dot",
  use: {
    launchOptions: {
      executablePath: chromium.find(),
      args: ["--disable-gpu", `--disable-features=${DISABLED_FEATURES}`],
    },
    actionTimeout: 20_000,
    viewport: { width: 1366, height: 650 },
    locale: "en-GB",
    // The offline tests allow it. Elsewhere its download would only slow each page.
    serviceWorkers: "block",
  },
});
