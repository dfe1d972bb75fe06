// The core on what a compiler really makes.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { viewOf } from "../../src/hardware/cortex-m/bus.ts";
import { createCore, FLASH } from "../../src/hardware/cortex-m/testing.ts";
import { buildImage, WORK } from "./build.ts";

const folder = mkdtempSync(join(tmpdir(), "bitfall-"));
afterAll(() => rmSync(folder, { recursive: true }));

/** What samples/work.c works out. */
function checksum(): number {
  let seed = 1;
  const random = (): number => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return seed;
  };
  const numbers = Int32Array.from({ length: 512 }, random).sort();
  const cells = Array.from({ length: 144 }, () => [random() >>> 20, random() % 1000]);
  let sum = 0;
  for (const [index, [a]] of cells.entries())
    for (let column = 0; column < 12; column++) sum += a * cells[12 * (index % 12) + column][1];
  const primesBelow4096 = 564;
  return (primesBelow4096 + sum + crc32(numbers)) | 0;
}

test.each(["-O0", "-Os", "-O3"])("a program built with %s gets the right answer", (optimisation) => {
  const core = createCore(buildImage("work", folder, optimisation));
  core.reset();
  core.runUntil(5e6);
  expect(core.bus.read(WORK.rounds, 4)).toBeGreaterThan(0);
  expect(core.bus.read(WORK.result, 4)).toBe(checksum());
});

test("blocks and single steps come to the same state, at the same cycle", () => {
  const flash = buildImage("work", folder);
  const [quick, careful] = [createCore(flash), createCore(flash)];
  for (const core of [quick, careful]) core.reset();
  for (let end = 997; end < 30_000; end += 997) {
    quick.runUntil(end);
    while (careful.cycles < quick.cycles) careful.step();
    const stateOf = (core) => [core.cycles, core.special.xpsr, ...core.state.subarray(0, 16)];
    expect(stateOf(quick)).toEqual(stateOf(careful));
  }
});

/** objdump's names for what is here named by its operation. */
const ALIASES = {
  fldmiax: "vldm",
  fstmiax: "vstm",
  lsl: "mov",
  lsr: "mov",
  asr: "mov",
  ror: "mov",
  rrx: "mov",
  neg: "rsb",
  adr: "add",
  push: "stmdb",
  pop: "ldm",
  vpush: "vstmdb",
  vpop: "vldm",
};

/** Without the width, the data type, the condition, the S and the ways that two assemblers differ. */
function stemOf(mnemonic: string): string {
  const bare = mnemonic
    .toLowerCase()
    .replace(/\..*/, "")
    .replace(/^(v?(?:ld|st)m)ia/, "$1");
  return (ALIASES[bare] ?? ALIASES[bare.replace(/s$/, "")] ?? bare).replace(/(?<=..)s$/, "");
}

test("every instruction in GCC's own library decodes as objdump names it", () => {
  const flags = ["-mcpu=cortex-m4", "-mthumb", "-mfpu=fpv4-sp-d16", "-mfloat-abi=hard", "-print-libgcc-file-name"];
  const library = execFileSync("arm-none-eabi-gcc", flags, { encoding: "utf8" }).trim();
  const listing = execFileSync("arm-none-eabi-objdump", ["-d", library], { encoding: "utf8", maxBuffer: 1e8 });
  const lines = new Map(
    [...listing.matchAll(/^ +\w+:\t([\da-f]{4})(?: ([\da-f]{4}))? *\t([a-z][\w.]*)/gm)].map(([, ...parts]) => [
      `${parts}`,
      parts,
    ]),
  );
  const flash = new Uint8Array(0x400);
  const core = createCore(flash);
  const differences = new Set();
  for (const [first, second = "0", theirs] of lines.values()) {
    viewOf(flash).setUint32(0, Number.parseInt(second + first, 16), true);
    const [ours] = core.decodeAt(FLASH).text.split(" ");
    // Inside an IT block, objdump adds the condition.
    const names = [theirs, theirs.replace(/(eq|ne|cs|cc|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)(?=\.|$)/, "")].map(stemOf);
    // The unwinder can also save other cores' coprocessors, and D16 to D31.
    const isForeign = /^(ldc|stc|ldf|stf|wldr|wstr)/.test(theirs) || /^ec[cd]0 0b20/.test(`${first} ${second}`);
    if (!names.includes(stemOf(ours)) && !isForeign) differences.add(`${first} ${second}: ${ours}, not ${theirs}`);
  }
  expect([[...differences].slice(0, 20), lines.size > 3000]).toEqual([[], true]);
});
