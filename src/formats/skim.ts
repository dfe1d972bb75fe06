export const MAX_DEPTH = 32;
export const MAX_FIELDS = 1000;
/** More than the longest replay has. `JSON.parse` would spend many seconds on building them all. */
export const MAX_BRACKETS = 5_200_000;

const QUOTE = 0x22;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
const OPEN_LIST = 0x5b;
const CLOSE_LIST = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;

export interface Suspect {
  /** `structure` is a field given twice, too many fields, too deep a nest, or broken syntax that looks like one. */
  readonly kind: "brackets" | "structure";
  readonly offset: number;
}

/**
 * One quick pass over a whole JSON text, for the first of the faults that `JSON.parse` lets through.
 * Like that, it may throw a `SyntaxError`.
 */
export function skim(text: string): Suspect | undefined {
  /** By depth, the names of the fields so far inside each open bracket. */
  const names: (Set<string> | undefined)[] = [undefined];
  let depth = 0;
  let brackets = 0;
  let lastQuote = 0;
  for (let offset = 0; offset < text.length; offset++) {
    const code = text.charCodeAt(offset);
    if (code === QUOTE) {
      lastQuote = offset;
      offset = closingQuote(text, offset);
    } else if (code === OPEN_LIST || code === OPEN_OBJECT) {
      if (++brackets > MAX_BRACKETS) return { kind: "brackets", offset };
      if (++depth > MAX_DEPTH) return { kind: "structure", offset };
      names[depth] = undefined;
    } else if (code === CLOSE_LIST || code === CLOSE_OBJECT) {
      if (--depth < 0) return { kind: "structure", offset };
    } else if (code === COLON) {
      // Parsed, since one name may be spelt with escapes and without.
      const name: string = JSON.parse(text.slice(lastQuote, offset));
      const seen = names[depth] ?? new Set();
      if (seen.has(name) || seen.add(name).size > MAX_FIELDS) return { kind: "structure", offset };
      names[depth] = seen;
    }
  }
  return undefined;
}

function closingQuote(text: string, opening: number): number {
  let offset = opening + 1;
  for (; offset < text.length; offset++) {
    const code = text.charCodeAt(offset);
    if (code === QUOTE) break;
    if (code === BACKSLASH) offset++;
  }
  return offset;
}
