import { Port } from "../parts/port.ts";
import { MOV_DIRECT_DIRECT, operandLength } from "./decode.ts";
import { type Opcode, opcodeOf, RESERVED_OPCODE } from "./opcodes.ts";
import { BIT_NAMES, SFR } from "./sfr.ts";
import { Stc89c52 } from "./stc89c52.ts";

export interface Assembly {
  readonly image: Uint8Array;
  readonly labels: ReadonlyMap<string, number>;
}

const NAMES = new Map([...Object.entries(SFR), ...[...BIT_NAMES].map(([bit, name]) => [name, bit] as const)]);
const FIXED_OPERAND = /^(A|C|AB|DPTR|R\d|@.*)$/;

function fits(form: string, text = ""): boolean {
  if (operandLength(form) === 0) return form === text;
  const prefixOf = (operand: string): string | undefined => /^[#/]/.exec(operand)?.[0];
  return !FIXED_OPERAND.test(text) && prefixOf(form) === prefixOf(text);
}

function findOpcode(mnemonic: string, texts: readonly string[]): [number, Opcode] {
  for (let byte = 0; byte < 0x100; byte++) {
    const opcode = opcodeOf(byte);
    if (byte === RESERVED_OPCODE || opcode.mnemonic !== mnemonic || opcode.operands.length !== texts.length) continue;
    if (opcode.operands.every((form, index) => fits(form, texts[index]))) return [byte, opcode];
  }
  throw new Error(`no such instruction: ${mnemonic} ${texts}`);
}

function encode(mnemonic: string, texts: string[], address: number, evaluate: (text: string) => number): number[] {
  if (mnemonic === "DB") return texts.map(evaluate);
  let [first, { operands }] = findOpcode(mnemonic, texts);
  const next = operands.reduce((end, form) => end + operandLength(form), address + 1);
  const bytes = operands.flatMap((form, index) => {
    if (operandLength(form) === 0) return [];
    const value = evaluate(texts[index]?.replace(/^[#/]/, "") ?? "");
    if (form === "rel" && ((value - next + 0x80) & 0xffff) > 0xff) throw new Error(`${texts[index]} is too far`);
    if (form === "addr11") first |= (value >> 3) & 0xe0;
    return form.endsWith("16") ? [value >> 8, value] : [form === "rel" ? value - next : value];
  });
  return [first, ...(first === MOV_DIRECT_DIRECT ? bytes.reverse() : bytes)];
}

/** Assembles statements, one to a line or parted by `|`. It knows labels, `$`, `P1.3`, ORG, DB and `;` comments. */
export function assemble(source: string, origin = 0): Assembly {
  const labels = new Map<string, number>();
  const image = new Uint8Array(0x10000).fill(0xff);
  let end = 0;
  for (const isLastPass of [false, true]) {
    let address = origin;
    const evaluate = (text: string): number => {
      const [byte = "", bit] = text.split(".");
      if (bit) return (evaluate(byte) < 0x80 ? (evaluate(byte) - 0x20) * 8 : evaluate(byte)) + Number(bit);
      const value = text === "$" ? address : (labels.get(text) ?? NAMES.get(text) ?? Number(text));
      if (Number.isNaN(value) && isLastPass) throw new Error(`no such name: ${text}`);
      return Number.isNaN(value) ? address : value;
    };
    for (const statement of source.replace(/;.*/g, "").split(/[\n|]/)) {
      const [, label, mnemonic, operands] = /^\s*(?:(\w+):)?\s*(\w+)?\s*(.*?)\s*$/.exec(statement) ?? [];
      const texts = operands ? operands.split(/\s*,\s*/) : [];
      if (label) labels.set(label, address);
      if (mnemonic === "ORG") address = evaluate(operands ?? "");
      else if (mnemonic) for (const byte of encode(mnemonic, texts, address, evaluate)) image[address++] = byte;
      end = Math.max(end, address);
    }
  }
  return { image: image.slice(0, end), labels };
}

/** A bare chip with a program, and every change of its pins. */
export class TestChip {
  readonly ports = [new Port(0xff), new Port(0xff), new Port(0xff), new Port(0xff), new Port(0xff)] as const;
  readonly chip: Stc89c52;
  readonly labels: ReadonlyMap<string, number>;
  #pinCycle = 0;

  constructor(program: string | Assembly) {
    const { image, labels } = typeof program === "string" ? assemble(program) : program;
    const setTime = (cycles: number): void => {
      if (cycles < this.#pinCycle) throw new Error("the pins' time went back");
      this.#pinCycle = cycles;
    };
    this.labels = labels;
    this.chip = new Stc89c52({ ports: this.ports, setTime });
    this.chip.flash(image);
  }

  /** Runs to a label, and returns the cycle count there. */
  runTo(label: string, limitCycles = 1e6): number {
    const address = this.labels.get(label) ?? Number.NaN;
    this.chip.stops[address] = 1;
    if (!this.chip.runUntil(this.chip.cpu.cycles + limitCycles)) throw new Error(`it never reached ${label}`);
    this.chip.stops[address] = 0;
    return this.chip.cpu.cycles;
  }

  /** A list that grows with each edge that the chip makes on a pin: its cycle, and the new level. */
  watch(port: 0 | 1 | 2 | 3, pin: number): [number, number][] {
    const edges: [number, number][] = [];
    this.ports[port].onChange((levels) => edges.push([this.#pinCycle, (levels >> pin) & 1]), pin);
    return edges;
  }
}
