// Multiplication, division, saturation, and the instructions that work on halves and bytes.
import { assign, shifted } from "./data-instructions.ts";
import { type Context, type Fields, type Instruction, name, names, type Row, usesPc } from "./encoding.ts";
import { SLOT } from "./state.ts";

/** A division takes 2 to 12, by its operands. */
const DIVISION_CYCLES = 7;

function half(register: number, isTop: number): string {
  return isTop ? `(r${register}>>16)` : `(r${register}<<16>>16)`;
}

function halves(x: number, y: number): string {
  return `${x ? "T" : "B"}${y ? "T" : "B"}`;
}

/** The sum or difference of the two halves' products. With `x`, the halves of the second operand change places. */
function dualProduct({ n, m, x }: Fields, sign: "+" | "-"): string {
  return `${half(n, 0)}*${half(m, x)}${sign}${half(n, 1)}*${half(m, x ^ 1)}`;
}

/** With the PC as `a`, it is the form that adds nothing. `value` is given the addend. */
function accumulate(
  { d, n, m, a }: Fields,
  plain: string,
  adding: string,
  value: (addend: string) => string,
): Instruction | undefined {
  const text = usesPc(a) ? `${plain} ${names(d, n, m)}` : `${adding} ${names(d, n, m, a)}`;
  return assign(text, d, value(usesPc(a) ? "0" : `r${a}`), n, m);
}

/** `low` gives the lower word, and leaves the upper in the state. */
function long({ l, h, n, m }: Fields, mnemonic: string, low: string): Instruction | undefined {
  if (usesPc(l, h, n, m) || l === h) return undefined;
  return { text: `${mnemonic} ${names(l, h, n, m)}`, code: `r${l}=${low};r${h}=s[${SLOT.high}];` };
}

function divide({ u, d, n, m }: Fields, { here }: Context): Instruction | undefined {
  if (usesPc(d, n, m)) return undefined;
  const quotient = u ? `(r${n}>>>0)/(r${m}>>>0)` : `r${n}/r${m}`;
  return {
    text: `${u ? "U" : "S"}DIV ${names(d, n, m)}`,
    code: `if(r${m}===0){${here};core.checkDivision();r${d}=0}else r${d}=${quotient}|0;`,
    cycles: DIVISION_CYCLES,
  };
}

function saturate({ u, h, n, i, d, w }: Fields, context: Context): Instruction | undefined {
  const bits = u ? w : w + 1;
  const range = u ? `0,${2 ** bits - 1}` : `${-(2 ** w)},${2 ** w - 1}`;
  const mnemonic = u ? "USAT" : "SSAT";
  if (h && i === 0) {
    const value = `ops.saturate(${half(n, 0)},${range})&65535|ops.saturate(${half(n, 1)},${range})<<16`;
    return w < 16 ? assign(`${mnemonic}16 ${name(d)},#${bits},${name(n)}`, d, value, n) : undefined;
  }
  const operand = shifted(context, n, 2 * h, i);
  return assign(`${mnemonic} ${name(d)},#${bits},${operand.text}`, d, `ops.saturate(${operand.value},${range})`, n);
}

function pack({ n, i, d, t, m }: Fields, context: Context): Instruction | undefined {
  const operand = shifted(context, m, 2 * t, i);
  const [bottom, top] = t ? [operand.value, `r${n}`] : [`r${n}`, operand.value];
  return assign(`PKH${t ? "TB" : "BT"} ${names(d, n)},${operand.text}`, d, `${bottom}&65535|${top}&-65536`, n, m);
}

/** The bits of each lane, a bit for each lane that subtracts, and whether the second operand's halves change places. */
const PARALLEL: Readonly<Record<number, readonly [name: string, bits: number, subtracts: number, exchanges?: true]>> = {
  0: ["ADD8", 8, 0b0000],
  1: ["ADD16", 16, 0b00],
  2: ["ASX", 16, 0b01, true],
  4: ["SUB8", 8, 0b1111],
  5: ["SUB16", 16, 0b11],
  6: ["SAX", 16, 0b10, true],
};
const PARALLEL_PREFIXES = [
  ["S", "Q", "SH"],
  ["U", "UQ", "UH"],
];
const PARALLEL_KINDS = ["wrap", "saturate", "halve"];

function parallel({ o, u, k, d, n, m }: Fields): Instruction | undefined {
  const [[suffix, bits, subtracts, exchanges] = [], prefix] = [PARALLEL[o], PARALLEL_PREFIXES[u]?.[k]];
  if (!suffix || !prefix) return undefined;
  const second = exchanges ? `r${m}>>>16|r${m}<<16` : `r${m}`;
  const value = `ops.parallel("${PARALLEL_KINDS[k]}",${u === 0},${bits},${subtracts},r${n},${second})`;
  return assign(`${prefix}${suffix} ${names(d, n, m)}`, d, value, n, m);
}

function saturatingSum({ s, x, d, n, m }: Fields): Instruction | undefined {
  const clamped = (value: string): string => `ops.saturate(${value},-2147483648,2147483647)`;
  const value = clamped(`r${m}${s ? "-" : "+"}${x ? clamped(`2*r${n}`) : `r${n}`}`);
  return assign(`Q${x ? "D" : ""}${s ? "SUB" : "ADD"} ${names(d, m, n)}`, d, value, n, m);
}

const X = ["", "X"];
const R = ["", "R"];

// biome-ignore format: an encoding to a line
export const DSP_INSTRUCTIONS: readonly Row[] = [
  ["11101010 1100nnnn 0iiidddd iit0mmmm", pack],
  ["11110011 u0h0nnnn 0iiidddd ii0wwwww", saturate],
  ["11111010 1ooonnnn 1111dddd 0ukkmmmm", parallel],
  ["11111010 1000nnnn 1111dddd 10sxmmmm", saturatingSum],
  ["11111010 1010nnnn 1111dddd 1000mmmm", ({ d, n, m }) => assign(`SEL ${names(d, n, m)}`, d, `ops.select(r${n},r${m})`, n, m)],

  ["11111011 0000nnnn aaaadddd 0000mmmm", (f) => accumulate(f, "MUL", "MLA", (a) => `Math.imul(r${f.n},r${f.m})+${a}|0`)],
  ["11111011 0000nnnn aaaadddd 0001mmmm", ({ d, n, m, a }) => assign(`MLS ${names(d, n, m, a)}`, d, `r${a}-Math.imul(r${n},r${m})|0`, n, m, a)],
  ["11111011 0001nnnn aaaadddd 00xymmmm", (f) =>
    accumulate(f, `SMUL${halves(f.x, f.y)}`, `SMLA${halves(f.x, f.y)}`, (a) => `ops.wrap(${half(f.n, f.x)}*${half(f.m, f.y)}+${a})`)],
  ["11111011 0010nnnn aaaadddd 000xmmmm", (f) => accumulate(f, `SMUAD${X[f.x]}`, `SMLAD${X[f.x]}`, (a) => `ops.wrap(${dualProduct(f, "+")}+${a})`)],
  ["11111011 0100nnnn aaaadddd 000xmmmm", (f) => accumulate(f, `SMUSD${X[f.x]}`, `SMLSD${X[f.x]}`, (a) => `ops.wrap(${dualProduct(f, "-")}+${a})`)],
  ["11111011 0011nnnn aaaadddd 000ymmmm", (f) =>
    accumulate(f, `SMULW${"BT"[f.y]}`, `SMLAW${"BT"[f.y]}`, (a) => `ops.wrap(Math.floor(r${f.n}*${half(f.m, f.y)}/65536)+${a})`)],
  ["11111011 0101nnnn aaaadddd 000rmmmm", (f) =>
    accumulate(f, `SMMUL${R[f.r]}`, `SMMLA${R[f.r]}`, (a) => `(ops.signedLong(r${f.n},r${f.m},${f.r << 31},${a}),s[${SLOT.high}])`)],
  ["11111011 0110nnnn aaaadddd 000rmmmm", ({ d, n, m, a, r }) =>
    assign(`SMMLS${R[r]} ${names(d, n, m, a)}`, d, `(ops.signedLong(-r${n},r${m},${r << 31},r${a}),s[${SLOT.high}])`, n, m, a)],
  ["11111011 0111nnnn aaaadddd 0000mmmm", (f) => accumulate(f, "USAD8", "USADA8", (a) => `ops.differences(r${f.n},r${f.m})+${a}|0`)],

  ["11111011 10u1nnnn 1111dddd 1111mmmm", divide],
  ["11111011 1000nnnn llllhhhh 0000mmmm", (f) => long(f, "SMULL", `ops.signedLong(r${f.n},r${f.m},0,0)`)],
  ["11111011 1100nnnn llllhhhh 0000mmmm", (f) => long(f, "SMLAL", `ops.signedLong(r${f.n},r${f.m},r${f.l},r${f.h})`)],
  ["11111011 1010nnnn llllhhhh 0000mmmm", (f) => long(f, "UMULL", `ops.long(r${f.n}>>>0,r${f.m}>>>0,0,0)`)],
  ["11111011 1110nnnn llllhhhh 0000mmmm", (f) => long(f, "UMLAL", `ops.long(r${f.n}>>>0,r${f.m}>>>0,r${f.l}>>>0,r${f.h})`)],
  ["11111011 1110nnnn llllhhhh 0110mmmm", (f) => long(f, "UMAAL", `ops.long(r${f.n}>>>0,r${f.m}>>>0,(r${f.l}>>>0)+(r${f.h}>>>0),0)`)],
  ["11111011 1100nnnn llllhhhh 10xymmmm", (f) => long(f, `SMLAL${halves(f.x, f.y)}`, `ops.signedLong(${half(f.n, f.x)},${half(f.m, f.y)},r${f.l},r${f.h})`)],
  ["11111011 110snnnn llllhhhh 110xmmmm", (f) =>
    long(f, `${f.s ? "SMLSLD" : "SMLALD"}${X[f.x]}`, `ops.signedLong(${dualProduct(f, f.s ? "-" : "+")},1,r${f.l},r${f.h})`)],
];
