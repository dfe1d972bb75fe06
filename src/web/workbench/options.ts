import * as v from "valibot";
import { type BoardSettings, RUNNABLE_BOARDS, type RunnableBoard, runnableBoard } from "../../workbench/index.ts";
import { Slot } from "../storage/slot.ts";

const BOUNCE_MICROS = 10_000;

/** Any other field is a choice for one of the boards' own options. */
const OptionsData = v.looseObject({
  board: v.picklist(RUNNABLE_BOARDS.map(({ name }) => name)),
  crystalHertz: v.number(),
  bounces: v.boolean(),
  plugIns: v.optional(v.array(v.string()), []),
});

/** Which board the student has, and what is in its sockets. */
export type Options = v.InferOutput<typeof OptionsData>;

const usualChoices = RUNNABLE_BOARDS.flatMap(({ options = [] }) => options).map(({ name, values }) => [
  name,
  Object.keys(values)[0],
]);

export const DEFAULT_OPTIONS: Options = {
  ...Object.fromEntries(usualChoices),
  board: runnableBoard().name,
  crystalHertz: runnableBoard().crystalsHertz[0],
  bounces: false,
  plugIns: [],
};

export const optionsSlot = new Slot("workbench", (data) => v.parse(OptionsData, data));

/** The options as the workbench takes them. One that does not suit this board waits for a board that it does. */
export function settingsOf({
  board: name,
  crystalHertz,
  bounces,
  plugIns,
  ...choices
}: Options): Required<BoardSettings> & { readonly board: RunnableBoard } {
  const board = runnableBoard(name);
  return {
    board,
    crystalHertz: board.crystalsHertz.includes(crystalHertz) ? crystalHertz : board.crystalsHertz[0],
    bounceMicros: bounces ? BOUNCE_MICROS : 0,
    choices: Object.fromEntries(Object.entries(choices).map(([option, value]) => [option, String(value)])),
    plugIns,
  };
}
