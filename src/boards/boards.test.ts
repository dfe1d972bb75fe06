import { describe, expect, test } from "vitest";
import type { Circuit } from "../hardware/board.ts";
import { Clock } from "../hardware/parts/clock.ts";
import { Bounce } from "../hardware/parts/key.ts";
import type { LedGrid } from "../hardware/parts/led-grid.ts";
import { createPrechinBoard } from "./prechin-a2/wiring.ts";
import { createQxBoard } from "./qx-mcs51/wiring.ts";

/** The LEDs that are lit now, each as its row and its column. */
function lit(board: Circuit, grid: LedGrid): string[] {
  grid.expose();
  board.clock.wait(1);
  return grid.expose().flatMap((duty, led) => (duty > 0 ? [`${led >> 3},${led & 7}`] : []));
}

/** Shifts bits out of P3.4, in the order written, and latches them. */
function send({ ports: { P3: p3 } }: Circuit, shift: number, latch: number, bits: string): void {
  const pulse = (pin: number): void => {
    p3.set(pin, false);
    p3.set(pin, true);
  };
  for (const bit of bits.replaceAll(" ", "")) {
    p3.set(4, bit === "1");
    pulse(shift);
  }
  pulse(latch);
}

function levelsWhileDown(board: Circuit, name: string, port: "P1" | "P3"): number {
  board.keys[name]?.setClosed(true);
  const { levels } = board.ports[port];
  board.keys[name]?.setClosed(false);
  return levels;
}

describe("qx-mcs51", () => {
  test("takes the columns and then the rows, and forgets them without power", () => {
    const board = createQxBoard();
    // Lowest bit first: 0x7F is the left column, and 0x80 the bottom row.
    send(board, 5, 6, "11111110 00000001");
    expect(lit(board, board.matrix)).toEqual(["0,0"]);
    board.powerUp();
    expect(lit(board, board.matrix)).toEqual([]);
  });

  test("has its keys on P3.0 to P3.3", () => {
    const board = createQxBoard();
    expect(["S2", "S3", "S4", "S5"].map((key) => levelsWhileDown(board, key, "P3"))).toEqual([0xfe, 0xfd, 0xfb, 0xf7]);
  });

  test("latches a digit by P2.7 and its segments by P2.6", () => {
    const board = createQxBoard();
    const { P0: p0, P2: p2 } = board.ports;
    p0.write(0xfd);
    p2.set(7, false);
    p0.write(0x06);
    p2.set(6, false);
    p0.write(0xff);
    expect(lit(board, board.digits)).toEqual(["1,1", "1,2"]);
  });

  test("lights an LED for each low pin of P1, and sounds while P2.3 is low", () => {
    const board = createQxBoard();
    expect(board.buzzer.hertz).toBe(0);
    board.ports.P1.write(0x7e);
    board.ports.P2.set(3, false);
    expect(lit(board, board.leds)).toEqual(["0,0", "0,7"]);
    expect(board.buzzer.hertz).toBe(2400);
  });
});

describe("prechin-a2", () => {
  test("takes the rows from the top, and the columns from P0", () => {
    const board = createPrechinBoard();
    send(board, 6, 5, "10000000");
    board.ports.P0.write(0x7f);
    expect(lit(board, board.matrix)).toEqual(["7,0"]);
  });

  test("has its first two keys crossed", () => {
    const board = createPrechinBoard();
    expect(["K1", "K2", "K3", "K4"].map((key) => levelsWhileDown(board, key, "P3"))).toEqual([0xfd, 0xfe, 0xfb, 0xf7]);
  });

  test.each([
    ["S1", 0x07, 0x70],
    ["S4", 0x0e, 0x70],
    ["S7", 0x0d, 0xb0],
    ["S16", 0x0e, 0xe0],
  ])("keypad key %s shows its column when the rows are low, and its row when the columns are", (key, column, row) => {
    const board = createPrechinBoard();
    const readings = [0x0f, 0xf0, 0xff].map((levels) => {
      board.ports.P1.write(levels);
      return levelsWhileDown(board, key, "P1");
    });
    expect(readings).toEqual([column, row, 0xff]);
  });

  test("three keys of the keypad look like four", () => {
    const board = createPrechinBoard();
    board.ports.P1.write(0xbf);
    for (const key of ["S1", "S2"]) board.keys[key]?.setClosed(true);
    expect(levelsWhileDown(board, "S5", "P1") & 0x0f).toBe(0x03);
  });

  test("picks a digit by P2.2 to P2.4, which also light their LEDs", () => {
    const board = createPrechinBoard();
    board.ports.P0.write(0x01);
    expect(lit(board, board.digits)).toEqual(["0,0"]);
    board.ports.P2.write(0xe7);
    expect(lit(board, board.digits)).toEqual(["6,0"]);
    expect(lit(board, board.leds)).toEqual(["0,3", "0,4"]);
  });

  test.each([
    [undefined, "P2", 500],
    [undefined, "P1", 0],
    ["P1.5", "P1", 500],
  ] as const)("with its buzzer on %s, a wave on pin 5 of %s sounds %i Hz", (buzzerPin, port, hertz) => {
    const { ports, clock, buzzer } = createPrechinBoard(new Clock(), undefined, { buzzerPin });
    for (let half = 0; half < 12; half++) {
      ports[port].set(5, half % 2 === 1);
      clock.wait(1000);
    }
    expect(buzzer.hertz).toBe(hertz);
    clock.wait(10_000);
    expect(buzzer.hertz).toBe(0);
  });
});

describe.each([
  ["qx-mcs51", createQxBoard, "S4"],
  ["prechin-a2", createPrechinBoard, "K3"],
])("a key of %s", (_, create, key) => {
  function edgesOf(bounceMicros: number, seed: number): number[] {
    const clock = new Clock();
    const { ports, keys }: Circuit = create(clock, new Bounce(clock, bounceMicros, seed));
    const edges: number[] = [];
    ports.P3.onChange(() => edges.push(clock.micros));
    keys[key]?.setClosed(true);
    clock.wait(20_000);
    expect(ports.P3.levels).toBe(0xfb);
    return edges;
  }

  test("closes cleanly unless bounce is asked for", () => {
    expect(edgesOf(0, 1)).toEqual([0]);
  });

  test("bounces as its seed says, and settles in time", () => {
    const edges = edgesOf(5000, 1);
    expect(edges.length).toBeGreaterThanOrEqual(3);
    expect(Math.max(...edges)).toBeLessThan(5000);
    expect(edgesOf(5000, 1)).toEqual(edges);
    expect(edgesOf(5000, 2)).not.toEqual(edges);
  });
});
