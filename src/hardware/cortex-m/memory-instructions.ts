// Loads and stores.
import type { Size } from "./bus.ts";
import { shifted } from "./data-instructions.ts";
import {
  addressText,
  alignedPc,
  type Context,
  type Fields,
  type Instruction,
  immediate,
  leaveFor,
  name,
  names,
  type Row,
  usesPc,
} from "./encoding.ts";
import { LR, PC, SLOT, SP } from "./state.ts";

/** Where an access goes. `start` puts the address in `a`, and `end` changes the base once it is over. */
export interface Place {
  readonly text: string;
  readonly start: string;
  readonly end: string;
}

export function indexed(context: Context, n: number, offset: number, isPre = 1, writesBack = 0): Place {
  if (usesPc(n)) {
    const address = (alignedPc(context) + offset) | 0;
    return { text: `[${addressText(address)}]`, start: `a=${address};`, end: "" };
  }
  const inside = offset === 0 ? `[${name(n)}]` : `[${name(n)},${immediate(offset)}]`;
  return {
    text: isPre ? `${inside}${writesBack ? "!" : ""}` : `[${name(n)}],${immediate(offset)}`,
    start: isPre ? `a=r${n}+ ${offset}|0;` : `a=r${n};`,
    end: writesBack ? `r${n}=r${n}+ ${offset}|0;` : "",
  };
}

function byRegister(context: Context, n: number, m: number, shift = 0): Place {
  const index = shifted(context, m, 0, shift);
  return { text: `[${name(n)},${index.text}]`, start: `a=r${n}+${index.value}|0;`, end: "" };
}

const SUFFIXES = { 1: "B", 2: "H", 4: "" };

function single(context: Context, isLoad: number, size: Size, isSigned: number, t: number, place: Place): Instruction {
  const text = `${isLoad ? "LDR" : "STR"}${isSigned ? "S" : ""}${SUFFIXES[size]} ${name(t)},${place.text}`;
  if (!isLoad) return { text, code: place.start + context.store(size, `r${t}`) + place.end };
  const code = place.start + context.load(size, isSigned === 1) + place.end;
  return t === PC
    ? { text, code: code + leaveFor("t"), cycles: 2, leaves: true }
    : { text, code: `${code}r${t}=t;`, cycles: 2 };
}

function literal(context: Context, t: number, offset: number): Instruction {
  const load = single(context, 1, 4, 0, t, indexed(context, PC, offset));
  const value = context.constantAt(alignedPc(context) + offset);
  return value === undefined || t === PC
    ? load
    : { ...load, text: `LDR ${name(t)},=${addressText(value)}`, code: `r${t}=${value};` };
}

function wide({ s, z, l, t, n, p, u }: Fields, context: Context, place: Place): Instruction | undefined {
  if (z === 3 || (s && (z === 2 || !l)) || (!l && usesPc(t, n)) || (place.end && t === n)) return undefined;
  // There is no cache to load early.
  if (usesPc(t) && z < 2)
    return place.end || (p && u) ? undefined : { text: `${s ? "PLI" : "PLD"} ${place.text}`, code: "" };
  return single(context, l, (1 << z) as Size, s, t, place);
}

/** Only a single load or store may be unaligned. */
function checkAligned({ here }: Context, size = 4): string {
  return size > 1 ? `if(a&${size - 1}){${here};core.fail("UNALIGNED")}` : "";
}

/** Moves words between these places and the addresses from `a` up. */
export function words(context: Context, isLoad: number, places: readonly string[]): string {
  const moves = places.map((place) => (isLoad ? `${context.load(4)}${place}=t;` : context.store(4, place)));
  return checkAligned(context) + moves.join("a=a+4|0;");
}

function multiple(
  context: Context,
  isLoad: number,
  n: number,
  list: number,
  isDown: number,
  writesBack: number,
): Instruction | undefined {
  const registers = [...Array(16).keys()].filter((register) => (list >> register) & 1);
  if (list === 0 || usesPc(n) || registers.includes(SP) || (!isLoad && registers.includes(PC))) return undefined;
  const bytes = 4 * registers.length;
  const isStack = n === SP && writesBack && isLoad !== isDown;
  const mnemonic = `${isLoad ? "LDM" : "STM"}${isDown ? "DB" : ""} ${name(n)}${writesBack ? "!" : ""},`;
  const leaves = registers.includes(PC);
  const moves = words(
    context,
    isLoad,
    registers.map((register) => (register === PC ? "b" : `r${register}`)),
  );
  return {
    text: `${isStack ? (isLoad ? "POP " : "PUSH ") : mnemonic}{${names(...registers)}}`,
    code: `a=r${n}-${isDown ? bytes : 0}|0;${moves}${writesBack ? `r${n}=r${n}${isDown ? "-" : "+"}${bytes}|0;` : ""}${leaves ? leaveFor("b") : ""}`,
    cycles: 1 + registers.length,
    leaves,
  };
}

function dual({ p, u, w, l, n, t, d, i }: Fields, context: Context): Instruction | undefined {
  if (!(p || w) || usesPc(t, d) || (usesPc(n) && (w || !l)) || (w && [t, d].includes(n)) || (l && t === d))
    return undefined;
  const place = indexed(context, n, u ? 4 * i : -4 * i, p, w);
  return {
    text: `${l ? "LDRD" : "STRD"} ${names(t, d)},${place.text}`,
    code: place.start + words(context, l, [`r${t}`, `r${d}`]) + place.end,
    cycles: 3,
  };
}

function loadExclusive(context: Context, size: Size, t: number, n: number, offset = 0): Instruction | undefined {
  if (usesPc(t, n)) return undefined;
  const place = indexed(context, n, offset);
  return {
    text: `LDREX${SUFFIXES[size]} ${name(t)},${place.text}`,
    code: `${place.start}${checkAligned(context, size)}${context.load(size)}r${t}=t;s[${SLOT.exclusive}]=1;`,
    cycles: 2,
  };
}

/** This core's monitor does not compare addresses. */
function storeExclusive(
  context: Context,
  size: Size,
  d: number,
  t: number,
  n: number,
  offset = 0,
): Instruction | undefined {
  if (usesPc(d, t, n) || d === t || d === n) return undefined;
  const place = indexed(context, n, offset);
  const monitor = `s[${SLOT.exclusive}]`;
  return {
    text: `STREX${SUFFIXES[size]} ${names(d, t)},${place.text}`,
    code: `${place.start}${checkAligned(context, size)}if(${monitor}){${context.store(size, `r${t}`)}}r${d}=${monitor}^1;${monitor}=0;`,
    cycles: 2,
  };
}

/** Whether each is a load, its size, and whether it is signed. */
// biome-ignore format: a table
const BY_REGISTER = [[0, 4, 0], [0, 2, 0], [0, 1, 0], [1, 1, 1], [1, 4, 0], [1, 2, 0], [1, 1, 0], [1, 2, 1]] as const;

function narrowByRegister({ o, m, n, t }: Fields, context: Context): Instruction {
  const [isLoad, size, isSigned] = BY_REGISTER[o] ?? BY_REGISTER[0];
  return single(context, isLoad, size, isSigned, t, byRegister(context, n, m));
}

// biome-ignore format: an encoding to a line
export const MEMORY_INSTRUCTIONS: readonly Row[] = [
  ["01001ttt iiiiiiii", ({ t, i }, at) => literal(at, t, 4 * i)],
  ["0101ooom mmnnnttt", narrowByRegister],
  ["011bliii iinnnttt", ({ b, l, i, n, t }, at) => single(at, l, b ? 1 : 4, 0, t, indexed(at, n, b ? i : 4 * i))],
  ["1000liii iinnnttt", ({ l, i, n, t }, at) => single(at, l, 2, 0, t, indexed(at, n, 2 * i))],
  ["1001lttt iiiiiiii", ({ l, t, i }, at) => single(at, l, 4, 0, t, indexed(at, SP, 4 * i))],
  ["1011l10h rrrrrrrr", ({ l, h, r }, at) => multiple(at, l, SP, r | (h << (l ? PC : LR)), l ^ 1, 1)],
  ["1100lnnn rrrrrrrr", ({ l, n, r }, at) => multiple(at, l, n, r, 0, l && (r >> n) & 1 ? 0 : 1)],

  ["1110100p u0wlnnnn rrrrrrrr rrrrrrrr", ({ p, u, w, l, n, r }, at) => (p === u || (w && (r >> n) & 1) ? undefined : multiple(at, l, n, r, p, w))],
  ["11101000 0100nnnn ttttdddd iiiiiiii", ({ n, t, d, i }, at) => storeExclusive(at, 4, d, t, n, 4 * i)],
  ["11101000 0101nnnn tttt1111 iiiiiiii", ({ n, t, i }, at) => loadExclusive(at, 4, t, n, 4 * i)],
  ["11101000 1100nnnn tttt1111 010hdddd", ({ n, t, h, d }, at) => storeExclusive(at, h ? 2 : 1, d, t, n)],
  ["11101000 1101nnnn tttt1111 010h1111", ({ n, t, h }, at) => loadExclusive(at, h ? 2 : 1, t, n)],
  ["1110100p u1wlnnnn ttttdddd iiiiiiii", dual],
  ["11111000 u1011111 ttttiiii iiiiiiii", ({ u, t, i }, at) => literal(at, t, u ? i : -i)],
  ["1111100s uzzlnnnn ttttiiii iiiiiiii", (f, at) => (f.u || usesPc(f.n) ? wide(f, at, indexed(at, f.n, f.u ? f.i : -f.i)) : undefined)],
  ["1111100s 0zzlnnnn tttt1puw iiiiiiii", (f, at) => (usesPc(f.n) || !(f.p || f.w) ? undefined : wide(f, at, indexed(at, f.n, f.u ? f.i : -f.i, f.p, f.w)))],
  ["1111100s 0zzlnnnn tttt0000 00iimmmm", (f, at) => (usesPc(f.n, f.m) ? undefined : wide(f, at, byRegister(at, f.n, f.m, f.i)))],
];
