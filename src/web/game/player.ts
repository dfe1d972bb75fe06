import { computed, signal } from "@preact/signals";
import { type Game, MODES, type Rules, type RulesName, type Setup } from "../../engine/index.ts";
import type { Replay } from "../../replay/replay.ts";
import { recordOf, table } from "../../session/records.ts";
import { Session } from "../../session/session.ts";
import {
  forgetSavedGame,
  latestSavedGame,
  packReplay,
  readChangedGame,
  readLastGame,
  type SavedGame,
  saveGame,
  saveLastGame,
} from "../storage/games.ts";
import { addRecords, records } from "../storage/records.ts";
import { changeSettings, settings } from "../storage/settings.ts";
import { newId, randomUint32 } from "../storage/slot.ts";

/** How a view's games are set up and started. */
export interface PlayerOptions {
  readonly rules: Rules;
  /** A board starts a marathon at any key. Otherwise a menu offers the modes, and `start` starts. */
  readonly isBoard: boolean;
}

export interface FinishedGame {
  readonly replay: Replay;
  readonly practice: boolean;
  /** Its id among the records, if it could set one. */
  readonly id?: string;
}

/** The player's own games on one view: their session, and what storage keeps of them. */
export class Player {
  readonly session: Session;
  readonly last = signal<FinishedGame | undefined>(undefined);
  readonly bestScore = computed(() => table(records.value, this.#options.rules.name, "marathon")[0]?.score ?? 0);
  readonly #options: PlayerOptions;
  #id = newId();
  #practice = false;
  #savedTicks = -1;

  constructor(options: PlayerOptions) {
    const { rules, isBoard } = options;
    this.#options = options;
    this.session = new Session({
      nextSetup: () => this.#nextSetup(),
      best: () => this.bestScore.peek(),
      anyKeyStarts: isBoard,
      onEnd: (game, replay) => this.#finish(game, replay),
    });

    const last = readLastGame(rules.name);
    if (last) this.last.value = { replay: last, practice: false };
    const saved = latestSavedGame(rules.name);
    if (saved) {
      this.session.load(saved.replay);
      this.#id = saved.id;
      this.#practice = saved.practice;
      this.#savedTicks = this.session.scene.game.ticks;
    }
  }

  /** Whether the game on show was taken over from a replay. */
  get isPractice(): boolean {
    return this.#practice;
  }

  takeOver(replay: Replay): void {
    // So that a restart is of the same mode.
    if (!this.#options.isBoard) changeSettings({ mode: replay.mode ?? "marathon" });
    this.session.load(replay);
    this.#renew(true);
    this.save();
  }

  /** Stores the game under way, for a reload to resume. */
  save(): void {
    if (!this.session.isUnderWay) return;
    const { ticks } = this.session.scene.game;
    const others = this.#playedOnElsewhere();
    if (others && ticks === this.#savedTicks) {
      // A copy that has not moved has nothing to add. A reload takes up the other tab's.
      saveGame(others);
      return;
    }
    // Both tabs have played on, so there are two games now.
    if (others) this.#renew(this.#practice);
    if (saveGame({ id: this.#id, practice: this.#practice, replay: this.session.replay() })) this.#savedTicks = ticks;
  }

  /** This game as stored, if another tab has resumed it and played on since this one stored it. */
  #playedOnElsewhere(): SavedGame | undefined {
    return readChangedGame(this.#options.rules.name, this.#id, this.#savedTicks);
  }

  #renew(practice: boolean): void {
    this.#id = newId();
    this.#practice = practice;
    this.#savedTicks = -1;
  }

  #nextSetup(): Setup {
    const { rules, isBoard } = this.#options;
    const { handling, mode, startLevel } = settings.peek();
    const menu = isBoard ? {} : { mode, startLevel: MODES[mode].timed ? 1 : startLevel };
    this.#renew(false);
    return { rules, seed: randomUint32(), handling: handling ?? undefined, ...menu };
  }

  #finish(game: Game, replay: Replay): void {
    const rules = game.rules.name as RulesName;
    if (!this.#playedOnElsewhere()) forgetSavedGame(rules, this.#id);
    // A restart straight after a restart should not push the real last game out.
    if (game.pieces === 0 && game.phase.kind !== "over") return;
    const id = newId();
    const record = this.#practice ? undefined : recordOf(game, replay, new Date().toISOString());
    if (record) addRecords([{ id, ...record, replay: packReplay(replay) }]);
    saveLastGame(replay);
    this.last.value = { replay, practice: this.#practice, id };
  }
}
