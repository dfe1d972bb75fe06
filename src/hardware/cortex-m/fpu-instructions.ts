// The single-precision floating-point instructions. In their code, `f` holds the bits of S0 to S31.
import { type Context, type Fields, type Instruction, name, names, type Row, usesPc } from "./encoding.ts";
import { indexed, words } from "./memory-instructions.ts";
import { SP } from "./state.ts";

const SIGN = 1 << 31;
const DIVISION_CYCLES = 14;

function using({ here }: Context, text: string, code: string, cycles = 1): Instruction {
  return { text, code: `if(!fpu.isInUse){${here};core.useFpu()}${code}`, cycles };
}

/** A single register's number has its extra bit at the bottom. */
function singles({ d, D, n, N, m, M }: Fields): [d: number, n: number, m: number] {
  return [2 * d + D, 2 * n + N, 2 * m + M];
}

/** By the opcode's three bits and then its fourth. Those that multiply and add round twice, unless they are fused. */
// biome-ignore format: an instruction to a line
const OF_THREE: readonly (readonly [mnemonic: string, value: (d: string, n: string, m: string) => string, cycles?: number] | undefined)[] = [
  ["VMLA", (d, n, m) => `fpu.add(${d},fpu.multiply(${n},${m}))`, 3],
  ["VMLS", (d, n, m) => `fpu.add(${d},fpu.multiply(${n},${m})^${SIGN})`, 3],
  ["VNMLS", (d, n, m) => `fpu.add(${d}^${SIGN},fpu.multiply(${n},${m}))`, 3],
  ["VNMLA", (d, n, m) => `fpu.add(${d}^${SIGN},fpu.multiply(${n},${m})^${SIGN})`, 3],
  ["VMUL", (_, n, m) => `fpu.multiply(${n},${m})`],
  ["VNMUL", (_, n, m) => `fpu.multiply(${n},${m})^${SIGN}`],
  ["VADD", (_, n, m) => `fpu.add(${n},${m})`],
  ["VSUB", (_, n, m) => `fpu.add(${n},${m},-1)`],
  ["VDIV", (_, n, m) => `fpu.divide(${n},${m})`, DIVISION_CYCLES],
  undefined,
  ["VFNMS", (d, n, m) => `fpu.fuse(${d}^${SIGN},${n},${m})`, 3],
  ["VFNMA", (d, n, m) => `fpu.fuse(${d}^${SIGN},${n}^${SIGN},${m})`, 3],
  ["VFMA", (d, n, m) => `fpu.fuse(${d},${n},${m})`, 3],
  ["VFMS", (d, n, m) => `fpu.fuse(${d},${n}^${SIGN},${m})`, 3],
];

function ofThree(fields: Fields, context: Context): Instruction | undefined {
  const [[mnemonic, value, cycles] = [], [d, n, m]] = [OF_THREE[fields.o], singles(fields)];
  return (
    value &&
    using(context, `${mnemonic}.F32 S${d},S${n},S${m}`, `f[${d}]=${value(`f[${d}]`, `f[${n}]`, `f[${m}]`)};`, cycles)
  );
}

/** A row for an instruction with one operand, whose bits `value` is given, with those of its destination. */
function ofOne(
  mnemonicOf: (fields: Fields) => string,
  value: (m: string, fields: Fields, d: string) => string,
  cycles = 1,
): Row[1] {
  return (fields, context) => {
    const [d, , m] = singles(fields);
    return using(
      context,
      `${mnemonicOf(fields)} S${d},S${m}`,
      `f[${d}]=${value(`f[${m}]`, fields, `f[${d}]`)};`,
      cycles,
    );
  };
}

/** Eight bits stand for a sign, three of exponent and four of fraction. */
function moveImmediate(fields: Fields, context: Context): Instruction {
  const { i } = fields;
  const bits = ((i & 0x80) << 24) | (i & 0x40 ? 0x3e00_0000 : 0x4000_0000) | ((i & 0x3f) << 19);
  const [d] = singles(fields);
  return using(context, `VMOV.F32 S${d},#${new Float32Array(Int32Array.of(bits).buffer)[0]}`, `f[${d}]=${bits};`);
}

function compare(fields: Fields, context: Context): Instruction | undefined {
  const [{ z, x }, [d, , m]] = [fields, singles(fields)];
  if (z && m !== 0) return undefined;
  return using(
    context,
    `VCMP${x ? "E" : ""}.F32 S${d},${z ? "#0" : `S${m}`}`,
    `fpu.compare(f[${d}],${z ? 0 : `f[${m}]`},${x === 1});`,
  );
}

function fixedPoint(fields: Fields, context: Context): Instruction | undefined {
  const [{ o, u, x, i }, [d]] = [fields, singles(fields)];
  const [size, spare] = x ? [32, 0] : [16, 16];
  const [fraction, type] = [size - i, `${u ? "U" : "S"}${size}`];
  if (fraction < 0) return undefined;
  const value = o
    ? `fpu.toFixed(f[${d}],${fraction},${size},${u === 0},true)`
    : `fpu.fromFixed(f[${d}]<<${spare}${u ? ">>>" : ">>"}${spare},${fraction},true)`;
  return using(context, `VCVT.${o ? `${type}.F32` : `F32.${type}`} S${d},S${d},#${fraction}`, `f[${d}]=${value};`);
}

/** Between core registers and as many single registers from `first` on. */
function move(
  context: Context,
  toCore: number,
  registers: number[],
  first: number,
  text: string,
): Instruction | undefined {
  if (usesPc(...registers) || first + registers.length > 32 || (toCore && registers[0] === registers[1]))
    return undefined;
  const moves = registers.map((register, index) =>
    toCore ? `r${register}=f[${first + index}];` : `f[${first + index}]=r${register};`,
  );
  const operands = [names(...registers), text];
  return using(context, `VMOV ${toCore ? operands : operands.reverse()}`, moves.join(""), registers.length);
}

function status({ l, t }: Fields, context: Context): Instruction | undefined {
  if (!usesPc(t))
    return l
      ? using(context, `VMRS ${name(t)},FPSCR`, `r${t}=fpu.status;`)
      : using(context, `VMSR FPSCR,${name(t)}`, `fpu.status=r${t};`);
  return l ? using(context, "VMRS APSR_nzcv,FPSCR", "n=fpu.status;z=~n&1<<30;c=n>>>29&1;v=n>>>28&1;") : undefined;
}

/** With `z`, the registers are doubles, which are pairs of singles. */
function placesOf({ z, d, D }: Fields, count: number): { places: string[]; first: string; last: string } | undefined {
  const start = z ? 2 * (16 * D + d) : 2 * d + D;
  const nameOf = (single: number): string => (z ? `D${single >> 1}` : `S${single}`);
  if (count === 0 || start + count > 32) return undefined;
  return {
    places: Array.from({ length: count }, (_, index) => `f[${start + index}]`),
    first: nameOf(start),
    last: nameOf(start + count - 1),
  };
}

function loadOrStore(fields: Fields, context: Context): Instruction | undefined {
  const { u, l, n, z, i } = fields;
  const [registers, place] = [placesOf(fields, 1 + z), indexed(context, n, u ? 4 * i : -4 * i)];
  if (!registers || (usesPc(n) && !l)) return undefined;
  return using(
    context,
    `${l ? "VLDR" : "VSTR"} ${registers.first},${place.text}`,
    place.start + words(context, l, registers.places),
    2 + z,
  );
}

function multiple(fields: Fields, context: Context): Instruction | undefined {
  const { p, u, w, l, n, z, i } = fields;
  const registers = placesOf(fields, z ? i & ~1 : i);
  if (!registers || p === u || (p && !w) || usesPc(n)) return undefined;
  const { first, last, places } = registers;
  const mnemonic =
    n === SP && w && l !== p
      ? l
        ? "VPOP "
        : "VPUSH "
      : `${l ? "VLDM" : "VSTM"}${p ? "DB" : ""} ${name(n)}${w ? "!" : ""},`;
  const code = `a=r${n}-${p ? 4 * i : 0}|0;${words(context, l, places)}${w ? `r${n}=r${n}${p ? "-" : "+"}${4 * i}|0;` : ""}`;
  return using(context, `${mnemonic}{${first === last ? first : `${first}-${last}`}}`, code, 1 + places.length);
}

const HALVES = ["B", "T"];

// biome-ignore format: an encoding to a line
export const FPU_INSTRUCTIONS: readonly Row[] = [
  ["11101110 oDoonnnn dddd1010 NoM0mmmm", ofThree],
  ["11101110 1D11iiii dddd1010 0000iiii", moveImmediate],
  ["11101110 1D110000 dddd1010 01M0mmmm", ofOne(() => "VMOV.F32", (m) => m)],
  ["11101110 1D110000 dddd1010 11M0mmmm", ofOne(() => "VABS.F32", (m) => `${m}&${~SIGN}`)],
  ["11101110 1D110001 dddd1010 01M0mmmm", ofOne(() => "VNEG.F32", (m) => `${m}^${SIGN}`)],
  ["11101110 1D110001 dddd1010 11M0mmmm", ofOne(() => "VSQRT.F32", (m) => `fpu.squareRoot(${m})`, DIVISION_CYCLES)],
  ["11101110 1D110010 dddd1010 t1M0mmmm", ofOne(({ t }) => `VCVT${HALVES[t]}.F32.F16`, (m, { t }) => `fpu.fromHalf(${m}>>>${16 * t}&65535)`)],
  ["11101110 1D110011 dddd1010 t1M0mmmm", ofOne(({ t }) => `VCVT${HALVES[t]}.F16.F32`, (m, { t }, d) => `${d}&${t ? 65535 : -65536}|fpu.toHalf(${m})<<${16 * t}`)],
  ["11101110 1D11010z dddd1010 x1M0mmmm", compare],
  ["11101110 1D111000 dddd1010 s1M0mmmm", ofOne(({ s }) => `VCVT.F32.${s ? "S" : "U"}32`, (m, { s }) => `fpu.fromFixed(${m}${s ? "" : ">>>0"},0,false)`)],
  ["11101110 1D11110s dddd1010 z1M0mmmm", ofOne(({ s, z }) => `VCVT${z ? "" : "R"}.${s ? "S" : "U"}32.F32`, (m, { s, z }) => `fpu.toFixed(${m},0,32,${s === 1},${z === 1})`)],
  ["11101110 1D111o1u dddd1010 x1i0iiii", (f, at) => fixedPoint({ ...f, i: ((f.i & 15) << 1) | (f.i >> 4) }, at)],

  ["11101110 000lnnnn tttt1010 N0010000", ({ l, n, N, t }, at) => move(at, l, [t], 2 * n + N, `S${2 * n + N}`)],
  ["11101110 00hlnnnn tttt1011 00010000", ({ h, l, n, t }, at) => move(at, l, [t], 2 * n + h, `D${n}[${h}]`)],
  ["11101100 010luuuu tttt1010 00M1mmmm", ({ l, u, t, M, m }, at) => move(at, l, [t, u], 2 * m + M, `S${2 * m + M},S${2 * m + M + 1}`)],
  ["11101100 010luuuu tttt1011 0001mmmm", ({ l, u, t, m }, at) => move(at, l, [t, u], 2 * m, `D${m}`)],
  ["11101110 111l0001 tttt1010 00010000", status],
  ["11101101 uD0lnnnn dddd101z iiiiiiii", loadOrStore],
  ["1110110p uDwlnnnn dddd101z iiiiiiii", multiple],
];
