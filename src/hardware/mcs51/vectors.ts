// Whether a program has a handler for an interrupt. A HEX file does not say, and compilers put other code at the
// vectors that a program does not use, so this follows the code.
import { decode } from "./decode.ts";
import { BRANCH, type Operation } from "./operations.ts";

export const INTERRUPT_COUNT = 6;
const [LJMP, RETI] = [0x02, 0x32];
const ENDS: readonly Operation[] = [BRANCH.jump, BRANCH.jumpIndexed, BRANCH.ret, BRANCH.reti];

function vectorOf(interrupt: number): number {
  return 8 * interrupt + 3;
}

/** The instructions that can run from `start` on, by address, with their lengths. */
function flowFrom(code: Uint8Array, isFilled: Uint8Array, start: number, entersCalls: boolean): Map<number, number> {
  const reached = new Map<number, number>();
  const waiting = [start];
  for (let address = waiting.pop(); address !== undefined; address = waiting.pop()) {
    if (reached.has(address) || !isFilled[address]) continue;
    const { opcode, operands, length } = decode(code, address);
    reached.set(address, length);
    const target = operands.find(({ form }) => form === "rel" || form.startsWith("addr"));
    if (target && (entersCalls || opcode.run !== BRANCH.call)) waiting.push(target.value);
    if (!ENDS.includes(opcode.run)) waiting.push(address + length);
  }
  return reached;
}

/** SDCC fills the unused vectors below its last with a bare RETI, and puts its jump to `main` right after that last. */
function isFiller(code: Uint8Array, interrupt: number): boolean {
  const later = Array.from({ length: INTERRUPT_COUNT - interrupt - 1 }, (_, index) => vectorOf(interrupt + 1 + index));
  return (
    code[vectorOf(interrupt)] === RETI && later.some((vector) => code[vector] === LJMP && code[vector + 3] === LJMP)
  );
}

/** `isFilled` is 1 at each address that the program's file fills. */
export function hasHandler(code: Uint8Array, isFilled: Uint8Array, interrupt: number): boolean {
  const vector = vectorOf(interrupt);
  if (!isFilled[vector] || isFiller(code, interrupt)) return false;
  if ([...flowFrom(code, isFilled, vector, false).keys()].some((address) => code[address] === RETI)) return true;
  // A handler need not return, so a jump counts too, unless it is the main program's.
  const isMains = [...flowFrom(code, isFilled, 0, true)].some(([at, length]) => vector >= at && vector < at + length);
  return decode(code, vector).opcode.run === BRANCH.jump && !isMains;
}
