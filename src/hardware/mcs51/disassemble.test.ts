import { expect, test } from "vitest";
import type { Namer } from "../chip.ts";
import { disassemble } from "./decode.ts";

function at(address: number, bytes: readonly number[], nameOf?: Namer): ReturnType<typeof disassemble> {
  const code = new Uint8Array(0x10000);
  bytes.forEach((byte, offset) => {
    code[(address + offset) & 0xffff] = byte;
  });
  return disassemble(code, address, nameOf);
}

test.each([
  ["NOP", 0, [0x00], 1],
  ["MOV TMOD,#0x21", 0, [0x75, 0x89, 0x21], 2],
  ["MOV 0x31,P1", 0, [0x85, 0x90, 0x31], 2],
  ["MOV DPTR,#0x1234", 0, [0x90, 0x12, 0x34], 2],
  ["SETB TR0", 0, [0xd2, 0x8c], 1],
  ["CLR P3.5", 0, [0xc2, 0xb5], 1],
  ["ANL C,/0x21.2", 0, [0xb0, 0x0a], 2],
  ["DJNZ R7,0x0100", 0x100, [0xdf, 0xfe], 2],
  ["CJNE @R1,#0x08,0x0182", 0x100, [0xb7, 0x08, 0x7f], 2],
  ["SJMP 0xFF82", 0, [0x80, 0x80], 2],
  // The page is the next instruction's.
  ["AJMP 0x0F10", 0x7fe, [0xe1, 0x10], 2],
  ["LJMP 0x1234", 0xffff, [0x02, 0x12, 0x34], 2],
  ["DB 0xA5", 0, [0xa5], 1],
])("%s", (text, address, bytes, cycles) => {
  expect(at(address, bytes)).toEqual({ address, bytes, text, cycles });
});

test("a program's own names replace addresses, and never data", () => {
  const nameOf: Namer = (space, address) => `${space}${address}`;
  expect(at(0, [0x75, 9, 9], nameOf).text).toBe("MOV data9,#0x09");
  expect(at(0, [0x20, 9, 6], nameOf).text).toBe("JB bit9,code9");
  expect(at(0, [0x85, 0xf8, 0x90], nameOf).text).toBe("MOV P1,sfr248");
});
