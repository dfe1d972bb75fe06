import { type Disassembly, hex, type Namer } from "../chip.ts";
import { type Opcode, opcodeOf } from "./opcodes.ts";
import { BIT_NAMES, byteOfBit, SFR_NAMES } from "./sfr.ts";

export interface Operand {
  /** As in the opcode table. */
  readonly form: string;
  /** The data, or the direct, bit or code address. Zero for an operand that takes no bytes. */
  readonly value: number;
}

export interface Decoded {
  readonly opcode: Opcode;
  readonly operands: readonly Operand[];
  readonly length: number;
}

/** The one instruction whose bytes are not in their written order: the source comes first. */
export const MOV_DIRECT_DIRECT = 0x85;

export function operandLength(form: string): number {
  if (form.endsWith("16")) return 2;
  return /^(direct|#data|\/?bit|rel|addr11)$/.test(form) ? 1 : 0;
}

export function decode(code: Uint8Array, address: number): Decoded {
  const byteAt = (offset: number): number => code[(address + offset) & 0xffff] ?? 0xff;
  const opcode = opcodeOf(byteAt(0));
  let length = 1;
  const operands = opcode.operands.map((form): Operand => {
    let value = 0;
    for (let count = operandLength(form); count > 0; count--) value = (value << 8) | byteAt(length++);
    // A jump's target is always the last operand, so this is the next instruction's address.
    const next = address + length;
    if (form === "rel") value = (next + ((value << 24) >> 24)) & 0xffff;
    if (form === "addr11") value |= (next & 0xf800) | ((byteAt(0) >> 5) << 8);
    return { form, value };
  });
  if (byteAt(0) === MOV_DIRECT_DIRECT) operands.reverse();
  return { opcode, operands, length };
}

function directName(address: number, nameOf: Namer): string {
  const name = address < 0x80 ? nameOf("data", address) : (SFR_NAMES.get(address) ?? nameOf("sfr", address));
  return name ?? hex(address, 2);
}

function bitName(address: number, nameOf: Namer): string {
  const byte = byteOfBit(address);
  return nameOf("bit", address) ?? BIT_NAMES.get(address) ?? `${SFR_NAMES.get(byte) ?? hex(byte, 2)}.${address & 7}`;
}

function format({ form, value }: Operand, nameOf: Namer): string {
  switch (form) {
    case "#data":
      return `#${hex(value, 2)}`;
    case "#data16":
      return `#${hex(value, 4)}`;
    case "direct":
      return directName(value, nameOf);
    case "bit":
      return bitName(value, nameOf);
    case "/bit":
      return `/${bitName(value, nameOf)}`;
    case "rel":
    case "addr11":
    case "addr16":
      return nameOf("code", value) ?? hex(value, 4);
    default:
      return form;
  }
}

export function disassemble(code: Uint8Array, address: number, nameOf: Namer = () => undefined): Disassembly {
  const { opcode, operands, length } = decode(code, address);
  return {
    address,
    bytes: Array.from({ length }, (_, offset) => code[(address + offset) & 0xffff] ?? 0xff),
    text: `${opcode.mnemonic} ${operands.map((operand) => format(operand, nameOf)).join(",")}`.trimEnd(),
    cycles: opcode.cycles,
  };
}
