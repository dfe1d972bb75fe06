import { expect, test } from "vitest";
import { SFR } from "./sfr.ts";
import { TestChip } from "./testing.ts";

const repeat = (instruction: string, count: number): string => Array(count).fill(instruction).join(" | ");

function program(body: string, vector: number, handler = "RETI"): TestChip {
  return new TestChip(`LJMP start | ORG ${vector} | handler: ${handler} | ORG 0x40 | start: ${body} | end: SJMP end`);
}

/** From a fall of INT0, just before `code`, to the handler's first instruction. The pin is sampled in the first cycle. */
function cyclesFromSample(code: string): number {
  const rig = program(`SETB IT0 | MOV IE,#0x81 | NOP | edge: ${code}`, 0x03);
  const edge = rig.runTo("edge");
  rig.ports[3].hold(2, false);
  return rig.runTo("handler") - (edge + 1);
}

// The manual: "always more than 3 cycles and less than 9".
test.each([
  ["among one-cycle instructions", repeat("NOP", 4), 3],
  ["into a MUL", "NOP | MUL AB", 6],
  ["into a write to IE, and then a MUL", "NOP | MOV IE,#0x81 | MUL AB", 8],
])("the response to a pin %s takes the manual's time", (_, code, cycles) => {
  expect(cyclesFromSample(code)).toBe(cycles);
});

test.each([
  ["timer 0", "MOV TMOD,#1 | MOV TH0,#0xFF | MOV TL0,#0xFB | MOV IE,#0x82 | SETB TR0", 0x0b, SFR.TL0, 3],
  [
    "timer 2, which is polled a cycle sooner,",
    "MOV TH2,#0xFF | MOV TL2,#0xFB | MOV IE,#0xA0 | SETB TR2",
    0x2b,
    SFR.TL2,
    2,
  ],
])("%s has counted its latency when its handler starts", (_, setUp, vector, counter, latency) => {
  const rig = program(`${setUp} | ${repeat("NOP", 12)}`, vector);
  rig.runTo("handler");
  expect(rig.chip.peek(counter)).toBe(latency);
});

test("a level that stays low lets one instruction run after each RETI", () => {
  const rig = program(`MOV IE,#0x81 | ${repeat("INC A", 9)}`, 0x03);
  rig.ports[3].hold(2, false);
  const counts = [1, 2, 3].map(() => {
    rig.runTo("handler");
    return rig.chip.cpu.a;
  });
  expect(counts).toEqual([1, 2, 3]);
});

test("an edge is remembered while interrupts are off, and a level is not", () => {
  const calls = ["SETB IT0", "CLR IT0"].map((mode) => {
    const rig = program(
      `${mode} | CLR P3.2 | NOP | SETB P3.2 | MOV IE,#0x81 | ${repeat("NOP", 4)}`,
      0x03,
      "INC A | RETI",
    );
    rig.runTo("end");
    return rig.chip.cpu.a;
  });
  expect(calls).toEqual([1, 0]);
});

test("a handler that ends in RET is never called again", () => {
  const rig = program("MOV TMOD,#2 | MOV IE,#0x82 | SETB TR0", 0x0b, "INC A | RET");
  rig.chip.runUntil(5000);
  expect(rig.chip.cpu.a).toBe(1);
});

test("IPH gives four levels, each of which interrupts the one below", () => {
  const nest = (flag: string): string => `SETB ${flag} | NOP | NOP | NOP | RETI`;
  const rig = new TestChip(`
    LJMP start
    ORG 0x03 | ${nest("TF0")} | ORG 0x0B | ${nest("IE1")} | ORG 0x13 | ${nest("TF1")} | ORG 0x1B | deepest: RETI
    start: MOV TCON,#0x05 | MOV IP,#0x0A | MOV IPH,#0x0C | MOV IE,#0x8F | SETB IE0 | SJMP $`);
  rig.runTo("deepest");
  expect(rig.chip.peek(SFR.SP)).toBe(7 + 4 * 2);
});

test.each([
  [1, 0],
  [2, 1],
])("a level request that is low for %i cycles is answered %i times", (cycles, answers) => {
  const pulse = `${"CLR P3.2 | ".repeat(cycles)} SETB P3.2`;
  const rig = new TestChip(
    `LJMP main | ORG 3 | INC 0x30 | RETI | main: MOV IE,#0x81 | NOP | ${pulse} | NOP | NOP | NOP | end: SJMP end`,
  );
  rig.runTo("end");
  expect(rig.chip.ram[0x30]).toBe(answers);
});
