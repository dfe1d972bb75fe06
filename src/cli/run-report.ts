// What `bitfall run` prints.
import { hex } from "../hardware/chip.ts";
import { printable } from "../node/failure.ts";
import {
  type DisplayName,
  type Finding,
  FULL_SCAN_DUTY,
  isVariable,
  type Notice,
  percent,
  STEADY_HERTZ,
  type Workbench,
} from "../workbench/index.ts";

export interface RunReport {
  /** docs/emulator.md lists the fields. */
  readonly json: object;
  readonly text: string;
}

/** Runs for `ms`, and reports on the last `windowMs`. */
export function measureRun(bench: Workbench, ms: number, windowMs: number): RunReport {
  const { chip, serial, symbols } = bench;
  const parts = [...bench.parts.values()];
  bench.run(1000 * (ms - windowMs));
  bench.checkDisplay();
  for (const part of parts) part.beginWindow?.();
  for (let elapsed = 0; elapsed < windowMs; elapsed++) {
    bench.run(1000);
    for (const part of parts) part.sample?.();
  }
  const check = bench.checkDisplay();
  const reports = parts.map((part) => part.report(check));
  const findings = check.findings.map((finding) => ({ ...finding, message: describeFinding(finding) }));
  const globals = symbols.all.filter((symbol) => !symbol.owner && isVariable(symbol));
  const variables = Object.fromEntries(globals.map(({ name, space, address }) => [name, chip.read(space, address)]));
  const json = {
    ...Object.assign({}, ...reports.map(({ fields }) => fields)),
    displays: [...bench.parts].flatMap(([name, part]) => (part.shown ? [{ part: name, ...part.shown() }] : [])),
    serial: {
      text: serial.text,
      hex: Buffer.from(serial.bytes).toString("hex"),
      count: serial.count,
      baud: serial.baud,
    },
    findings,
    notices: bench.notices,
    cycles: chip.cycles,
    pc: chip.pc,
    deepestStack: chip.deepestStack,
    variables,
  };
  const lines = [
    ...reports.flatMap(({ text }) => text),
    ...describeVariables(variables),
    ...describeSerial(bench),
    ...check.unjudged.map((display) => describeUnjudged(display, windowMs)),
    ...findings.map(({ message }) => message),
  ];
  return { json, text: lines.join("\n") };
}

function describeVariables(variables: Record<string, number | undefined>): string[] {
  const lines = Object.entries(variables).map(([name, value]) =>
    printable(`memory  ${name} = ${value === undefined ? "?" : hex(value, 2)}`),
  );
  const heading =
    "memory  each variable's first byte only: of a longer one, the high byte from Keil, the low from SDCC";
  return lines.length > 0 ? [heading, ...lines] : [];
}

function describeSerial({ serial: { text, bytes, count, baud } }: Workbench): string[] {
  if (count === 0) return [];
  const kept = bytes.length < count ? `, of which the last ${bytes.length} are kept` : "";
  // The bar keeps each line's leading spaces, and marks it as the program's own words.
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  return [`serial  ${count} bytes at ${Math.round(baud)} baud${kept}`, ...lines.map((line) => printable(`| ${line}`))];
}

const LINE_NAMES = { matrix: "line", digits: "digit" };

/** The fault, then its cure. */
function describeFinding(finding: Finding): string {
  if (finding.kind === "swapped-pins") {
    return `swapped pins: the program shifts on this board's latch pin. Try --board ${finding.otherBoard}.`;
  }
  const where = `on the ${finding.display}`;
  const line = LINE_NAMES[finding.display];
  switch (finding.kind) {
    case "flicker":
      return (
        `flicker ${where}: ${finding.refreshHertz.toFixed(1)} scans a second, where the eye needs ${STEADY_HERTZ}. ` +
        `Show each ${line} for 2 ms or less, and keep other delays out of the scan.`
      );
    case "ghosting":
      return (
        `ghosting ${where}: LEDs that should be dark (${finding.leds.length}) glow at up to ` +
        `${percent(finding.strength)} of full brightness. Turn the ${line} off before changing to the next.`
      );
    case "uneven":
      return (
        `uneven brightness ${where}: from ${percent(finding.dimmestDuty)} to ${percent(finding.brightestDuty)} ` +
        `of the time. Give every ${line} the same time, the last one too.`
      );
    case "dim":
      return (
        `dim light ${where}: lit ${percent(finding.duty)} of the time, where ${percent(FULL_SCAN_DUTY)} is possible. ` +
        `Show one ${line} on each timer interrupt, and leave it lit until the next.`
      );
  }
}

/** Long enough to show the slowest scan that is judged. */
const FULL_WINDOW_MS = 1000;

function describeUnjudged(display: DisplayName, windowMs: number): string {
  const advice =
    windowMs < FULL_WINDOW_MS
      ? `A slow scan needs a longer window: try --window ${FULL_WINDOW_MS}, with --ms at least as long.`
      : "A steady light needs none, but a display that crawls needs a faster scan.";
  return `not judged: no scan was seen on the ${display} in ${windowMs} ms. ${advice}`;
}

export function describeNotice(notice: Notice, { symbols, board }: Workbench): string {
  const { flashBytes, addressDigits } = board.chip;
  switch (notice.kind) {
    case "too-large":
      return `at ${notice.bytes} bytes it runs here, but will not fit the chip's ${flashBytes}`;
    case "wrong-map":
      return "the map does not fit it, so names may be wrong; give --map the file from the same build";
    case "ran-off":
      return `it ran into empty flash at ${hex(notice.address, addressDigits)}; look for a missing loop or interrupt handler`;
    case "reserved-opcode":
      return `it executed 0xA5, which is no instruction, at ${symbols.describe(notice.address) ?? hex(notice.address, addressDigits)}`;
    case "external-memory":
      return `it used xdata at ${hex(notice.address, addressDigits)}, outside the chip's own 256 bytes`;
    case "stack-overflow":
      return "the stack reached the end of RAM, where it wraps round; look for endless recursion";
    case "watchdog-reset":
      return "the watchdog reset the chip";
  }
}
