import { checkSchema } from "../../formats/schema.ts";
import type { Input } from "../../replay/replay.ts";
import type { Recording } from "../../session/recording.ts";
import { packInputs, packReplay, unpackInputs, unpackReplay } from "./games.ts";
import { writeMakingRoom } from "./records.ts";
import { GameHeadData, SavedGameData } from "./schemas.ts";
import { idsIn, markUnreadable, newId, Slot } from "./slot.ts";

// A game under way is stored as parts, which are written once each, and a head, which has the setup and the inputs
// since the last part. So a save costs the same at any length. The keys are not those of the first release, which
// may still be running in another tab: it would offer to clear what it cannot read.

const PART_INPUTS = 500;

/** In `writeMakingRoom`, a game under way is worth more than any replay but a best game's. */
const RANK = 1;

interface Head {
  readonly savedAt: number;
  readonly practice: boolean;
  /** Absent in the first release's form. */
  readonly parts?: number;
  readonly replay: Recording;
}

/** One game under way in storage. Each has its own keys, so two tabs can each keep theirs. */
export class SavedGame {
  readonly practice: boolean;
  /** Its length when this tab last stored or read it. */
  ticks: number | undefined;
  readonly #name: string;
  #parts = 0;
  /** Its length under the first release's key, if it was read from there. */
  #oldTicks: number | undefined;

  constructor(rules: string, practice: boolean, id = newId()) {
    this.#name = `${rules}.${id}`;
    this.practice = practice;
  }

  /** Newest first. A tab saves as it closes, so after a reload the first is its own. */
  static list(rules: string): SavedGame[] {
    const ids = new Set([...idsIn(`play.${rules}`), ...idsIn(`game.${rules}`)]);
    return [...ids]
      .flatMap((id) => {
        const head = readHead(`${rules}.${id}`);
        return head ? { game: new SavedGame(rules, head.practice, id), savedAt: head.savedAt } : [];
      })
      .sort((a, b) => b.savedAt - a.savedAt)
      .map(({ game }) => game);
  }

  /** What another tab has done with it since this one stored or read it. */
  get elsewhere(): "played" | "ended" | undefined {
    if (this.ticks === undefined) return undefined;
    const head = readHead(this.#name);
    if (head) return ticksOf(head) === this.ticks ? undefined : "played";
    return headSlot(this.#name).isEmpty && oldSlot(this.#name).isEmpty ? "ended" : undefined;
  }

  read(): Recording | undefined {
    const head = readHead(this.#name);
    if (!head) return undefined;
    // One more than there are is enough to show a gap, whatever number a corrupt head gives.
    const parts = Array.from({ length: Math.min(head.parts ?? 0, this.#partNames().length + 1) }, (_, index) =>
      partSlot(`${this.#name}.${index}`).read(),
    );
    if (parts.some((part) => part?.length !== PART_INPUTS)) {
      for (const name of [`play.${this.#name}`, ...this.#partNames()]) markUnreadable(name);
      return undefined;
    }
    this.ticks = ticksOf(head);
    this.#parts = parts.length;
    this.#oldTicks = head.parts === undefined ? this.ticks : undefined;
    return { ...head.replay, inputs: ([] as Input[]).concat(...(parts as Input[][]), head.replay.inputs) };
  }

  /** `from` gives the game without the inputs before an index. */
  write(from: (firstInput: number) => Recording, isRunning: boolean): void {
    const { inputs, ...replay } = from(this.#parts * PART_INPUTS);
    const ticks = replay.result?.ticks;
    // A game that has only been looked at stays where the first release can still find it.
    if (ticks === this.#oldTicks && !isRunning) return;
    let first = 0;
    // The last input can still grow, so it stays in the head.
    for (; inputs.length - first > PART_INPUTS; first += PART_INPUTS, this.#parts++) {
      const part = packInputs(inputs.slice(first, first + PART_INPUTS));
      if (!writeMakingRoom(partSlot(`${this.#name}.${this.#parts}`), part, RANK)) return;
    }
    const rest = packReplay({ ...replay, inputs: inputs.slice(first) });
    const head = { savedAt: Date.now(), practice: this.practice, parts: this.#parts, replay: rest };
    if (!writeMakingRoom(headSlot(this.#name), head, RANK)) return;
    this.ticks = ticks;
    this.#removeOld();
  }

  remove(): void {
    headSlot(this.#name).remove();
    for (const name of this.#partNames()) new Slot(name, unpackInputs).remove();
    this.#removeOld();
  }

  /** Unless a tab of the first release has played on in it. */
  #removeOld(): void {
    if (this.#oldTicks === undefined) return;
    const slot = oldSlot(this.#name);
    const old = slot.read();
    if (old && ticksOf(old) === this.#oldTicks) slot.remove();
    this.#oldTicks = undefined;
  }

  #partNames(): string[] {
    return idsIn(`part.${this.#name}`).map((index) => `part.${this.#name}.${index}`);
  }
}

function headSlot(name: string): Slot<Head> {
  return new Slot(`play.${name}`, (data) => unpacked(checkSchema(GameHeadData, data)));
}

function oldSlot(name: string): Slot<Head> {
  return new Slot(`game.${name}`, (data) => unpacked(checkSchema(SavedGameData, data)));
}

function partSlot(name: string): Slot<Input[]> {
  return new Slot(`part.${name}`, unpackInputs);
}

function unpacked(head: Omit<Head, "replay"> & { replay: unknown }): Head {
  return { ...head, replay: unpackReplay(head.replay) };
}

function ticksOf({ replay }: Head): number {
  return replay.result?.ticks ?? 0;
}

function readHead(name: string): Head | undefined {
  return headSlot(name).read() ?? oldSlot(name).read();
}
