// Exception entry, nesting and return, against QEMU's STM32F405.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { createCore } from "../../src/hardware/cortex-m/testing.ts";
import { buildImage } from "./build.ts";

const folder = mkdtempSync(join(tmpdir(), "bitfall-"));
afterAll(() => rmSync(folder, { recursive: true }));

const [USART1, DR] = [0x4001_1000, 4];
const QEMU = [
  "-machine",
  "netduinoplus2",
  "-display",
  "none",
  "-monitor",
  "none",
  "-nic",
  "none",
  "-serial",
  "stdio",
  "-no-reboot",
];

test.each([
  ["in blocks", (core) => core.runUntil(1e7)],
  ["a few cycles at a time", (core) => core.runUntil(core.cycles + 7)],
  ["in single steps", (core) => core.step()],
])("a program that takes every kind of exception prints the same when it is run %s", (_, advance) => {
  const core = createCore(buildImage("exceptions", folder, "-O1"));
  const theirs = execFileSync("qemu-system-arm", [...QEMU, "-kernel", "exceptions.bin"], {
    cwd: folder,
    encoding: "utf8",
    timeout: 30_000,
    stdio: "pipe",
  });
  let ours = "";
  const write = (offset: number, _size: number, byte: number): void => {
    if (offset === DR) ours += String.fromCharCode(byte);
  };
  core.bus.map(USART1, 0x400, { read: () => 0, write });
  core.reset();
  let stop: unknown;
  while (!stop && core.cycles < 1e7) stop = advance(core);
  expect(ours.split("\n")).toEqual(theirs.split("\n"));
  expect([stop, ours.match(/enter/g).length > 40, ours]).toEqual([
    "reset-request",
    true,
    expect.stringMatching(/^end /m),
  ]);
});
