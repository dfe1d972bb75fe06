import { describe, expect, test } from "vitest";
import { SFR } from "./sfr.ts";
import { TestChip } from "./testing.ts";

describe("sleep", () => {
  const sleeper = (pcon: number): TestChip =>
    new TestChip(`
      LJMP start
      ORG 0x03 | INC R2 | RETI
      ORG 0x0B | INC R3 | RETI
      start: MOV TMOD,#1 | SETB IT0 | MOV IE,#0x83 | SETB TR0 | ORL PCON,#${pcon} | awake: SJMP awake`);

  test("idle stops the core and not the timers, and an interrupt ends it", () => {
    const rig = sleeper(1);
    rig.chip.runUntil(60_000);
    expect(rig.chip.state).toBe("idle");
    expect(rig.chip.peek(SFR.TH0)).toBe(60_000 >> 8);
    expect(rig.runTo("awake")).toBeGreaterThan(0x10000);
    expect([rig.chip.state, rig.chip.ram[3]]).toEqual(["running", 1]);
  });

  test("power-down stops the timers too, until a pin interrupts", () => {
    const rig = sleeper(2);
    rig.chip.runUntil(1e6);
    expect([rig.chip.state, rig.chip.cpu.sfrPair(SFR.TL0) & 0xff, rig.chip.peek(SFR.TH0)]).toEqual([
      "power-down",
      2,
      0,
    ]);
    rig.ports[3].hold(2, false);
    rig.runTo("awake", 20);
    expect([rig.chip.ram[2], rig.chip.ram[3], rig.chip.peek(SFR.TH0)]).toEqual([1, 0, 0]);
  });

  test("a reset ends power-down", () => {
    const rig = sleeper(2);
    rig.chip.runUntil(100);
    rig.chip.reset();
    expect([rig.chip.state, rig.chip.cpu.pc]).toEqual(["running", 0]);
  });
});

describe("resets", () => {
  test("the pin keeps both RAMs, and a loss of power clears them and sets POF", () => {
    const rig = new TestChip("MOV PCON,#0 | MOV A,#7 | MOV 0x30,A | MOVX @DPTR,A | end: SJMP end");
    const { chip } = rig;
    const state = (): unknown[] => [chip.ram[0x30], chip.xram.bytes[0], chip.cpu.a, chip.peek(SFR.PCON)];
    rig.runTo("end");
    chip.reset();
    expect(state()).toEqual([7, 7, 0, 0]);
    chip.powerCycle();
    expect(state()).toEqual([0, 0, 0, 0x10]);
  });

  function resetsOf(source: string, cycles: number): [string, number][] {
    const { chip } = new TestChip(source);
    const resets: [string, number][] = [];
    chip.onReset = (cause) => resets.push([cause, chip.cpu.cycles]);
    chip.runUntil(cycles);
    return resets;
  }

  test("SWRST starts the program again", () => {
    expect(resetsOf("NOP | MOV ISP_CONTR,#0x20 | SJMP $", 6)).toEqual([
      ["software", 3],
      ["software", 6],
    ]);
  });

  test.each([
    [0x30, 65_536],
    [0x33, 524_288],
  ])("the watchdog, set to %i, bites after %i cycles", (control, cycles) => {
    expect(resetsOf(`MOV WDT_CONTR,#${control} | SJMP $`, cycles + 100)).toEqual([["watchdog", 2 + cycles]]);
  });

  test.each([
    ["is kept off by clearing it", "feed: MOV WDT_CONTR,#0x30 | SJMP feed", 0],
    ["cannot be turned off", "MOV WDT_CONTR,#0x30 | MOV WDT_CONTR,#0 | SJMP $", 1],
    ["rests in idle", "MOV WDT_CONTR,#0x30 | ORL PCON,#1", 0],
    ["counts in idle with IDLE_WDT", "MOV WDT_CONTR,#0x38 | ORL PCON,#1", 1],
  ])("the watchdog %s", (_, source, count) => {
    expect(resetsOf(source, 100_000)).toHaveLength(count);
  });
});

describe("XRAM", () => {
  function run(body: string): { a: number; external: number[] } {
    const rig = new TestChip(`MOV A,#7 | ${body} | end: SJMP end`);
    const external: number[] = [];
    rig.chip.xram.onExternal = (address) => external.push(address);
    rig.runTo("end");
    return { a: rig.chip.cpu.a, external };
  }

  test.each([
    [
      "is reached by DPTR and by Ri alike, whatever P2 holds",
      "MOV DPTR,#0xFF | MOVX @DPTR,A | CLR A | MOV R0,#0xFF | MOVX A,@R0",
      7,
      [],
    ],
    ["is not the internal RAM", "MOV R0,#0x90 | MOVX @R0,A | MOV A,@R0", 0, []],
    ["ends at 256 bytes", "MOV DPTR,#0x100 | MOVX @DPTR,A | MOVX A,@DPTR", 0xff, [0x100, 0x100]],
    ["is hidden by EXTRAM", "MOVX @DPTR,A | MOV AUXR,#2 | MOVX A,@DPTR", 0xff, [0]],
    ["has two data pointers", "MOV DPTR,#5 | INC AUXR1 | MOV DPTR,#9 | INC AUXR1 | MOV A,DPL", 5, []],
  ])("it %s", (_, body, a, external) => {
    expect(run(body)).toEqual({ a, external });
  });
});

test("the deepest stack outlasts the returns", () => {
  const rig = new TestChip("MOV SP,#0x40 | LCALL outer | end: SJMP end | outer: PUSH ACC | POP ACC | RET");
  rig.runTo("end");
  expect([rig.chip.peek(SFR.SP), rig.chip.cpu.deepestStack]).toEqual([0x40, 0x43]);
});

test("how a run is cut into slices changes nothing", () => {
  const source = `
    LJMP start
    ORG 0x0B | CPL P1.7 | MOV SBUF,TL2 | RETI
    ORG 0x2B | CLR TF2 | CPL P1.7 | RETI
    start: MOV TMOD,#0x22 | MOV TH0,#0x13 | MOV TH1,#0xFF | MOV RCAP2H,#0xFF | MOV TH2,#0xFF | MOV SCON,#0x40
      SETB PT2 | MOV IE,#0xA2 | MOV TCON,#0x50 | SETB TR2
    loop: MUL AB | ORL PCON,#1 | SJMP loop`;
  const [whole, ...sliced] = [20_000, 1, 7, 333].map((slice) => {
    const rig = new TestChip(source);
    const edges = [rig.watch(1, 7), rig.watch(3, 1)];
    for (let end = slice; end < 20_000 + slice; end += slice) rig.chip.runUntil(Math.min(end, 20_000));
    return edges;
  });
  expect(whole?.map((edges) => edges.length > 100)).toEqual([true, true]);
  expect(sliced).toEqual([whole, whole, whole]);
});
