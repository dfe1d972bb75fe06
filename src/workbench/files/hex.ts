import MemoryMap from "nrf-intel-hex";
import type { InputError } from "../../engine/input-error.ts";
import type { Program } from "../../hardware/chip.ts";
import { mapFormatOf } from "./map.ts";
import { type FileFault, fileError, fileText, isUtf16, linesOf } from "./text.ts";

interface Line {
  readonly number: number;
  readonly text: string;
}

const CODE_SPACE = 0x10000;
const STM32_FLASH = 0x0800_0000;
const RECORD = /^:(?:[\da-f]{2}){5,260}$/i;
const END_RECORD = /^:00000001FF$/i;
const C_SOURCE = /^#\s*(?:include|define)\b|\bmain\s*\(|^(?:void|sbit|sfr|unsigned)\s/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: no text file has these
const BINARY = /[\x00-\x08]/;
const DOS_END_OF_FILE = "\x1a";

/** What a file that does not begin as HEX is instead. */
function identify(text: string, lines: readonly Line[]): FileFault {
  if (isUtf16(text)) return "utf-16";
  if (BINARY.test(text)) return "binary";
  if (lines.length === 0) return "no-program";
  if (mapFormatOf(text)) return "linker-map";
  return lines.some((line) => C_SOURCE.test(line.text)) ? "c-source" : "not-hex";
}

/** The library counts records, and people count lines. */
function explain(message: string, lines: readonly Line[]): InputError {
  const index = Number(/record (\d+)/i.exec(message)?.[1]) - 1;
  const line = lines[index]?.number;
  if (message.startsWith("Checksum")) return fileError("checksum", line);
  if (message.includes("after an EOF")) return fileError("after-end", lines[index + 1]?.number);
  if (/^(Duplicated|Overlapping)/.test(message)) return fileError("overlap", line);
  // From 2 GB up, the library's addresses are negative.
  if (/wraps|negative/.test(message)) return fileError("out-of-range", line);
  if (message.startsWith("No EOF") || isCutOffAt(index, lines)) return fileError("cut-off", lines.at(-1)?.number);
  return fileError("bad-record", line);
}

function isCutOffAt(index: number, lines: readonly Line[]): boolean {
  return index === lines.length - 1 && !lines.some((line) => END_RECORD.test(line.text));
}

function readBlocks(lines: readonly Line[]): [number, Uint8Array][] {
  const bad = lines.findIndex((line) => !RECORD.test(line.text));
  if (bad >= 0) throw fileError(isCutOffAt(bad, lines) ? "cut-off" : "bad-record", lines[bad]?.number);
  try {
    return [...MemoryMap.fromHex(lines.map((line) => line.text).join("\n"))].filter(([, bytes]) => bytes.length > 0);
  } catch (error) {
    throw explain((error as Error).message, lines);
  }
}

/** An AVR's vectors are four-byte jumps that all begin alike. As 8051 code they are nonsense. */
function isAvr(image: Uint8Array): boolean {
  return [0, 4, 8].every((vector) => image[vector] === 0x0c && image[vector + 1] === 0x94);
}

/** Reads an Intel HEX file, or throws an `InputError` that says what it is instead. */
export function parseHex(bytes: Uint8Array): Program {
  const text = fileText(bytes).replaceAll(DOS_END_OF_FILE, "");
  const lines = linesOf(text).flatMap((line, index) => (line === "" ? [] : [{ number: index + 1, text: line }]));
  const isHex = /^:[\da-f]*$/i.test(lines[0]?.text ?? "") || lines.some((line) => RECORD.test(line.text));
  if (!isHex) throw fileError(identify(text, lines));

  const blocks = readBlocks(lines);
  const ranges = blocks.map(([start, data]) => ({ start, end: start + data.length }));
  const end = ranges.at(-1)?.end ?? 0;
  if (end === 0) throw fileError("no-program");
  if (ranges.some(({ start }) => start >>> 24 === STM32_FLASH >>> 24)) throw fileError("stm32");
  if (end > CODE_SPACE) throw fileError("out-of-range");

  const image = new Uint8Array(end).fill(0xff);
  for (const [start, data] of blocks) image.set(data, start);
  if (isAvr(image)) throw fileError("avr");
  return { image, ranges };
}

export function formatHex({ image, ranges }: Program): string {
  return `${new MemoryMap(ranges.map(({ start, end }) => [start, image.subarray(start, end)])).asHexString()}\n`;
}
