import { spawnSync } from "node:child_process";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import MemoryMap from "nrf-intel-hex";
import { expect } from "vitest";
import { assemble, TestChip } from "./testing.ts";

export function setMemory(space: "iram" | "xram", bytes: Uint8Array): string {
  return `set memory ${space} 0 ${bytes.join(" ")}`;
}

/** Runs commands in ucsim, on a program, and returns all that it printed. */
export function ucsim(image: Uint8Array, commands: readonly string[]): string {
  const folder = mkdtempSync(join(tmpdir(), "bitfall-ucsim-"));
  writeFileSync(join(folder, "program.hex"), new MemoryMap([[0, image]]).asHexString());
  // From a pipe, ucsim takes the next command as a request to stop the one that is running.
  writeFileSync(join(folder, "commands"), ["set error stack off", ...commands, "quit", ""].join("\n"));
  const input = openSync(join(folder, "commands"), "r");
  // It writes a character at a time, which a file takes far faster than a pipe.
  const output = openSync(join(folder, "output"), "w");
  try {
    const { error } = spawnSync("s51", ["-t", "C52", "-b", "program.hex"], {
      cwd: folder,
      stdio: [input, output, output],
      timeout: 30_000,
    });
    if (error) throw error;
    return readFileSync(join(folder, "output"), "latin1").replaceAll("\r", "");
  } finally {
    closeSync(input);
    closeSync(output);
    rmSync(folder, { recursive: true });
  }
}

/** The bytes from each `dump /i` in ucsim's output. */
export function dumpsIn(output: string): number[][] {
  return [...output.matchAll(/(?:^:\w+\n)+?:00000001FF/gm)].map(([records]) =>
    [...MemoryMap.fromHex(records).values()].flatMap((bytes) => [...bytes]),
  );
}

const LOG = 0x40;

/** `log` appends A to a list, through R0. `wait` takes about 500 cycles for each of R7. */
export function program(body: string, handlers = ""): string {
  return `
    LJMP start
    ${handlers}
    ORG 0x200
    start: MOV R0,#${LOG}
    ${body}
    end: SJMP end
    log: MOV @R0,A | INC R0 | RET
    wait: MOV R6,#251 | DJNZ R6,$ | DJNZ R7,wait | RET`;
}

function logIn(ram: ArrayLike<number>): number[] {
  return Array.from(ram).slice(LOG, ram[0]);
}

/** What a program logs here, and in ucsim. */
export function runBoth(source: string): { ours: number[]; theirs: number[] } {
  const { image, labels } = assemble(source);
  const chip = new TestChip(source);
  chip.runTo("end");
  const commands = [setMemory("iram", new Uint8Array(256)), `break ${labels.get("end")}`, "step 200000"];
  const [ram = []] = dumpsIn(ucsim(image, [...commands, "dump /i iram 0 255"]));
  return { ours: logIn(chip.chip.ram), theirs: logIn(ram) };
}

export function expectSame(source: string): number[] {
  const { ours, theirs } = runBoth(source);
  expect(ours).not.toEqual([]);
  expect(ours).toEqual(theirs);
  return ours;
}

export const log = (...places: string[]): string => places.map((place) => `MOV A,${place} | LCALL log`).join(" | ");
export const wait = (count: number): string => `MOV R7,#${count} | LCALL wait`;
export const pulses = (pin: string, count: number): string =>
  `MOV R7,#${count} | pulse${count}: CLR ${pin} | NOP | NOP | SETB ${pin} | NOP | DJNZ R7,pulse${count}`;
