// The one place that knows which emulator runs which chip.

import { BOARDS } from "../boards/index.ts";
import type { Board, Circuit } from "../hardware/board.ts";
import type { Chip, ChipSpec, Program } from "../hardware/chip.ts";
import { Mcs51 } from "../hardware/mcs51/machine.ts";
import { addCdb } from "./files/cdb.ts";
import { parseHex } from "./files/hex.ts";
import { parseMap } from "./files/map.ts";
import type { Symbols } from "./files/symbols.ts";

/** How one family of chips is run, and how its compilers' files are read. The readers throw an `InputError`. */
export interface Emulator {
  /** `seed` decides whatever the real chip leaves to chance. */
  createChip(circuit: Circuit, crystalHertz: number, seed: number): Chip;
  parseProgram(bytes: Uint8Array): Program;
  parseSymbols(bytes: Uint8Array): Symbols;
  /** For a compiler that keeps its types in a file beside the map, with this extension. */
  readonly types?: { readonly extension: string; add(symbols: Symbols, bytes: Uint8Array): Symbols };
}

const EMULATORS: Readonly<Partial<Record<ChipSpec["family"], Emulator>>> = {
  mcs51: {
    createChip: (...parts) => new Mcs51(...parts),
    parseProgram: parseHex,
    parseSymbols: parseMap,
    types: { extension: ".cdb", add: addCdb },
  },
};

export interface RunnableBoard extends Board {
  readonly emulator: Emulator;
}

/** The boards whose chips have an emulator. */
export const RUNNABLE_BOARDS: readonly RunnableBoard[] = BOARDS.flatMap((board) => {
  const emulator = EMULATORS[board.chip.family];
  return emulator ? [{ ...board, emulator }] : [];
});

/** With no name, the first. */
export function runnableBoard(name?: string): RunnableBoard {
  const board = RUNNABLE_BOARDS.find((each) => name === undefined || each.name === name);
  if (!board) throw new RangeError(`there is no emulator for ${name}`);
  return board;
}
