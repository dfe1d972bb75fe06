import { expect, test } from "vitest";
import { SFR } from "./sfr.ts";
import { TestChip } from "./testing.ts";

/** Runs with P1.0 held low from outside, then lets it go. */
function withPinHeld(body: string): { a: number; latch: number } {
  const rig = new TestChip(`${body} | end: SJMP end`);
  rig.ports[1].hold(0, false);
  rig.runTo("end");
  rig.ports[1].hold(0, undefined);
  return { a: rig.chip.cpu.a, latch: rig.ports[1].levels };
}

test("a reset leaves every pin high", () => {
  const rig = new TestChip("CLR A | MOV P0,A | MOV P1,A | MOV P2,A | MOV P3,A | MOV P4,A | end: SJMP end");
  rig.runTo("end");
  expect(rig.ports.map((port) => port.levels)).toEqual([0, 0, 0, 0, 0]);
  rig.chip.reset();
  expect(rig.ports.map((port) => port.levels)).toEqual([0xff, 0xff, 0xff, 0xff, 0xff]);
});

test.each([
  ["MOV A,P1", 0xfe],
  ["MOV A,#0xFF | ANL A,P1", 0xfe],
  ["PUSH P1 | POP ACC", 0xfe],
  ["MOV A,#0xFF | XCH A,P1", 0xfe],
  ["SETB C | MOV C,P1.0 | RLC A", 0],
  ["JB P1.0,end | INC A", 1],
])("%s reads the pins", (body, a) => {
  expect(withPinHeld(body)).toEqual({ a, latch: 0xff });
});

test.each([
  ["ANL P1,#0x7F", 0x7f],
  ["ORL P1,#0x80", 0xff],
  ["XRL P1,#0x80", 0x7f],
  ["INC P1", 0x00],
  ["DEC P1", 0xfe],
  ["DJNZ P1,end", 0xfe],
  ["CPL P1.0", 0xfe],
  ["CLR P1.7", 0x7f],
  ["SETB P1.7", 0xff],
  ["CLR C | MOV P1.7,C", 0x7f],
  ["JBC P1.0,end", 0xfe],
])("%s reads the latch", (body, latch) => {
  expect(withPinHeld(body).latch).toBe(latch);
});

test("copying a port to itself latches a key that was down", () => {
  expect(withPinHeld("MOV P1,P1").latch).toBe(0xfe);
});

test("a pin changes at the end of its instruction", () => {
  const rig = new TestChip("CLR P2.3 | MOV P2,#0xFF | MUL AB | CPL P2.3 | end: SJMP end");
  const edges = rig.watch(2, 3);
  rig.runTo("end");
  expect(edges).toEqual([
    [1, 0],
    [3, 1],
    [8, 0],
  ]);
});

test("timer 2's clock output is a square wave on P1.0, and sets no flag", () => {
  // 60 counts, at six a cycle.
  const rig = new TestChip(`
    MOV RCAP2H,#0xFF | MOV RCAP2L,#196 | MOV TH2,#0xFF | MOV TL2,#196 | MOV T2MOD,#2
    SETB TR2 | started: SJMP started`);
  const edges = rig.watch(1, 0);
  const start = rig.runTo("started");
  rig.chip.runUntil(start + 32);
  expect(edges.map(([cycle, level]) => [cycle - start, level])).toEqual([
    [10, 0],
    [20, 1],
    [30, 0],
  ]);
  expect(rig.chip.peek(SFR.T2CON)).toBe(0x04);
});
