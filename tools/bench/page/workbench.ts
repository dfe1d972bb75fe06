import { atMost, report } from "../report.ts";
import { LAPTOP, type Lab } from "./lab.ts";

const TABS = ["Display", "Code", "Memory", "Pins"];
const WARM_UP_MS = 2000;
const SPAN_MS = 10_000;

/** With no probe, whose frames would be most of the cost. */
export async function workbenchLoad(lab: Lab): Promise<void> {
  console.log("The workbench playing the firmware, of one core: the main thread, the page's whole process");
  const page = await lab.browser.newPage({ ...LAPTOP, serviceWorkers: "block" });
  await page.goto(`${lab.url}#/workbench`);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const secondsAfter = async (ms: number): Promise<number[]> => {
    await page.waitForTimeout(ms);
    const { metrics } = await session.send("Performance.getMetrics");
    return ["ThreadTime", "ProcessTime"].map(
      (wanted) => metrics.find(({ name }) => name === wanted)?.value ?? Number.NaN,
    );
  };
  for (const name of TABS) {
    await page.getByRole("radio", { name }).click();
    await page.keyboard.press("ArrowLeft");
    const before = await secondsAfter(WARM_UP_MS);
    const percents = (await secondsAfter(SPAN_MS)).map(
      (seconds, index) => (1e5 * (seconds - (before[index] ?? 0))) / SPAN_MS,
    );
    const figure = percents.map((percent) => `${percent.toFixed(1)}%`).join(", ");
    report(`with the ${name} tab open`, figure, atMost(percents[0] ?? Number.NaN, 10, "% on the main thread"));
  }
  await page.close();
}
