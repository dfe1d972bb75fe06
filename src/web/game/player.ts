import { computed, signal } from "@preact/signals";
import { type Game, type Handling, MODES, type Rules, type Setup } from "../../engine/index.ts";
import type { Recording } from "../../session/recording.ts";
import { recordOf, table } from "../../session/records.ts";
import { Session } from "../../session/session.ts";
import { lastGameSlot, packReplay } from "../storage/games.ts";
import { askToPersist } from "../storage/persistence.ts";
import { addRecords, records, removeRecord } from "../storage/records.ts";
import { SavedGame } from "../storage/saved-game.ts";
import { MAX_MENU_LEVEL } from "../storage/schemas.ts";
import { settings } from "../storage/settings.ts";
import { newId, randomUint32 } from "../storage/slot.ts";

/** How a view's games are set up and started. */
export interface PlayerOptions {
  readonly rules: Rules;
  /** A board starts a marathon at any key. Otherwise a menu offers the modes, and `start` starts. */
  readonly isBoard: boolean;
}

export interface FinishedGame {
  readonly replay: Recording;
  /** Its id among the records, if it could set one. */
  readonly id?: string;
}

/** The player's own games on one view: their session, and what storage keeps of them. */
export class Player {
  readonly session: Session;
  readonly last = signal<FinishedGame | undefined>(undefined);
  readonly bestScore = computed(() => table(records.value, this.#options.rules.name, "marathon")[0]?.score ?? 0);
  /** Brings back, paused, the game that a restart has just given up. */
  readonly undo = signal<(() => void) | undefined>(undefined);
  readonly #options: PlayerOptions;
  #saved!: SavedGame;

  constructor(options: PlayerOptions) {
    this.#options = options;
    this.session = new Session({
      nextSetup: (previous) => this.#nextSetup(previous),
      best: () => this.bestScore.peek(),
      anyKeyStarts: options.isBoard,
      onEnd: (game, replay) => this.#finish(game, replay),
    });
    this.#resume();
  }

  /** Whether the game on show was taken over from a replay. */
  get isPractice(): boolean {
    return this.#saved.practice;
  }

  /** What the player's next game would have. */
  get handling(): Handling {
    return { ...this.#options.rules.handling, ...settings.peek().handling };
  }

  /** Plays on from the end of a recording, in a game that sets no record. */
  takeOver(replay: Recording): void {
    this.quit();
    this.#takeUp(replay, true);
  }

  quit(): void {
    this.catchUp();
    this.session.quit();
    this.undo.value = undefined;
  }

  /** Stores the game under way, for a reload to resume. */
  save(): void {
    if (!this.session.isUnderWay) return;
    if (this.#saved.elsewhere) {
      // A copy that has not moved has nothing to add. If both tabs have played on, there are two games now.
      if (this.#isAsStored) return;
      this.#renew(this.isPractice);
    }
    this.#saved.write((firstInput) => this.session.replay(firstInput), this.session.isRunning);
  }

  /** Follows what another tab has done with the game paused here. Following its play takes a replay of all of it. */
  catchUp({ onlyIfEnded = false } = {}): void {
    const change = this.session.isPaused && this.#isAsStored && this.#saved.elsewhere;
    if (change === "ended") this.#resume();
    else if (change && !onlyIfEnded) this.#resume(this.#saved);
  }

  get #isAsStored(): boolean {
    return this.session.scene.game.ticks === this.#saved.ticks;
  }

  /** Takes up a stored game, or else the latest, in place of the one on show. */
  #resume(wanted?: SavedGame): void {
    const { name } = this.#options.rules;
    const last = lastGameSlot(name).read();
    this.last.value = last && { replay: last };
    this.undo.value = undefined;
    this.session.discard();
    for (const saved of wanted ? [wanted] : SavedGame.list(name)) {
      const replay = saved.read();
      if (!replay) continue;
      this.session.load(replay);
      this.#saved = saved;
      return;
    }
  }

  #takeUp(replay: Recording, practice: boolean): void {
    this.session.discard();
    this.session.load(replay);
    this.#renew(practice);
    this.save();
  }

  #renew(practice: boolean): void {
    this.#saved = new SavedGame(this.#options.rules.name, practice);
  }

  /** A restart is of the same mode, whatever another tab's menu has chosen since. */
  #nextSetup(previous?: Setup): Setup {
    const { rules, isBoard } = this.#options;
    const { mode = "marathon", startLevel = 1 } = previous ?? settings.peek();
    const menu = isBoard ? {} : { mode, startLevel: MODES[mode].timed ? 1 : Math.min(startLevel, MAX_MENU_LEVEL) };
    this.#renew(false);
    return { rules, seed: randomUint32(), handling: settings.peek().handling ?? undefined, ...menu };
  }

  #finish(game: Game, replay: Recording): void {
    const { practice } = this.#saved;
    if (this.#saved.elsewhere !== "played") this.#saved.remove();
    // A restart straight after a restart should not push the real last game out, nor end the offer to undo.
    if (game.pieces === 0 && game.phase.kind !== "over") return;
    const [id, lastBefore] = [newId(), this.last.peek()];
    const record = practice ? undefined : recordOf(game, replay, new Date().toISOString());
    if (record) askToPersist({ isFirstRecord: records.peek().length === 0 });
    const pushedOut = record ? addRecords([{ id, ...record, replay: packReplay(replay) }]) : [];
    this.#keepLast({ replay, id });
    const undo = (): void => {
      this.undo.value = undefined;
      this.#saved.remove();
      this.#keepLast(lastBefore);
      removeRecord(id, pushedOut);
      this.#takeUp(replay, practice);
    };
    this.undo.value = this.session.isUnderWay ? undo : undefined;
  }

  /** Nothing is given up for it, since it is the first thing to go. */
  #keepLast(last: FinishedGame | undefined): void {
    const slot = lastGameSlot(this.#options.rules.name);
    if (last) slot.write(packReplay(last.replay));
    else slot.remove();
    this.last.value = last;
  }
}
