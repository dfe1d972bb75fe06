import type { Space } from "../../hardware/chip.ts";
import { type ProgramSymbol, Symbols } from "./symbols.ts";
import { fileError, fileText, isUtf16, linesOf } from "./text.ts";

/** Such as `C:0613H  PUBLIC  main` or `B:00A0H.2  PUBLIC  LSA`. */
const KEIL_SYMBOL = /^([CDIXB]):([\dA-F]{4})H(?:\.([0-7]))?\s+(?:PUBLIC|SYMBOL)\s+(\S+)$/i;
const KEIL_PROCEDURE = /^-{7}\s+(PROC|ENDPROC)\s+(\S+)$/;
/** The compiler's own labels, and its blocks of arguments, such as `?_PRINTF?BYTE`. */
const KEIL_NOISE = /^(?:L\?|_ICE_DUMMY_$|\?.*\?(?:BYTE|BIT)$)/;

/** Such as `CSEG  0000006D  00000043 =  67. bytes (REL,CON,CODE)`. */
const SDCC_AREA = /^(\S+)\s.{0,80}\. bytes \(([A-Z,]+)\)$/;
/** Such as `C:  0000007F  _main  game`. */
const SDCC_SYMBOL = /^(?:[A-Z]:\s+)?([\dA-F]{4,8})\s+(\S+)/i;
/** A global is `_name`. A static appears only with `--debug`, as `Fmodule$name$…`. */
const SDCC_NAME = /^(?:_|F[^$]+\$)(\w+)(?:$|\$)/;
const SDCC_STACK = "__start__stack";

/** The start and size of a stretch of code, such as Keil's `CODE  0003H  0046H  UNIT`. */
const CODE_SEGMENT = {
  keil: /^CODE\s+([\dA-F]{4})H\s+([\dA-F]{4})H\s/,
  sdcc: /^\S+\s+([\dA-F]{4,8})\s+([\dA-F]{4,8}) =.{0,80},CODE\)$/,
};

export function mapFormatOf(text: string): "keil" | "sdcc" | undefined {
  if (/\bB?L51 (?:BANKED )?LINKER/.test(text)) return "keil";
  return text.includes("ASxxxx Linker") ? "sdcc" : undefined;
}

function keilPlace(letter: string, byte: number, bit: number): { space: Space; address: number } {
  if (letter === "B") return { space: "bit", address: (byte < 0x80 ? (byte - 0x20) * 8 : byte) + bit };
  if (letter === "C" || letter === "X") return { space: letter === "C" ? "code" : "xdata", address: byte };
  return { space: letter === "D" && byte >= 0x80 ? "sfr" : "data", address: byte };
}

function readKeil(lines: readonly string[]): ProgramSymbol[] {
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
    const place = keilPlace(letter.toUpperCase(), Number.parseInt(byte, 16), Number(bit));
    // `_` marks a function that takes arguments in registers, and `_?` a reentrant one.
    const name = place.space === "code" ? linkName.replace(/^_\??/, "") : linkName;
    if (place.space === "code") functions.set(linkName.toUpperCase(), name);
    symbols.push({ name, ...place, ...(owner && { owner }) });
  }
  return symbols;
}

function sdccSpace(area: string, attributes: readonly string[]): Space | undefined {
  if (attributes.includes("CODE")) return "code";
  if (attributes.includes("XDATA")) return "xdata";
  if (attributes.includes("BIT") || area === "BSEG") return "bit";
  // SFRs and their bits lie mixed in one absolute area, and nothing tells which is which.
  return area === "." ? undefined : "data";
}

function readSdcc(lines: readonly string[]): ProgramSymbol[] {
  const symbols: ProgramSymbol[] = [];
  let space: Space | undefined;
  for (const line of lines) {
    const [, area, attributes = ""] = SDCC_AREA.exec(line) ?? [];
    if (area) space = sdccSpace(area, attributes.split(","));
    const [, address = "", linkName = ""] = SDCC_SYMBOL.exec(line) ?? [];
    const name = SDCC_NAME.exec(linkName)?.[1];
    if (space && name && linkName !== SDCC_STACK) symbols.push({ name, space, address: Number.parseInt(address, 16) });
  }
  return symbols;
}

function codeEndOf(lines: readonly string[], segment: RegExp): number | undefined {
  let end: number | undefined;
  for (const line of lines) {
    const [, start = "0", size = "0"] = segment.exec(line) ?? [];
    const bytes = Number.parseInt(size, 16);
    // SDCC lists data placed with `__at` as if it were at 0, so the end is unknown.
    if (bytes > 0 && line.includes("(ABS,")) return undefined;
    if (bytes > 0) end = Math.max(end ?? 0, Number.parseInt(start, 16) + bytes);
  }
  return end;
}

/** Reads a Keil .M51 or SDCC .map file, or throws an `InputError`. */
export function parseMap(bytes: Uint8Array): Symbols {
  const text = fileText(bytes);
  const format = mapFormatOf(text);
  if (!format) throw fileError(isUtf16(text) ? "utf-16" : "not-a-map");
  const lines = linesOf(text);
  return new Symbols((format === "keil" ? readKeil : readSdcc)(lines), codeEndOf(lines, CODE_SEGMENT[format]));
}
