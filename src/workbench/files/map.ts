// The maps of Keil's BL51 and of SDCC's linker.
import type { Space } from "../../hardware/chip.ts";
import { type Layout, type ProgramSymbol, type Segment, Symbols } from "./symbols.ts";
import { fileError, fileText, isUtf16, linesOf } from "./text.ts";

/** Such as `C:0613H  PUBLIC  main` or `B:00A0H.2  PUBLIC  LSA`. */
const KEIL_SYMBOL = /^([CDIXB]):([\dA-F]{4})H(?:\.([0-7]))?\s+(?:PUBLIC|SYMBOL)\s+(\S+)$/i;
/** Such as `CODE  0003H  0046H  UNIT  ?PR?MAIN?MAIN`. */
const KEIL_SEGMENT = /^(CODE|REG|DATA|IDATA|XDATA|BIT)\s+([\dA-F]{4})H(?:\.(\d))?\s+([\dA-F]{4})H(?:\.(\d))?\s(.*)/;
const KEIL_PROCEDURE = /^-{7}\s+(PROC|ENDPROC)\s+(\S+)$/;
/** The compiler's own labels, and its blocks of arguments, such as `?_PRINTF?BYTE`. */
const KEIL_NOISE = /^(?:L\?|_ICE_DUMMY_$|\?.*\?(?:BYTE|BIT)$)/;

/** Such as `CSEG  0000006D  00000043 =  67. bytes (REL,CON,CODE)`. */
const SDCC_AREA = /^(\. +\S+|\S+)\s+([\dA-F]{4,8})\s+([\dA-F]{4,8}) =.{0,80}\. bytes \(([A-Z,]+)\)$/;
/** Such as `C:  0000007F  _main  game`, which ends with its module. */
const SDCC_SYMBOL = /^(?:[A-Z]:\s+)?([\dA-F]{4,8})\s+(\S+)\s*(\S*)/i;
/** A global is `_name`. Only `--debug` adds a file's statics, as `Fmodule$name$…`, and `Lmodule.function$name$…`. */
const SDCC_NAME = /^(?:_|F[^$]+\$|L[^$]+\.(\w+)\$(?=\w+\$))(\w+)(?:$|\$)/;
const SDCC_STACK = "__start__stack";

/** A map with the first of a pair has lost its end unless the second follows. */
const BRACKETS = {
  keil: [
    [/INVOKED BY|LINK MAP OF MODULE/, /RUN COMPLETE/],
    [/-{7} +MODULE/, /-{7} +ENDMOD/],
  ],
  sdcc: [[/^Hexadecimal/, /^Files Linked/]],
} as const;

const LJMP = 0x02;

export function mapFormatOf(text: string): "keil" | "sdcc" | undefined {
  if (/\bB?L51 (?:BANKED )?LINKER/.test(text)) return "keil";
  return text.includes("ASxxxx Linker") ? "sdcc" : undefined;
}

function fromHex(digits: string): number {
  return Number.parseInt(digits, 16);
}

function codeEndOf(segments: readonly Segment[]): number | undefined {
  const ends = segments.filter(({ space, start, end }) => space === "code" && end > start).map(({ end }) => end);
  return ends.length > 0 ? Math.max(...ends) : undefined;
}

/** Both compilers' start-up code ends so. */
function jumpToMain(symbols: readonly ProgramSymbol[]): Layout["landmark"] {
  const main = symbols.find(({ name, space }) => name === "main" && space === "code");
  return main && [LJMP, main.address >> 8, main.address & 0xff];
}

function keilPlace(letter: string, byte: number, bit: number): { space: Space; address: number } {
  if (letter === "B") return { space: "bit", address: (byte < 0x80 ? (byte - 0x20) * 8 : byte) + bit };
  if (letter === "C" || letter === "X") return { space: letter === "C" ? "code" : "xdata", address: byte };
  return { space: letter === "D" && byte >= 0x80 ? "sfr" : "data", address: byte };
}

function keilSegments(lines: readonly string[]): (Segment & { name: string })[] {
  return lines.flatMap((line) => {
    const [, type, base = "", bit = "0", bytes = "", bits = "0", name = ""] = KEIL_SEGMENT.exec(line) ?? [];
    if (!type) return [];
    const { space, address } = keilPlace(type.charAt(0), fromHex(base), Number(bit));
    return { space, name, start: address, end: address + fromHex(bytes) * (space === "bit" ? 8 : 1) + Number(bits) };
  });
}

function readKeil(lines: readonly string[]): Symbols {
  const symbols: ProgramSymbol[] = [];
  // A PROC line gives its function's name in capitals.
  const functions = new Map<string, string>();
  let owner: string | undefined;
  for (const line of lines) {
    const [, keyword, procedure = ""] = KEIL_PROCEDURE.exec(line) ?? [];
    if (keyword && !KEIL_NOISE.test(procedure)) {
      owner = keyword === "PROC" ? (functions.get(procedure) ?? procedure) : undefined;
    }
    const [, letter, byte = "", bit = "0", linkName = ""] = KEIL_SYMBOL.exec(line) ?? [];
    if (!letter || KEIL_NOISE.test(linkName)) continue;
    const place = keilPlace(letter.toUpperCase(), fromHex(byte), Number(bit));
    // `_` marks a function that takes arguments in registers, and `_?` a reentrant one.
    const name = place.space === "code" ? linkName.replace(/^_\??/, "") : linkName;
    if (place.space === "code") functions.set(linkName.toUpperCase(), name);
    symbols.push({ name, ...place, ...(owner && { owner }) });
  }
  const segments = keilSegments(lines);
  return new Symbols(symbols, {
    codeEnd: codeEndOf(segments),
    landmark: segments.some(({ name }) => name.endsWith("?C_C51STARTUP")) ? jumpToMain(symbols) : undefined,
    overlays: segments.filter(({ name }) => /_GROUP_$|REG BANK/.test(name)),
    isBigEndian: true,
  });
}

function sdccSpace(area: string, attributes: readonly string[]): Space {
  if (attributes.includes("CODE")) return "code";
  if (attributes.includes("XDATA")) return "xdata";
  if (attributes.includes("BIT") || area === "BSEG") return "bit";
  // SFRs, their bits and variables placed with `__at` lie mixed in one area. Only the .cdb tells which is which.
  return area.startsWith(".") ? "sfr" : "data";
}

function readSdcc(lines: readonly string[]): Symbols {
  const symbols: ProgramSymbol[] = [];
  const areas: (Segment & { name: string; isPlaced: boolean })[] = [];
  for (const line of lines) {
    const [, area, base = "", bytes = "", attributes = ""] = SDCC_AREA.exec(line) ?? [];
    if (area) {
      const [space, start] = [sdccSpace(area, attributes.split(",")), fromHex(base)];
      areas.push({ name: area, space, start, end: start + fromHex(bytes), isPlaced: attributes.startsWith("ABS") });
    }
    const space = areas.at(-1)?.space;
    const [, address = "", linkName = "", module = ""] = SDCC_SYMBOL.exec(line) ?? [];
    const [, owner, name] = SDCC_NAME.exec(linkName) ?? [];
    // The run-time library's modules begin with an underscore, as that of its frame pointer, `bp`, does.
    const isCompilers = space !== "code" && (linkName === SDCC_STACK || module.startsWith("_"));
    if (!space || space === "sfr" || !name || isCompilers) continue;
    symbols.push({ name, space, address: fromHex(address), ...(owner && { owner }) });
  }
  return new Symbols(symbols, {
    // Data placed with `__at` is listed as if it were at 0.
    codeEnd: codeEndOf(areas.filter(({ isPlaced }) => !isPlaced)),
    hasPlacedCode: codeEndOf(areas.filter(({ isPlaced }) => isPlaced)) !== undefined,
    landmark: symbols.some(({ name }) => name === "_sdcc_program_startup") ? jumpToMain(symbols) : undefined,
    overlays: areas.filter(({ name }) => name === "OSEG"),
  });
}

/** Reads a Keil .M51 or SDCC .map file, or throws an `InputError`. */
export function parseMap(bytes: Uint8Array): Symbols {
  const text = fileText(bytes);
  const format = mapFormatOf(text);
  if (!format) throw fileError(isUtf16(text) ? "utf-16" : "not-a-map");
  const lines = linesOf(text);
  const symbols = (format === "keil" ? readKeil : readSdcc)(lines);
  const lastWith = (pattern: RegExp): number => lines.findLastIndex((line) => pattern.test(line));
  const isEmpty = symbols.all.length === 0 && symbols.layout.codeEnd === undefined;
  if (isEmpty || BRACKETS[format].some(([opening, closing]) => lastWith(opening) > lastWith(closing))) {
    throw fileError("map-cut-off");
  }
  return symbols;
}
