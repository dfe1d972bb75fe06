import { RULE_SETS } from "../../engine/index.ts";
import { checkSchema } from "../../formats/schema.ts";
import { replayHeader } from "../../replay/format.ts";
import { readReplay } from "../../replay/read.ts";
import type { Input, Replay } from "../../replay/replay.ts";
import { SavedGameData, storageError } from "./schemas.ts";
import { idsIn, Slot } from "./slot.ts";

// A browser stores about 5 MB for a site. A packed replay has the fields of a replay file, but its inputs
// are one string, a fifth of the size: `ticks × 256 + buttons` in base 36, with spaces between.

const BUTTON_SETS = 256;
const RADIX = 36;

export function packReplay(replay: Replay): object {
  const inputs = replay.inputs.map(({ ticks, held }) => (ticks * BUTTON_SETS + held).toString(RADIX));
  return { ...replayHeader(replay), inputs: inputs.join(" ") };
}

function unpackInputs(text: unknown): Input[] {
  if (typeof text !== "string" || /[^0-9a-z ]/.test(text)) throw storageError("inputs", "not-packed");
  return (text === "" ? [] : text.split(" ")).map((word, index) => {
    const value = Number.parseInt(word, RADIX);
    if (!(value >= BUTTON_SETS)) throw storageError(`inputs[${index}]`, "no-ticks");
    return { ticks: Math.floor(value / BUTTON_SETS), held: value % BUTTON_SETS };
  });
}

export function unpackReplay(data: unknown): Replay {
  return readReplay(data, unpackInputs, Object.values(RULE_SETS));
}

/** A game under way, as the replay that leads to it. Each has its own slot, so two tabs can each keep theirs. */
export interface SavedGame {
  readonly id: string;
  readonly practice: boolean;
  readonly replay: Replay;
}

function slotOf(rules: string, id: string): Slot<SavedGame & { readonly savedAt: number }> {
  return new Slot(`game.${rules}.${id}`, (data) => {
    const saved = checkSchema(SavedGameData, data);
    return { ...saved, id, replay: unpackReplay(saved.replay) };
  });
}

/** A tab saves as it closes, so after a reload the latest is its own. */
export function latestSavedGame(rules: string): SavedGame | undefined {
  const games = idsIn(`game.${rules}`).flatMap((id) => slotOf(rules, id).read() ?? []);
  return games.sort((a, b) => b.savedAt - a.savedAt)[0];
}

/** The stored game, unless it is still `ticks` long. That usual case is told without unpacking its inputs. */
export function readChangedGame(rules: string, id: string, ticks: number): SavedGame | undefined {
  const length = new Slot(`game.${rules}.${id}`, (data) => (data as { replay?: Replay }).replay?.result?.ticks);
  return length.read() === ticks ? undefined : slotOf(rules, id).read();
}

/** Returns whether the game was stored. */
export function saveGame({ id, practice, replay }: SavedGame): boolean {
  return slotOf(replay.rules.name, id).write({ savedAt: Date.now(), practice, replay: packReplay(replay) });
}

export function forgetSavedGame(rules: string, id: string): void {
  slotOf(rules, id).remove();
}

function lastSlot(rules: string): Slot<Replay> {
  return new Slot(`last.${rules}`, unpackReplay);
}

/** The last game played to its end or given up, record or not. */
export function readLastGame(rules: string): Replay | undefined {
  return lastSlot(rules).read();
}

export function saveLastGame(replay: Replay): void {
  lastSlot(replay.rules.name).write(packReplay(replay));
}
