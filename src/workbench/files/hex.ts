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
const END_RECORD = ":00000001FF";
/** With no data, and an address that old assemblers use for the program's start. Type 00 ends CP/M's files. */
const EMPTY_RECORD = /^:00[\da-f]{4}0([01])[\da-f]{2}$/i;
/** A record, or what is left of a damaged one. Leaving it out would run half a program. */
const LIKE_A_RECORD = /^:|^.?[\da-f]{10,}$/i;
const COMMENT = /^(?:[;#*]|\/\/)/;
const COMMENT_AFTER_RECORD = /^(:[\da-f]+)\s+(?:[;#]|\/\/).*/i;
const C_SOURCE = /^#\s*(?:include|define)\b|\bmain\s*\(|^(?:void|sbit|sfr|unsigned)\s/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: no text file has these
const BINARY = /[\x00-\x08]/;
/** DOS's end-of-file mark, and the zeros that fill a file's last block. In UTF-16, zeros lie between the letters too. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what is looked for
const PADDING = /\x1a|(?<![ -~\0])\0+|(?<!\0)\0+(?![ -~\0])/g;

/** What a file that does not begin as HEX is instead. */
function identify(text: string, lines: readonly Line[]): FileFault {
  if (isUtf16(text)) return "utf-16";
  if (BINARY.test(text)) return "binary";
  if (lines.length === 0) return "no-program";
  if (mapFormatOf(text)) return "linker-map";
  return lines.some((line) => C_SOURCE.test(line.text)) ? "c-source" : "not-hex";
}

/** "1" for an end record and "0" for a data record, if it has no data and its checksum is right. */
function emptyType({ text }: Line): string | undefined {
  const type = EMPTY_RECORD.exec(text)?.[1];
  const sum = (): number =>
    (text.slice(1).match(/../g) ?? []).reduce((all, pair) => all + Number.parseInt(pair, 16), 0);
  return type !== undefined && sum() % 0x100 === 0 ? type : undefined;
}

/** The records that come before the end. Any note may stand before them or after the end, and comments among them. */
function recordsOf(lines: readonly Line[]): Line[] {
  const isLikeRecord = ({ text }: Line): boolean => LIKE_A_RECORD.test(text);
  const body = lines
    .slice(lines.findIndex(isLikeRecord), lines.findLastIndex(isLikeRecord) + 1)
    .filter((line) => isLikeRecord(line) || !COMMENT.test(line.text));
  const last = body.at(-1) as Line;
  const end = body.find((line) => emptyType(line) === "1") ?? (emptyType(last) === "0" ? last : undefined);
  const records = end ? body.slice(0, body.indexOf(end)) : body;
  const bad = records.find(({ text }) => !RECORD.test(text));
  if (bad && bad !== last) throw fileError("bad-record", bad.number);
  if (!end) throw fileError(EMPTY_RECORD.test(last.text) ? "checksum" : "cut-off", last.number);
  const extra = body.slice(records.length).find((line) => isLikeRecord(line) && !emptyType(line));
  if (extra) throw fileError("after-end", extra.number);
  return records.filter((line) => !emptyType(line));
}

/** The library counts records, and people count lines. */
function explain(message: string, records: readonly Line[]): InputError {
  const line = records[Number(/record (\d+)/i.exec(message)?.[1]) - 1]?.number;
  if (message.startsWith("Checksum")) return fileError("checksum", line);
  if (/^(Duplicated|Overlapping)/.test(message)) return fileError("overlap", line);
  // From 2 GB up, the library's addresses are negative.
  return fileError(/wraps|negative/.test(message) ? "out-of-range" : "bad-record", line);
}

function readBlocks(records: readonly Line[]): [number, Uint8Array][] {
  try {
    return [...MemoryMap.fromHex([...records.map(({ text }) => text), END_RECORD].join("\n"))];
  } catch (error) {
    throw explain((error as Error).message, records);
  }
}

/** An AVR's vectors are four-byte jumps that all begin alike. As 8051 code they are nonsense. */
function isAvr(image: Uint8Array): boolean {
  return [0, 4, 8].every((vector) => image[vector] === 0x0c && image[vector + 1] === 0x94);
}

/** Reads an Intel HEX file, or throws an `InputError` that says what it is instead. */
export function parseHex(bytes: Uint8Array): Program {
  const text = fileText(bytes);
  const lines = linesOf(text.replace(PADDING, "")).flatMap((line, index) =>
    line === "" ? [] : [{ number: index + 1, text: line.replace(COMMENT_AFTER_RECORD, "$1") }],
  );
  const isHex = /^:[\da-f]*$/i.test(lines[0]?.text ?? "") || lines.some((line) => RECORD.test(line.text));
  if (!isHex) throw fileError(identify(text, lines));

  const blocks = readBlocks(recordsOf(lines));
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
