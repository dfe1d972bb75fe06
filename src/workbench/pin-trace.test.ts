import { expect, test } from "vitest";
import { benchOf } from "./testing.ts";

const MICROSECOND_CYCLES = { crystalHertz: 12_000_000 };

/** Each wire's changes, as `nanoseconds:level`. */
function readVcd(vcd: string): Record<string, string[]> {
  const names = new Map([...vcd.matchAll(/^\$var wire 1 (\S) (\w+) \$end$/gm)].map(([, code, name]) => [code, name]));
  const wires: Record<string, string[]> = {};
  let time = "";
  for (const line of vcd.split("\n")) {
    if (line.startsWith("#")) time = line.slice(1);
    const name = /^[01].$/.test(line) && names.get(line[1]);
    if (name) wires[name] = [...(wires[name] ?? []), `${time}:${line[0]}`];
  }
  return wires;
}

test("it has all 32 pins, with the program's edges and the keys' at their times", () => {
  const bench = benchOf("CLR P1.0 | MOV P1,#0x7F | SJMP $", MICROSECOND_CYCLES);
  bench.run(7);
  bench.circuit.keys.S5?.setClosed(true);
  bench.run(4);
  const vcd = [...bench.vcd()].join("");
  const wires = readVcd(vcd);
  expect(Object.keys(wires)).toHaveLength(32);
  expect(wires).toMatchObject({
    P0_0: ["0:1"],
    P1_0: ["0:1", "1000:0", "3000:1"],
    P1_7: ["0:1", "3000:0"],
    P3_3: ["0:1", "7000:0"],
  });
  expect(vcd).toContain("$timescale 1 ns $end");
  expect(vcd).toMatch(/\n#11000\n$/);
});

test("a full trace keeps the latest changes", () => {
  const bench = benchOf("loop: CPL P3.7 | SJMP loop", { ...MICROSECOND_CYCLES, traceCapacity: 3 });
  bench.run(300);
  expect(bench.trace.isFull).toBe(true);
  expect(readVcd([...bench.vcd()].join("")).P3_7).toEqual(["292000:1", "295000:0", "298000:1"]);
  const { changes, ...start } = bench.trace.since(296);
  expect(start).toEqual({ micros: 296, levels: [0xff, 0xff, 0xff, 0x7f] });
  expect([...changes]).toEqual([{ micros: 298, port: 3, pins: 0x80 }]);
});
