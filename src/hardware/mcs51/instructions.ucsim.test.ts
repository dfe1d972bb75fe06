import { expect, test } from "vitest";
import { createNoise } from "../parts/noise.ts";
import { decode, disassemble, operandLength } from "./decode.ts";
import { opcodeOf, RESERVED_OPCODE } from "./opcodes.ts";
import { SFR } from "./sfr.ts";
import type { Stc89c52 } from "./stc89c52.ts";
import { TestChip } from "./testing.ts";
import { dumpsIn, setMemory, ucsim } from "./ucsim.testing.ts";

const SEEDS = 24;
const OPCODES = Array.from({ length: 256 }, (_, byte) => byte).filter((byte) => byte !== RESERVED_OPCODE);
/** The SFRs that start nothing. */
const SFRS = [SFR.ACC, SFR.B, SFR.PSW, SFR.SP, SFR.DPL, SFR.DPH, SFR.P0, SFR.P1, SFR.P2, SFR.P3];
const EDGE_VALUES = [0x00, 0x01, 0x09, 0x0f, 0x10, 0x7f, 0x80, 0x99, 0x9a, 0xf0, 0xff];
/** Room for an instruction, what goes before and after it, and a jump away. */
const ROOM = 14;
const ORL_PSW_NOTHING = [0x43, SFR.PSW, 0x00];
const ORL_A_NOTHING = [0x44, 0x00];
const [MOVC_PC, MOVC_DPTR] = [0x83, 0x93];

interface Sample {
  readonly image: Uint8Array;
  readonly ram: Uint8Array;
  readonly xram: Uint8Array;
  readonly executed: number[];
}

function chipWith({ image, ram, xram }: Sample): Stc89c52 {
  const { chip } = new TestChip({ image, labels: new Map() });
  chip.ram.set(ram);
  chip.xram.bytes.set(xram);
  return chip;
}

/**
 * Writes each instruction wherever the last one led, so that jumps and returns are as random as the rest.
 * It deals every opcode twice, and ends early only if it lands on code already written.
 */
function randomProgram(seed: number): Sample {
  const random = createNoise(seed);
  const below = (limit: number): number => Math.floor(random() * limit);
  const pick = (values: readonly number[]): number => values[below(values.length)] ?? 0;
  const data = (): number => (random() < 0.3 ? pick(EDGE_VALUES) : below(256));
  const noise = (length: number): Uint8Array => new Uint8Array(length).map(data);
  const sample: Sample = { image: noise(0x10000), ram: noise(256), xram: noise(256), executed: [] };
  const chip = chipWith(sample);
  const { cpu } = chip;
  const isUsed = new Uint8Array(0x10000);
  const isFree = (address: number, length: number): boolean =>
    address >= 0 && address + length < 0x10000 && !isUsed.subarray(address, address + length).includes(1);

  const execute = (...bytes: number[]): void => {
    cpu.code.set(bytes, cpu.pc);
    isUsed.fill(1, cpu.pc, cpu.pc + bytes.length);
    if (bytes[0] === MOVC_PC) isUsed[(cpu.pc + 1 + cpu.a) & 0xffff] = 1;
    if (bytes[0] === MOVC_DPTR) isUsed[(cpu.sfrPair(SFR.DPL) + cpu.a) & 0xffff] = 1;
    sample.executed.push(bytes[0] ?? 0);
    chip.runUntil(cpu.cycles + 1);
  };
  const operandByte = (form: string): number => {
    if (form === "direct") return random() < 0.4 ? pick(SFRS) : below(0x80);
    if (form.endsWith("bit"))
      return random() < 0.4 ? pick(SFRS.filter((sfr) => sfr % 8 === 0)) + below(8) : below(0x80);
    return form.startsWith("#") ? data() : below(256);
  };
  const landsWell = (bytes: number[]): boolean => {
    cpu.code.set(bytes, cpu.pc);
    const target = decode(cpu.code, cpu.pc).operands.find(({ form }) => /rel|addr/.test(form))?.value;
    return target === undefined || (isFree(target, ROOM) && Math.abs(target - cpu.pc) > ROOM);
  };
  const instruction = (opcode: number): number[] => {
    const forms = opcodeOf(opcode).operands.flatMap((form) => new Array<string>(operandLength(form)).fill(form));
    for (let tries = 0; ; tries++) {
      const bytes = [opcode, ...forms.map(operandByte)];
      if (tries === 50 || landsWell(bytes)) return bytes;
    }
  };

  const deck = [...OPCODES, ...OPCODES].map((opcode) => ({ opcode, order: random() }));
  for (const { opcode } of deck.sort((a, b) => a.order - b.order)) {
    if (!isFree(cpu.pc, ROOM) && isFree(cpu.pc, 3)) execute(...instruction(0x02));
    if (!isFree(cpu.pc, ROOM)) break;
    // ucsim has 64 KB of external RAM, and this chip only its first 256 bytes.
    if (opcodeOf(opcode).mnemonic === "MOVX") execute(0x75, opcode & 0x0f ? SFR.P2 : SFR.DPH, 0);
    // In ucsim, MOVC's address does not wrap at 64 KB.
    if (opcode === MOVC_PC && cpu.pc >= 0xfefe) execute(0x74, 0);
    if (opcode === MOVC_DPTR && cpu.sfr(SFR.DPH) === 0xff) execute(0x75, SFR.DPH, 0xfe);
    const address = cpu.pc;
    execute(...instruction(opcode));
    if (!touchesPsw(cpu.code, address)) continue;
    execute(...ORL_PSW_NOTHING);
    execute(...ORL_A_NOTHING);
  }
  return { ...sample, image: cpu.code };
}

/**
 * After these, ucsim's P is wrong until A is next written, and its register bank until PSW is written whole.
 * differences.ucsim.test.ts shows both.
 */
function touchesPsw(code: Uint8Array, address: number): boolean {
  return /\b(PSW|P|RS0|RS1)\b/.test(disassemble(code, address).text);
}

const STATE =
  /Stop at (\w+): .* stepped (\d+) ticks\n.*\n +(.*)\n.*ACC= (\w+) .* B= (\w+)\n.*PSW= (\w+) .*\nSP (\w+) .*\n +DPTR= (\w+)/g;

const PSW_INDEX = 4;

function statesIn(output: string): number[][] {
  return [...output.matchAll(STATE)].map(([, pc, clocks, bank = "", ...registers]) => [
    Number(pc),
    Number(clocks) / 12,
    ...registers.map(Number),
    ...Buffer.from(bank.replaceAll(" ", ""), "hex"),
  ]);
}

/** Executes one instruction. Returns PC, its cycles, A, B, PSW, SP, DPTR and R0–R7. */
function step(chip: Stc89c52): number[] {
  const { cycles } = chip.cpu;
  chip.runUntil(cycles + 1);
  const bank = chip.cpu.psw & 0x18;
  const registers = [SFR.ACC, SFR.B, SFR.PSW, SFR.SP].map((address) => chip.peek(address));
  const dptr = chip.cpu.sfrPair(SFR.DPL);
  return [chip.cpu.pc, chip.cpu.cycles - cycles, ...registers, dptr, ...chip.ram.subarray(bank, bank + 8)];
}

const samples = Array.from({ length: SEEDS }, (_, seed) => randomProgram(seed));

test("the random programs execute each of the 255 opcodes many times", () => {
  const executed = samples.flatMap((sample) => sample.executed);
  const counts = OPCODES.map((opcode) => executed.filter((byte) => byte === opcode).length);
  expect(Math.min(...counts)).toBeGreaterThanOrEqual(20);
});

test.each(samples.map((_, seed) => seed))("random program %i matches ucsim after every instruction", (seed) => {
  const sample = samples[seed] as Sample;
  const output = ucsim(sample.image, [
    setMemory("iram", sample.ram),
    setMemory("xram", sample.xram),
    ...sample.executed.map(() => "step 1"),
    ...["iram 0 255", "xram 0 255", "sfr 0x80 0xff"].map((range) => `dump /i ${range}`),
  ]);
  const chip = chipWith(sample);
  const states = statesIn(output);
  expect(states).toHaveLength(sample.executed.length);
  for (const state of states) {
    const { text } = disassemble(chip.cpu.code, chip.cpu.pc);
    const isParityUpset = touchesPsw(chip.cpu.code, chip.cpu.pc);
    const ours = step(chip);
    if (isParityUpset) for (const values of [ours, state]) values[PSW_INDEX] = (values[PSW_INDEX] ?? 0) & ~1;
    expect(ours, text).toEqual(state);
  }
  const [ram, xram, sfrs = []] = dumpsIn(output);
  expect([...chip.ram]).toEqual(ram);
  expect([...chip.xram.bytes]).toEqual(xram);
  expect(SFRS.map((address) => chip.peek(address))).toEqual(SFRS.map((address) => sfrs[address - 0x80]));
});

test("every opcode disassembles to ucsim's mnemonic, registers and length", () => {
  const image = new Uint8Array(OPCODES.flatMap((opcode) => [opcode, 0, 0, 0]));
  const lines = [...ucsim(image, [`dc 0 ${image.length}`]).matchAll(/^(0x\w+) +\?? ((?:[\da-f]{2} )+) *(.*)/gm)];
  const shape = (text: string): string => text.replace(/<.*?>|0x[\da-f]+|\.\d|\s/gi, "");
  const theirs = lines
    .filter(([, address]) => Number(address) % 4 === 0 && Number(address) < image.length)
    .map(([, , bytes = "", text = ""]) => `${bytes.length / 3} ${shape(text)}`);
  const ours = OPCODES.map((_, index) => disassemble(image, 4 * index));
  expect(ours.map(({ bytes, text }) => `${bytes.length} ${shape(text)}`)).toEqual(theirs);
});
