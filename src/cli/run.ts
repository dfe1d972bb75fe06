import { existsSync, statSync, writeFileSync } from "node:fs";
import { type Command, Option } from "commander";
import { quote } from "../engine/input-error.ts";
import type { Mcs51Board } from "../hardware/boards/mcs51-board.ts";
import type { Key } from "../hardware/parts/key.ts";
import { concerning, printable, warn } from "../node/failure.ts";
import { readBytes } from "../node/read.ts";
import {
  type BoardName,
  MAX_FILE_BYTES,
  parseHex,
  parseMap,
  type SerialEncoding,
  Workbench,
} from "../workbench/index.ts";
import { wholeNumber } from "./options.ts";
import { describeRun, measureRun } from "./run-report.ts";
import { describeNotice } from "./run-words.ts";

interface RunOptions {
  readonly board: BoardName;
  readonly ms: number;
  readonly window: number;
  readonly press?: readonly string[];
  readonly crystal: string;
  readonly buzzerPin?: "P2.5" | "P1.5";
  readonly bounce?: number;
  readonly seed?: number;
  readonly send?: string;
  readonly encoding: SerialEncoding;
  readonly map?: string;
  readonly vcd?: string;
  readonly json?: boolean;
}

/** About 15 MB of VCD. */
const TRACE_CHANGES = 1_000_000;

function load<Result>(name: string, path: string, parse: (bytes: Uint8Array) => Result): Promise<Result> {
  return concerning(name, async () => parse(await readBytes(path, MAX_FILE_BYTES)));
}

function schedulePresses({ keys, pins }: Mcs51Board, { press = [], board, ms }: RunOptions): void {
  // Presses of one key may overlap, and it is closed while any of them lasts.
  const holds = new Map<Key, number>();
  const edges = press.flatMap((text) => {
    const [, name, from = "", length = ""] = /^(\w+)@(\d+)\+(\d+)$/.exec(text) ?? [];
    if (!name) throw new Error(`--press: ${quote(text)} is not KEY@FROM+LENGTH, such as S2@300+60`);
    const key = keys[name.toUpperCase()];
    if (!key) throw new Error(`--press: ${board} has no key ${quote(name)}, only ${Object.keys(keys).join(", ")}`);
    if (Number(from) >= ms) warn(`--press ${text}: warning: the run ends first, at ${ms} ms; see --ms`);
    return [
      { key, atMs: Number(from), change: 1 },
      { key, atMs: Number(from) + Number(length), change: -1 },
    ];
  });
  for (const { key, atMs, change } of edges.sort((a, b) => a.atMs - b.atMs || b.change - a.change)) {
    pins.clock.at(1000 * atMs, () => {
      holds.set(key, (holds.get(key) ?? 0) + change);
      key.setClosed(holds.get(key) !== 0);
    });
  }
}

function isSameFile(path: string, other: string | undefined): boolean {
  if (other === undefined || !existsSync(path) || !existsSync(other)) return false;
  const [a, b] = [statSync(path, { bigint: true }), statSync(other, { bigint: true })];
  return a.dev === b.dev && a.ino === b.ino;
}

async function run(path: string, options: RunOptions): Promise<void> {
  const { board, buzzerPin, map, vcd, seed } = options;
  if (buzzerPin && board !== "prechin-a2") throw new Error("--buzzer-pin: only --board prechin-a2 has a choice");
  if (vcd === "" || vcd === "-") throw new Error("--vcd: needs the name of a file");
  if (vcd && (isSameFile(vcd, path) || isSameFile(vcd, map))) throw new Error(`--vcd: ${vcd} is one of the inputs`);
  const name = path === "-" ? "standard input" : path;
  const program = await load(name, path, parseHex);
  const symbols = map === undefined ? undefined : await load(map, map, parseMap);

  const bench = new Workbench(program, symbols, {
    board,
    buzzerPin,
    seed,
    crystalHertz: Math.round(1e6 * Number(options.crystal)),
    bounceMicros: 1000 * (options.bounce ?? 0),
    traceCapacity: vcd === undefined ? undefined : TRACE_CHANGES,
  });
  schedulePresses(bench.board, options);
  bench.serial.encoding = options.encoding;
  bench.serial.send(Buffer.from(options.send ?? ""));
  const windowMs = Math.min(options.window, options.ms);
  const report = measureRun(bench, options.ms, windowMs);

  if (vcd !== undefined) {
    await concerning(vcd, () => writeFileSync(vcd, bench.vcd()));
    if (bench.trace.isFull) warn(`${vcd}: warning: it holds only the last ${TRACE_CHANGES} changes`);
  }
  for (const notice of bench.notices) warn(`${name}: warning: ${describeNotice(notice, bench.symbols)}`);
  if (options.encoding === "utf-8" && report.serial.text.includes("\uFFFD")) {
    warn(`${name}: warning: its serial output is not UTF-8; for Chinese text from Keil, add --encoding gbk`);
  }
  // JSON.stringify leaves some characters that a terminal obeys, and `printable` writes them as JSON's own escapes.
  process.stdout.write(`${options.json ? printable(JSON.stringify(report)) : describeRun(report, windowMs)}\n`);
}

const HOUR_MS = 3_600_000;

export function addRunCommand(program: Command): void {
  program
    .command("run")
    .description("run an 8051 program on a virtual board, and report what it shows")
    .argument("<FILE>", "an Intel HEX file, or - for standard input")
    .addOption(new Option("--board <B>", "the board").choices(["qx-mcs51", "prechin-a2"]).default("qx-mcs51"))
    .option("--ms <N>", "how long to run, in the board's milliseconds", wholeNumber(1, HOUR_MS), 1000)
    .option("--window <N>", "report on the last N milliseconds", wholeNumber(1, HOUR_MS), 100)
    .option(
      "--press <KEY@FROM+LENGTH>",
      "hold a key, such as S2@300+60, in milliseconds; may be repeated",
      (press: string, earlier: string[] = []) => [...earlier, press],
    )
    .addOption(new Option("--crystal <MHZ>", "the crystal").choices(["11.0592", "12"]).default("11.0592"))
    .addOption(new Option("--buzzer-pin <PIN>", "on prechin-a2; P1.5 before 2021").choices(["P2.5", "P1.5"]))
    .option("--bounce <MS>", "let the keys' contacts bounce for up to this long", wholeNumber(0, 100))
    .option("--seed <N>", "seeds the bounce", wholeNumber(0, 2 ** 32 - 1))
    .option("--send <TEXT>", "type this to the serial port")
    .addOption(new Option("--encoding <E>", "of the serial output").choices(["utf-8", "gbk"]).default("utf-8"))
    .option("--map <FILE>", "a Keil .M51 or SDCC .map file, to print the variables and name addresses")
    .option("--vcd <OUT>", "save the pins' trace")
    .option("--json", "print the result as JSON")
    .action(run);
}
