// The ST7920's characters: which each code means, and where its glyph lies in the font that the build makes.

// Node and browsers both have this global; the core's compiler settings know neither.
declare const TextDecoder: new (encoding: string) => { decode(bytes: Uint8Array): string };

/** Sixteen rows of two bytes, with the left dot in the top bit. A narrow glyph uses only the first of each two. */
export const GLYPH_BYTES = 32;

/** The narrow characters below a space, which are those of the IBM PC. */
const SYMBOLS = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
const GARBLED = "\uFFFD";
// GB2312's bytes each run from 0xA1, and it has 87 rows of 94 characters.
const [FIRST, ROWS, ROW_LENGTH] = [0xa1, 87, 94];
const NARROW_CODES = 0x80;

/** Every code that has a glyph, in the font's order. */
export function allCodes(): number[] {
  const wide = Array.from({ length: ROWS * ROW_LENGTH }, (_, index) => {
    return ((FIRST + Math.floor(index / ROW_LENGTH)) << 8) | (FIRST + (index % ROW_LENGTH));
  });
  return [...Array(NARROW_CODES).keys(), ...wide];
}

/** A code that is no character shows as some other, as on the real glass. */
export function glyphIndexOf(code: number): number {
  if (code < 0x100) return code % NARROW_CODES;
  return NARROW_CODES + ROW_LENGTH * (((code >> 8) - FIRST) % ROWS) + (Math.abs((code & 0xff) - FIRST) % ROW_LENGTH);
}

export function characterOf(code: number): string {
  if (code < NARROW_CODES) return code === 0x7f ? "⌂" : (SYMBOLS[code] ?? String.fromCharCode(code));
  if (code < 0x100 || (code & 0xff) < FIRST) return GARBLED;
  return new TextDecoder("gbk").decode(Uint8Array.of(code >> 8, code & 0xff)).replace(/[\uE000-\uF8FF]/, GARBLED);
}
