import { hex } from "../hardware/mcs51/disassemble.ts";
import { printable } from "../node/failure.ts";
import {
  type DisplayFigures,
  type Finding,
  isVariable,
  type Notice,
  readDigits,
  unjudgedDisplays,
  valueAt,
  type Workbench,
} from "../workbench/index.ts";
import { describeFinding, describeUnjudged, percent } from "./run-words.ts";

/** What `--json` prints. The matrix's figures are at the top level. */
export interface RunReport extends DisplayFigures {
  readonly picture: readonly string[];
  readonly digits: DisplayFigures & { readonly text: string };
  /** The single LEDs' shares of the time spent lit, by pin. */
  readonly leds: readonly number[];
  /** The last pitch heard in the window, or 0. */
  readonly buzzerHertz: number;
  readonly serial: { readonly text: string; readonly hex: string; readonly count: number; readonly baud: number };
  readonly findings: readonly (Finding & { readonly message: string })[];
  readonly notices: readonly Notice[];
  readonly cycles: number;
  readonly pc: number;
  readonly deepestStack: number;
  /** With a map: the first byte of each global variable. */
  readonly variables: Readonly<Record<string, number | undefined>>;
}

function round(shares: readonly number[]): number[] {
  return shares.map((share) => Number(share.toFixed(4)));
}

/** Runs for `ms`, and reports on the last `windowMs`. */
export function measureRun(bench: Workbench, ms: number, windowMs: number): RunReport {
  const { board, chip, serial, symbols } = bench;
  bench.run(1000 * (ms - windowMs));
  bench.checkDisplay();
  board.leds.expose();
  let buzzerHertz = 0;
  for (let elapsed = 0; elapsed < windowMs; elapsed++) {
    bench.run(1000);
    buzzerHertz = board.buzzer.hertz || buzzerHertz;
  }
  const { matrix, digits, findings } = bench.checkDisplay();
  const variables = symbols.all.filter((symbol) => !symbol.owner && isVariable(symbol));
  return {
    picture: matrix.duty.map((row) => row.map((duty) => (duty > 0 ? "#" : ".")).join("")),
    ...matrix,
    duty: matrix.duty.map(round),
    digits: { text: readDigits(digits.duty), ...digits, duty: digits.duty.map(round) },
    leds: round(board.leds.expose().slice(0, 8)),
    buzzerHertz,
    serial: {
      text: serial.text,
      hex: Buffer.from(serial.bytes).toString("hex"),
      count: serial.count,
      baud: serial.baud,
    },
    findings: findings.map((finding) => ({ ...finding, message: describeFinding(finding) })),
    notices: bench.notices,
    cycles: chip.cpu.cycles,
    pc: chip.cpu.pc,
    deepestStack: chip.cpu.deepestStack,
    variables: Object.fromEntries(variables.map((symbol) => [symbol.name, valueAt(chip, symbol)])),
  };
}

function columns(shares: readonly number[]): string {
  return shares.map((share) => (share > 0 ? (100 * share).toFixed(1) : ".").padStart(6)).join("");
}

function describeFigures({ dimmestDuty, brightestDuty, longestDarkMs, refreshHertz }: DisplayFigures): string {
  if (brightestDuty === 0) return "dark";
  const scan = refreshHertz > 0 ? `; ${refreshHertz.toFixed(1)} scans a second` : "";
  // A gap is measured only between two flashes of one LED.
  const gap = longestDarkMs > 0 ? `; longest dark gap ${longestDarkMs.toFixed(2)} ms` : "";
  return `lit ${percent(dimmestDuty)} to ${percent(brightestDuty)} of the time${gap}${scan}`;
}

function describeVariables(variables: RunReport["variables"]): string[] {
  const lines = Object.entries(variables).map(([name, value]) =>
    printable(`memory  ${name} = ${value === undefined ? "?" : hex(value, 2)}`),
  );
  const heading =
    "memory  each variable's first byte only: of a longer one, the high byte from Keil, the low from SDCC";
  return lines.length > 0 ? [heading, ...lines] : [];
}

function describeSerial({ text, hex, count, baud }: RunReport["serial"]): string[] {
  if (count === 0) return [];
  const kept = hex.length / 2 < count ? `, of which the last ${hex.length / 2} are kept` : "";
  // The bar keeps each line's leading spaces, and marks it as the program's own words.
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  return [`serial  ${count} bytes at ${Math.round(baud)} baud${kept}`, ...lines.map((line) => printable(`| ${line}`))];
}

/** The matrix, and then whatever else the program used. */
export function describeRun(report: RunReport, windowMs: number): string {
  const { picture, duty, digits, leds, buzzerHertz } = report;
  const isSwapped = report.findings.some(({ kind }) => kind === "swapped-pins");
  const unjudged = isSwapped ? [] : unjudgedDisplays({ matrix: report, digits });
  return [
    ...picture.map((row, y) => `${row}${columns(duty[y] ?? [])}`),
    `matrix  ${describeFigures(report)}`,
    ...(digits.brightestDuty > 0 ? [`digits  [${digits.text}] ${describeFigures(digits)}`] : []),
    ...(leds.some((share) => share > 0) ? [`LEDs    ${columns(leds)}`] : []),
    ...(buzzerHertz > 0 ? [`buzzer  ${Math.round(buzzerHertz)} Hz`] : []),
    ...describeVariables(report.variables),
    ...describeSerial(report.serial),
    ...unjudged.map((display) => describeUnjudged(display, windowMs)),
    ...report.findings.map((finding) => finding.message),
  ].join("\n");
}
