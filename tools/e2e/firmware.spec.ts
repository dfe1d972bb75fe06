import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { cliIn, DIST } from "./support/server.ts";
import { expect, test } from "./support/test.ts";

for (const [view, label, board, crystal] of [
  ["matrix", "QX-MCS51", "qx-mcs51", "11.0592"],
  ["workbench", "PRECHIN A2", "prechin-a2", "12"],
  ["lcd", "ALIENTEK Explorer STM32F407", "explorer-f407", "8"],
]) {
  test(`#/${view} gives the same ${board} image and source as the command`, { tag: "@slow" }, async ({ app, page }) => {
    const folder = test.info().outputPath("source");
    const command = (...args) =>
      `${execFileSync(process.execPath, [cliIn(DIST), "firmware", board, "--crystal", crystal, ...args], { stdio: "pipe" })}`;
    const take = async (name) => {
      const button = page.getByRole("group", { name: `${label}, ${crystal} MHz` }).getByRole("button", { name });
      const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
      return readFileSync(await download.path());
    };
    await app.open(view);
    await app.menu("Firmware");
    await expect(app.dialog).toContainText("not yet on a physical board");
    expect(`${await take("HEX file")}`).toBe(command("-o", "-"));

    command("--source", "-o", folder);
    const written = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);
    const zipped = Object.entries(unzipSync(await take("C source")));
    const unzipped = zipped.map(([path, bytes]) => [path.replace(/^bitfall-[^/]+\//, ""), strFromU8(bytes)]);
    expect(Object.fromEntries(unzipped)).toEqual(Object.fromEntries(written));
  });
}
