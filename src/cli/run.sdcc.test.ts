// `bitfall run` on C programs, built by SDCC as a student would build them.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect, test } from "vitest";
import { bitfall } from "./testing.ts";

const folder = mkdtempSync(join(tmpdir(), "bitfall-"));
afterAll(() => rmSync(folder, { recursive: true }));

function build(name: string, ...flags: string[]): void {
  const source = fileURLToPath(new URL(`samples/${name}.c`, import.meta.url));
  execFileSync("sdcc", [...flags, source], { cwd: folder, stdio: "pipe" });
}

async function run(name: string, ...options: string[]): Promise<string> {
  const { status, stdout, stderr } = await bitfall(["run", `${name}.ihx`, ...options], { cwd: folder });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout;
}

const QX = ["-DRS=P3_5", "-DRW=P3_6", "-DE=P3_4"];
const PRECHIN = ["-DRS=P2_6", "-DRW=P2_5", "-DE=P2_7"];

test.each([
  ["qx-mcs51", 8, QX],
  ["qx-mcs51", 4, QX],
  ["prechin-a2", 8, PRECHIN],
  ["prechin-a2", 4, PRECHIN],
])("the LCD1602 works on %s with %i data bits", async (board, bits, pins) => {
  build("lcd1602", `-DBITS=${bits}`, ...pins);
  const { displays } = JSON.parse(await run("lcd1602", "--board", board, "--with", "lcd1602", "--ms", "30", "--json"));
  expect(displays).toMatchObject([{ part: "lcd1602", lines: ["  Score 42①     ", "  Read back: 4  "] }]);
  const bell = displays[0].picture.slice(0, 8).map((row) => row.slice(50, 55));
  expect(bell).toEqual(["..#..", ".###.", ".###.", ".###.", "#####", ".....", "..#..", "....."]);
});

test("the plain output has the LCD's lines and its custom characters, and no advice about its traffic", async () => {
  build("lcd1602", "-DBITS=8", ...QX);
  const output = await run("lcd1602", "--with", "LCD1602", "--with", "lcd1602");
  expect(output.slice(output.indexOf("lcd1602")).split("\n")).toEqual([
    "lcd1602 [  Score 42①     ]",
    "        [  Read back: 4  ]",
    "        ① ..#..",
    ...[".###.", ".###.", ".###.", "#####", ".....", "..#..", "....."].map((row) => `          ${row}`),
    "",
  ]);
  expect(JSON.parse(await run("lcd1602", "--json")).displays).toEqual([]);
});
