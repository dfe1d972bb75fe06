import { describe, expect, test } from "vitest";
import { log, program, pulses, runBoth, wait } from "./ucsim.testing.ts";

describe("where ucsim and Intel's manual differ, the manual decides", () => {
  test("a write takes effect at the end of its instruction, so a timer does not count the SETB that starts it", () => {
    // ucsim acts first and ticks afterwards. Its timers also miss the CLR that stops them, so totals agree.
    const { ours, theirs } = runBoth(program("MOV TMOD,#1 | MOV TCON,#0x10 | CLR TR0 | MOV A,TL0 | LCALL log"));
    expect({ ours, theirs }).toEqual({ ours: [1], theirs: [2] });
  });

  test("a flag is sampled in one cycle and polled in the next, so instructions run before its handler", () => {
    // ucsim calls the handler straight after the instruction that set the flag.
    const body = "MOV IE,#0x82 | CLR A | SETB TF0 | INC A | INC A | INC A | INC A";
    expect(runBoth(program(body, "ORG 0x0B | LCALL log | RETI"))).toEqual({ ours: [2], theirs: [0] });
  });

  test("of two requests at once, the higher is taken first", () => {
    // ucsim takes the first in polling order and then interrupts it, which shows as a deeper stack.
    const body = "SETB PT1 | SETB TF0 | SETB TF1 | MOV IE,#0x8A | NOP | NOP | NOP";
    const handlers = `ORG 0x0B | NOP | RETI | ORG 0x1B | ${log("SP")} | RETI`;
    expect(runBoth(program(body, handlers))).toEqual({ ours: [9], theirs: [11] });
  });

  test("a level-triggered request ends with its level", () => {
    // ucsim latches it, and so calls the handler once more.
    const body = `MOV R5,#2 | MOV IE,#0x81 | CLR P3.2 | ${wait(1)}`;
    const handler = `ORG 3 | ${log("R5")} | DJNZ R5,held | SETB P3.2 | held: RETI`;
    expect(runBoth(program(body, handler))).toEqual({ ours: [2, 1], theirs: [2, 1, 0] });
  });

  test("with C/T2 set, timer 2 counts its pin's edges", () => {
    // ucsim goes on counting cycles.
    const body = `MOV T2CON,#0x02 | SETB TR2 | ${pulses("P1.0", 9)} | CLR TR2 | ${log("TL2")}`;
    expect(runBoth(program(body))).toEqual({ ours: [9], theirs: [65] });
  });

  test("P follows A, whatever is written to it", () => {
    expect(runBoth(program(`CLR A | SETB P | ${log("PSW")}`))).toEqual({ ours: [0], theirs: [1] });
  });

  test("the call to a handler takes two cycles", () => {
    // ucsim gives it one.
    const body = "MOV TMOD,#1 | SETB TF0 | SETB ET0 | SETB TR0 | SETB EA | NOP | NOP | NOP | CLR TR0";
    expect(runBoth(program(`${body} | ${log("TL0")}`, "ORG 0x0B | RETI"))).toEqual({ ours: [9], theirs: [8] });
  });

  test("setting RS0 or RS1 as a bit changes the register bank at once", () => {
    // ucsim keeps the old bank until PSW is written as a byte.
    const body = "MOV 0x05,#1 | MOV 0x0D,#2 | SETB RS0 | MOV A,R5 | MOV PSW,#0 | LCALL log";
    expect(runBoth(program(body))).toEqual({ ours: [2], theirs: [1] });
  });

  test("MOVC adds A to DPTR in sixteen bits, so it wraps to the program's first byte", () => {
    // ucsim reads beyond its memory, and gets 0.
    const body = "MOV DPTR,#0xFFFF | MOV A,#1 | MOVC A,@A+DPTR | LCALL log";
    expect(runBoth(program(body))).toEqual({ ours: [0x02], theirs: [0] });
  });

  test("with DCEN set and T2EX low, timer 2 counts down", () => {
    // ucsim's C52 has no T2MOD, and counts up.
    const body = `MOV T2MOD,#1 | CLR P1.1 | MOV TL2,#100 | SETB TR2 | NOP | NOP | CLR TR2 | ${log("TL2")}`;
    expect(runBoth(program(body))).toEqual({ ours: [97], theirs: [103] });
  });
});
