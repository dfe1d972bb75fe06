// Arithmetic, logic, shifts and bit fields.
import {
  addressText,
  alignedPc,
  type Context,
  type Instruction,
  immediate,
  leaveFor,
  name,
  names,
  type Row,
  usesPc,
} from "./encoding.ts";
import { PC, SP } from "./state.ts";

/** The second operand. `carry` is what a shift leaves for C, if it leaves anything. */
export interface Operand {
  readonly text: string;
  readonly value: string;
  readonly carry?: string;
}

const SHIFTS = ["LSL", "LSR", "ASR", "ROR"];

function constant(value: number): Operand {
  return { text: immediate(value >>> 0), value: `${value | 0}` };
}

export function shifted(context: Context, m: number, type = 0, amount = 0): Operand {
  const x = context.read(m);
  if (type === 0 && amount === 0) return { text: name(m), value: x };
  if (type === 3 && amount === 0) return { text: `${name(m)},RRX`, value: `(c<<31|${x}>>>1)`, carry: `${x}&1` };
  const by = amount || 32;
  const value = [
    `${x}<<${by}`,
    by === 32 ? "0" : `${x}>>>${by}`,
    `${x}>>${Math.min(by, 31)}`,
    `${x}>>>${by}|${x}<<${32 - by}`,
  ];
  const carry = `${x}>>>${type === 0 ? 32 - by : by - 1}&1`;
  return { text: `${name(m)},${SHIFTS[type]} #${by}`, value: `(${value[type]})`, carry };
}

/** Twelve bits that stand for a byte repeated, or a byte rotated. */
function modifiedImmediate(bits: number): Operand {
  const byte = bits & 0xff;
  if (bits < 0x400) return constant(byte * ([1, 0x0001_0001, 0x0100_0100, 0x0101_0101][bits >> 8] ?? 0));
  const value = ((byte | 0x80) << (32 - (bits >> 7))) | 0;
  return { ...constant(value), carry: `${value >>> 31}` };
}

const LOGIC: Readonly<Record<string, string>> = {
  AND: "a&b",
  TST: "a&b",
  BIC: "a&~b",
  ORR: "a|b",
  ORN: "a|~b",
  EOR: "a^b",
  TEQ: "a^b",
  MOV: "b",
  MVN: "~b",
};

const ADD = ["a+b|0", "c=t>>>0<a>>>0?1:0;v=((a^t)&(b^t))>>>31;"] as const;
const SUB = ["a-b|0", "c=a>>>0>=b>>>0?1:0;v=((a^b)&(a^t))>>>31;"] as const;
/** The result, and then the flags C and V. */
const ARITHMETIC: Readonly<Record<string, readonly [string, string]>> = {
  ADD,
  CMN: ADD,
  SUB,
  CMP: SUB,
  RSB: ["b-a|0", "c=b>>>0>=a>>>0?1:0;v=((a^b)&(b^t))>>>31;"],
  ADC: ["a+b+c|0", "c=(a&b|(a|b)&~t)>>>31;v=((a^t)&(b^t))>>>31;"],
  SBC: ["a+~b+c|0", "c=(a&~b|(a|~b)&~t)>>>31;v=((a^b)&(a^t))>>>31;"],
};

/** A comparison has no `d`, and a move no `n`. */
function operation(
  context: Context,
  mnemonic: string,
  setsFlags: boolean,
  d: number | undefined,
  n: number | undefined,
  operand: Operand,
): Instruction {
  const [result, flags] = ARITHMETIC[mnemonic] ?? [LOGIC[mnemonic], operand.carry ? `c=${operand.carry};` : ""];
  const registers = names(...[d, n].filter((each) => each !== undefined));
  const work = `${n === undefined ? "" : `a=${context.read(n)};`}b=${operand.value};t=${result};${setsFlags ? `${flags}n=z=t;` : ""}`;
  const text = `${mnemonic}${setsFlags && d !== undefined ? "S" : ""} ${registers},${operand.text}`;
  if (d === PC) return { text, code: work + leaveFor("t|1"), leaves: true };
  return { text, code: d === undefined ? work : `${work}r${d}=t;` };
}

/** Sixteen-bit instructions set the flags, except in an IT block. */
function narrow(context: Context, mnemonic: string, d: number, n: number | undefined, operand: Operand): Instruction {
  const isComparison = ["TST", "CMP", "CMN"].includes(mnemonic);
  const first = ["MOV", "MVN"].includes(mnemonic) ? undefined : n;
  return operation(
    context,
    mnemonic,
    isComparison || !context.isInItBlock,
    isComparison ? undefined : d,
    first,
    operand,
  );
}

const WIDE: Readonly<Record<number, string>> = {
  0: "AND",
  1: "BIC",
  2: "ORR",
  3: "ORN",
  4: "EOR",
  8: "ADD",
  10: "ADC",
  11: "SBC",
  13: "SUB",
  14: "RSB",
};
/** What each becomes with the PC as its destination, and as its first operand. */
const COMPARISONS: Readonly<Record<string, string>> = { AND: "TST", EOR: "TEQ", ADD: "CMN", SUB: "CMP" };
const MOVES: Readonly<Record<string, string>> = { ORR: "MOV", ORN: "MVN" };

function wide(context: Context, o: number, s: number, d: number, n: number, operand: Operand): Instruction | undefined {
  const plain = WIDE[o] ?? "";
  if (usesPc(d) && (usesPc(n) || !s)) return undefined;
  const mnemonic = usesPc(d) ? COMPARISONS[plain] : usesPc(n) ? MOVES[plain] : plain;
  return mnemonic
    ? operation(context, mnemonic, s === 1, usesPc(d) ? undefined : d, usesPc(n) ? undefined : n, operand)
    : undefined;
}

function shiftByRegister(type: number, setsFlags: boolean, d: number, n: number, m: number): Instruction {
  const flags = `c=ops.shiftCarry(${type},r${n},r${m}&255,c);n=z=t;`;
  return {
    text: `${SHIFTS[type]}${setsFlags ? "S" : ""} ${names(d, n, m)}`,
    code: `t=ops.shift(${type},r${n},r${m}&255);${setsFlags ? flags : ""}r${d}=t;`,
  };
}

/** For an instruction that only computes a value. */
export function assign(text: string, d: number, value: string, ...operands: number[]): Instruction | undefined {
  return usesPc(d, ...operands) ? undefined : { text, code: `r${d}=${value};` };
}

function address(context: Context, d: number, offset: number): Instruction | undefined {
  const value = (alignedPc(context) + offset) | 0;
  return assign(`ADR ${name(d)},${addressText(value)}`, d, `${value}`);
}

/** By the bits of the 32-bit form. The third and fourth extend two bytes at once. */
const EXTENSIONS = [
  ["SXT", "H", "b<<16>>16"],
  ["UXT", "H", "b&65535"],
  ["SXT", "B16", "b<<24>>24&65535|b<<8>>24<<16"],
  ["UXT", "B16", "b&16711935"],
  ["SXT", "B", "b<<24>>24"],
  ["UXT", "B", "b&255"],
] as const;

function extend(
  context: Context,
  kind: number,
  d: number,
  n: number,
  m: number,
  rotation: number,
): Instruction | undefined {
  const [prefix, suffix, value] = EXTENSIONS[kind] ?? [];
  if (!prefix || usesPc(d, m)) return undefined;
  const operand = shifted(context, m, rotation ? 3 : 0, 8 * rotation);
  const sum = suffix === "B16" ? `r${n}+t&65535|(r${n}>>>16)+(t>>>16)<<16` : `r${n}+t|0`;
  return {
    text: usesPc(n)
      ? `${prefix}${suffix} ${name(d)},${operand.text}`
      : `${prefix}A${suffix} ${names(d, n)},${operand.text}`,
    code: `b=${operand.value};t=${value};r${d}=${usesPc(n) ? "t" : sum};`,
  };
}

const REVERSALS = ["REV", "REV16", "RBIT", "REVSH"];

function reverse(kind: number, d: number, m: number): Instruction | undefined {
  const mnemonic = REVERSALS[kind] ?? "";
  return assign(`${mnemonic} ${names(d, m)}`, d, `ops.${mnemonic.toLowerCase()}(r${m})`, m);
}

// biome-ignore format: eight to a line
const NARROW = [
  "AND", "EOR", "LSL", "LSR", "ASR", "ADC", "SBC", "ROR",
  "TST", "RSB", "CMP", "CMN", "ORR", "MUL", "BIC", "MVN",
];

function narrowOfTwo(context: Context, mnemonic: string, d: number, m: number): Instruction {
  const setsFlags = !context.isInItBlock;
  if (SHIFTS.includes(mnemonic)) return shiftByRegister(SHIFTS.indexOf(mnemonic), setsFlags, d, d, m);
  if (mnemonic === "RSB") return narrow(context, mnemonic, d, m, constant(0));
  if (mnemonic !== "MUL") return narrow(context, mnemonic, d, d, shifted(context, m));
  return {
    text: `MUL${setsFlags ? "S" : ""} ${names(d, m, d)}`,
    code: `${setsFlags ? "n=z=" : ""}r${d}=Math.imul(r${d},r${m});`,
  };
}

function bitField(d: number, n: number, lowest: number, highest: number): Instruction | undefined {
  if (highest < lowest) return undefined;
  const mask = (-1 >>> (31 - highest + lowest)) << lowest;
  const field = `#${lowest},#${highest - lowest + 1}`;
  if (usesPc(n)) return assign(`BFC ${name(d)},${field}`, d, `r${d}&${~mask}`);
  return assign(`BFI ${names(d, n)},${field}`, d, `r${d}&${~mask}|r${n}<<${lowest}&${mask}`);
}

// biome-ignore format: an encoding to a line
export const DATA_INSTRUCTIONS: readonly Row[] = [
  ["000110sm mmnnnddd", ({ s, m, n, d }, at) => narrow(at, s ? "SUB" : "ADD", d, n, shifted(at, m))],
  ["000111si iinnnddd", ({ s, i, n, d }, at) => narrow(at, s ? "SUB" : "ADD", d, n, constant(i))],
  ["000ttiii iimmmddd", ({ t, i, m, d }, at) => narrow(at, "MOV", d, undefined, shifted(at, m, t, i))],
  ["001ooddd iiiiiiii", ({ o, d, i }, at) => narrow(at, ["MOV", "CMP", "ADD", "SUB"][o] ?? "", d, d, constant(i))],
  ["010000oo oommmddd", ({ o, m, d }, at) => narrowOfTwo(at, NARROW[o] ?? "", d, m)],
  ["01000100 dmmmmddd", ({ d, m }, at) => operation(at, "ADD", false, d, d, shifted(at, m))],
  ["01000101 nmmmmnnn", ({ n, m }, at) => operation(at, "CMP", true, undefined, n, shifted(at, m))],
  ["01000110 dmmmmddd", ({ d, m }, at) => operation(at, "MOV", false, d, undefined, shifted(at, m))],
  ["10100ddd iiiiiiii", ({ d, i }, at) => address(at, d, 4 * i)],
  ["10101ddd iiiiiiii", ({ d, i }, at) => operation(at, "ADD", false, d, SP, constant(4 * i))],
  ["10110000 siiiiiii", ({ s, i }, at) => operation(at, s ? "SUB" : "ADD", false, SP, SP, constant(4 * i))],
  ["10110010 ubmmmddd", ({ u, b, m, d }, at) => extend(at, 4 * b + u, d, PC, m, 0)],
  ["10111010 oommmddd", ({ o, m, d }) => (o === 2 ? undefined : reverse(o, d, m))],

  ["1110101o ooosnnnn 0iiidddd iittmmmm", ({ o, s, n, d, i, t, m }, at) => (usesPc(m) ? undefined : wide(at, o, s, d, n, shifted(at, m, t, i)))],
  ["11110i0o ooosnnnn 0iiidddd iiiiiiii", ({ o, s, n, d, i }, at) => wide(at, o, s, d, n, modifiedImmediate(i))],
  ["11110i10 s0s01111 0iiidddd iiiiiiii", ({ s, d, i }, at) => (s % 3 ? undefined : address(at, d, s ? -i : i))],
  ["11110i10 0000nnnn 0iiidddd iiiiiiii", ({ n, d, i }) => assign(`ADDW ${names(d, n)},${immediate(i)}`, d, `r${n}+${i}|0`, n)],
  ["11110i10 1010nnnn 0iiidddd iiiiiiii", ({ n, d, i }) => assign(`SUBW ${names(d, n)},${immediate(i)}`, d, `r${n}-${i}|0`, n)],
  ["11110i10 0100hhhh 0iiidddd iiiiiiii", ({ h, d, i }) => assign(`MOVW ${name(d)},${immediate((h << 12) | i)}`, d, `${(h << 12) | i}`)],
  ["11110i10 1100hhhh 0iiidddd iiiiiiii", ({ h, d, i }) => assign(`MOVT ${name(d)},${immediate((h << 12) | i)}`, d, `r${d}&65535|${(h << 28) | (i << 16)}`)],
  ["11110011 u100nnnn 0iiidddd ii0wwwww", ({ u, n, i, d, w }) => (i + w > 31 ? undefined :
    assign(`${u ? "U" : "S"}BFX ${names(d, n)},#${i},#${w + 1}`, d, `r${n}<<${31 - i - w}${u ? ">>>" : ">>"}${31 - w}|0`, n))],
  ["11110011 0110nnnn 0iiidddd ii0hhhhh", ({ n, i, d, h }) => bitField(d, n, i, h)],
  ["11111010 0ttsnnnn 1111dddd 0000mmmm", ({ t, s, n, d, m }) => (usesPc(d, n, m) ? undefined : shiftByRegister(t, s === 1, d, n, m))],
  ["11111010 0ooonnnn 1111dddd 10rrmmmm", ({ o, n, d, r, m }, at) => extend(at, o, d, n, m, r)],
  ["11111010 1001nnnn 1111dddd 10oommmm", ({ n, d, o, m }) => (n === m ? reverse(o, d, m) : undefined)],
  ["11111010 1011nnnn 1111dddd 1000mmmm", ({ n, d, m }) => (n === m ? assign(`CLZ ${names(d, m)}`, d, `Math.clz32(r${m})`, m) : undefined)],
];
