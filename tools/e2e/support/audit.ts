import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

/** Expects axe to find no serious fault on the page as it stands. */
export async function audit(page: Page, where: string): Promise<void> {
  // Sending axe takes longer than running it, so a page that has it gets an empty statement instead.
  const axeSource = (await page.evaluate(() => "axe" in globalThis)) ? ";" : undefined;
  // The page has no frames, and the legacy mode spares a second tab.
  const { violations } = await new AxeBuilder({ page, axeSource })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  const faults = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
  expect.soft(faults, where).toEqual([]);
}
