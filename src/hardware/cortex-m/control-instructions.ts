// Branches, IT blocks, and the instructions that speak to the core itself.
import type { Core } from "./core.ts";
import {
  addressText,
  CONDITIONS,
  type Context,
  type Fields,
  type Instruction,
  JUMP,
  leaveFor,
  name,
  names,
  type Row,
  signed,
  usesPc,
} from "./encoding.ts";
import { SPECIAL_REGISTERS } from "./special-registers.ts";
import { ALWAYS, CONDITION_NAMES, LR, SLOT } from "./state.ts";

function branch({ address }: Context, offset: number, mnemonic: string, condition?: string): Instruction {
  const target = (address + 4 + offset) >>> 0;
  return {
    text: `${mnemonic}${addressText(target)}`,
    code: condition ? `if(${condition}){${JUMP}}` : JUMP,
    target,
    leaves: !condition,
  };
}

function branchIf(context: Context, condition: number, offset: number): Instruction | undefined {
  return condition < ALWAYS
    ? branch(context, offset, `B${CONDITION_NAMES[condition]} `, CONDITIONS[condition])
    : undefined;
}

/** Two of the offset's top bits are kept as whether they equal its sign. */
function farBranch({ s, h, l, j, i }: Fields, context: Context): Instruction {
  const offset = signed((s << 24) | ((s ? j : j ^ 3) << 22) | (h << 12) | (i << 1), 25);
  const jump = branch(context, offset, l ? "BL " : "B ");
  return l ? { ...jump, code: `r${LR}=${(context.address + 5) | 0};${JUMP}` } : jump;
}

function exchange({ l, m }: Fields, context: Context): Instruction {
  const link = l ? `r${LR}=${(context.address + 3) | 0};` : "";
  return { text: `${l ? "BLX" : "BX"} ${name(m)}`, code: `t=${context.read(m)};${link}${leaveFor("t")}`, leaves: true };
}

function tableBranch({ n, h, m }: Fields, context: Context): Instruction | undefined {
  if (usesPc(m)) return undefined;
  return {
    text: h ? `TBH [${names(n, m)},LSL #1]` : `TBB [${names(n, m)}]`,
    code: `a=${context.read(n)}+(r${m}<<${h})|0;${context.load(h ? 2 : 1)}${leaveFor(`${context.address + 5}+2*t|0`)}`,
    cycles: 2,
    leaves: true,
  };
}

/** Each bit of the mask above its last 1 is one more instruction, with the condition or its opposite. */
function ifThen({ c, m }: Fields): Instruction | undefined {
  const bits = [...m.toString(2).padStart(4, "0").replace(/10*$/, "")];
  const letters = bits.map((bit) => (Number(bit) === (c & 1) ? "T" : "E")).join("");
  return c > ALWAYS ? undefined : { text: `IT${letters} ${CONDITION_NAMES[c] ?? "AL"}`, code: "", it: (c << 4) | m };
}

function hint({ h }: Fields): Instruction {
  const hints: Record<number, Instruction> = {
    1: { text: "YIELD", code: "" },
    2: { text: "WFE", run: (core) => core.waitFor("event") },
    3: { text: "WFI", run: (core) => core.waitFor("interrupt") },
    4: { text: "SEV", run: (core) => core.signalEvent() },
  };
  return hints[h] ?? { text: "NOP", code: "" };
}

/** Every access is over before the next begins, so only ISB has work to do: it lets a pending exception in. */
const BARRIERS: Readonly<Record<number, Instruction>> = {
  4: { text: "DSB", code: "" },
  5: { text: "DMB", code: "" },
  6: { text: "ISB", run: () => {} },
};

function changeState({ d, i, f }: Fields): Instruction {
  const run = ({ special }: Core): void => {
    if (i) special.write("PRIMASK", d);
    if (f) special.write("FAULTMASK", d);
  };
  return { text: `CPSI${d ? "D" : "E"} ${i ? "i" : ""}${f ? "f" : ""}`, run };
}

function writeSpecial({ n, m, s }: Fields): Instruction | undefined {
  const special = SPECIAL_REGISTERS[s];
  if (!special || usesPc(n) || m === 0) return undefined;
  return {
    text: `MSR ${special},${name(n)}`,
    run: (core) => core.special.write(special, core.state[n] as number, m),
    cycles: 2,
  };
}

function readSpecial({ d, s }: Fields): Instruction | undefined {
  const special = SPECIAL_REGISTERS[s];
  if (!special || usesPc(d)) return undefined;
  const run = (core: Core): void => {
    core.state[d] = core.special.read(special);
  };
  return { text: `MRS ${name(d)},${special}`, run };
}

// biome-ignore format: an encoding to a line
export const CONTROL_INSTRUCTIONS: readonly Row[] = [
  ["01000111 lmmmm000", exchange],
  ["1011o0i1 iiiiinnn", ({ o, i, n }, at) => branch(at, 2 * i, `${o ? "CBNZ" : "CBZ"} ${name(n)},`, `r${n}${o ? "!==" : "==="}0`)],
  ["10110110 011d00if", changeState],
  ["10111110 iiiiiiii", ({ i }) => ({ text: `BKPT #${i}`, run: (core) => core.fail("BKPT") })],
  ["10111111 hhhh0000", hint],
  ["10111111 ccccmmmm", ifThen],
  ["11011111 iiiiiiii", ({ i }) => ({ text: `SVC #${i}`, run: (core) => core.callSupervisor() })],
  ["1101cccc iiiiiiii", ({ c, i }, at) => branchIf(at, c, signed(2 * i, 9))],
  ["11100iii iiiiiiii", ({ i }, at) => branch(at, signed(2 * i, 12), "B ")],

  ["11101000 1101nnnn 11110000 000hmmmm", tableBranch],
  ["11110011 1000nnnn 1000mm00 ssssssss", writeSpecial],
  ["11110011 10101111 10000000 hhhhhhhh", hint],
  ["11110011 10111111 10001111 00101111", () => ({ text: "CLREX", code: `s[${SLOT.exclusive}]=0;` })],
  ["11110011 10111111 10001111 ooooxxxx", ({ o }) => BARRIERS[o]],
  ["11110011 11101111 1000dddd ssssssss", readSpecial],
  ["11110scc cchhhhhh 10j0kiii iiiiiiii", ({ s, c, h, j, k, i }, at) => branchIf(at, c, signed((s << 20) | (k << 19) | (j << 18) | (h << 12) | (i << 1), 21))],
  ["11110shh hhhhhhhh 1lj1jiii iiiiiiii", farBranch],
];
