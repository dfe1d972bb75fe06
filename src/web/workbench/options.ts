import * as v from "valibot";
import {
  type BoardSettings,
  INPUT_NAMES,
  parseFittings,
  RUNNABLE_BOARDS,
  type RunnableBoard,
  runnableBoard,
} from "../../workbench/index.ts";
import { Slot } from "../storage/slot.ts";
import { readFromTab, writeToTab } from "./tab-storage.ts";

const BOUNCE_MICROS = 10_000;

function areParts(parts: Record<string, string[]>): boolean {
  return RUNNABLE_BOARDS.every((board) => parseFittings(board, parts[board.name] ?? []));
}

/** Any other field is a choice for one of the boards' own options. */
const OptionsData = v.looseObject({
  board: v.picklist(RUNNABLE_BOARDS.map(({ name }) => name)),
  crystalHertz: v.number(),
  bounces: v.boolean(),
  /** By board, each as it is written after `--with`. */
  parts: v.optional(v.pipe(v.record(v.string(), v.array(v.string())), v.check(areParts)), {}),
  inputs: v.optional(v.record(v.picklist(INPUT_NAMES), v.union([v.number(), v.literal("dac")])), {}),
});

/** Which board the student has, what is fitted to it, and what its sensors feel. */
export type Options = v.InferOutput<typeof OptionsData>;

const usualChoices = RUNNABLE_BOARDS.flatMap(({ options = [] }) => options).map(({ name, values }) => [
  name,
  Object.keys(values)[0],
]);

const DEFAULT_OPTIONS: Options = {
  ...Object.fromEntries(usualChoices),
  board: runnableBoard().name,
  crystalHertz: runnableBoard().crystalsHertz[0],
  bounces: false,
  parts: {},
  inputs: {},
};

const optionsSlot = new Slot("workbench", (data) => v.parse(OptionsData, data));
const TAB_KEY = "bitfall.workbench.options";

/** Each tab keeps its own, to go with its own program. A new tab starts with those that were chosen last. */
export function readOptions(): Options {
  const options = readFromTab(TAB_KEY, OptionsData) ?? optionsSlot.read() ?? DEFAULT_OPTIONS;
  writeToTab(TAB_KEY, options);
  return options;
}

export function writeOptions(options: Options): void {
  optionsSlot.write(options);
  writeToTab(TAB_KEY, options);
}

/** The options as the workbench takes them. One that does not suit this board waits for a board that it does. */
export function settingsOf({
  board: name,
  crystalHertz,
  bounces,
  parts,
  inputs,
  ...choices
}: Options): Required<BoardSettings> & { readonly board: RunnableBoard } {
  const board = runnableBoard(name);
  return {
    board,
    crystalHertz: board.crystalsHertz.includes(crystalHertz) ? crystalHertz : board.crystalsHertz[0],
    bounceMicros: bounces ? BOUNCE_MICROS : 0,
    choices: Object.fromEntries(Object.entries(choices).map(([option, value]) => [option, String(value)])),
    fittings: parseFittings(board, parts[name] ?? []),
    inputs,
  };
}
