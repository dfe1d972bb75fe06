import { describe, expect, test } from "vitest";
import { expectSame, log, program, pulses, wait } from "./ucsim.testing.ts";

describe.each([0, 1])("timer %i", (n) => {
  const setUp = (control: number): string => `MOV TMOD,#${control << (4 * n)} | MOV TH${n},#0xF3 | MOV TL${n},#0x11`;
  // The manual leaves TL's top three bits undefined in mode 0.
  const report = (mode: number): string =>
    `MOV A,TL${n} | ANL A,#${mode === 0 ? 0x1f : 0xff} | LCALL log | ${log(`TH${n}`, "TCON")} | CLR TF${n}`;

  test.each([0, 1, 2])("times in mode %i, before, across and long after an overflow", (mode) => {
    const runs = ["NOP", wait(1), wait(7), wait(140)].map(
      (body) => `SETB TR${n} | ${body} | CLR TR${n} | ${report(mode)}`,
    );
    expectSame(program(`${setUp(mode)} | ${runs.join("\n")}`));
  });

  test.each([0, 1, 2])("counts its pin's falling edges in mode %i", (mode) => {
    const runs = [5, 250].map((count) => `${pulses(`P3.${4 + n}`, count)} | ${report(mode)}`);
    expectSame(program(`${setUp(4 | mode)} | MOV TH${n},#0xFF | SETB TR${n} | ${runs.join("\n")}`));
  });

  test("with GATE, times only while its INT pin is high", () => {
    const pin = `P3.${2 + n}`;
    const gated = `CLR ${pin} | SETB TR${n} | ${wait(1)} | SETB ${pin} | ${wait(2)} | CLR ${pin} | ${wait(1)}`;
    expectSame(program(`${setUp(9)} | ${gated} | ${log(`TL${n}`, `TH${n}`)}`));
  });
});

describe("mode 3", () => {
  test("splits timer 0 into two, the second with timer 1's run bit and flag", () => {
    const report = log("TL0", "TH0", "TCON");
    const runs = [0, 1].map((n) => `SETB TR${n} | ${wait(1)} | CLR TR${n} | ${report}`);
    expectSame(program(`MOV TMOD,#0x33 | MOV TL0,#5 | MOV TH0,#9 | ${runs.join("\n")}`));
  });

  test("stops timer 1", () => {
    expectSame(program(`MOV TMOD,#0x30 | MOV TL1,#5 | SETB TR1 | ${wait(1)} | ${log("TL1", "TH1", "TCON")}`));
  });
});

describe("timer 2", () => {
  const setUp = "MOV RCAP2H,#0xFE | MOV RCAP2L,#0x35 | MOV TH2,#0xFD | MOV TL2,#0x80";
  const report = log("TL2", "TH2", "RCAP2L", "RCAP2H", "T2CON");

  test.each([
    ["reloads", 0x00],
    ["wraps in capture mode", 0x01],
    ["counts six a cycle and sets no flag as a baud-rate generator", 0x30],
  ])("%s", (_, control) => {
    const runs = ["NOP", wait(1), wait(9)].map((body) => `SETB TR2 | ${body} | CLR TR2 | ${report}`);
    expectSame(program(`${setUp} | MOV T2CON,#${control} | ${runs.join("\n")}`));
  });

  test.each([
    ["reloads", 0x08],
    ["captures", 0x09],
  ])("%s on a falling edge of T2EX", (_, control) => {
    const trigger = "CLR P1.1 | NOP | NOP | SETB P1.1";
    expectSame(program(`${setUp} | MOV T2CON,#${control} | SETB TR2 | ${wait(1)} | ${trigger} | CLR TR2 | ${report}`));
  });
});

describe("interrupts", () => {
  const FLAGS = ["IE0", "TF0", "IE1", "TF1", "TI", "TF2"];
  /** Each handler logs its number on the way in, and that plus 0x80 on the way out. */
  const handlers = (inside: Record<number, string> = {}): string => {
    const vectors = FLAGS.map((_, n) => `ORG ${8 * n + 3} | LJMP handler${n}`);
    const bodies = FLAGS.map(
      (flag, n) => `handler${n}: ${n > 3 ? `CLR ${flag}` : ""} | PUSH ACC | ${log(`#${n}`)}
        ${inside[n] ?? ""} | NOP | NOP | NOP | ${log(`#${0x80 + n}`)} | POP ACC | RETI`,
    );
    return [...vectors, ...bodies].join("\n");
  };
  const edgeTriggered = "SETB IT0 | SETB IT1";

  test.each([0x00, 0x20, 0x0a, 0x15, 0x3f])("that are all waiting are taken in order, with IP %i", (priorities) => {
    const raise = FLAGS.map((flag) => `SETB ${flag}`).join(" | ");
    const body = `${edgeTriggered} | MOV IP,#${priorities} | ${raise} | MOV IE,#0xBF | ${wait(1)}`;
    expect(expectSame(program(body, handlers()))).toHaveLength(12);
  });

  test.each([
    ["a higher one nests", 0x08, [1, 3, 0x83, 0x81]],
    ["an equal one waits", 0x0a, [1, 0x81, 3, 0x83]],
    ["a lower one waits", 0x02, [1, 0x81, 3, 0x83]],
  ])("inside a handler, %s", (_, priorities, order) => {
    const body = `MOV IP,#${priorities} | MOV IE,#0x8A | SETB TF0 | ${wait(1)}`;
    expect(expectSame(program(body, handlers({ 1: "SETB TF1" })))).toEqual(order);
  });

  test("from two running timers nest in the same order", () => {
    const body = `
      MOV SP,#0x10 | MOV TMOD,#0x21 | MOV TH0,#0xFF | MOV TH1,#0x40 | MOV TL1,#0x40 | SETB PT1 | MOV IE,#0x8A
      SETB TR0 | SETB TR1 | ${wait(1)} | CLR EA`;
    expect(expectSame(program(body, handlers({ 1: "MOV R5,#120 | DJNZ R5,$" }))).join()).toContain("1,3,131,129");
  });

  test("from a pin come once for each falling edge", () => {
    const body = `${edgeTriggered} | MOV IE,#0x85 | CLR P3.3 | ${wait(1)} | SETB P3.3 | CLR P3.2 | ${wait(1)}`;
    expect(expectSame(program(body, handlers()))).toEqual([2, 0x82, 0, 0x80]);
  });
});
