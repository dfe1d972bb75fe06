import { batch, type Signal, signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import {
  type Buttons,
  type GameEvent,
  RULE_SETS,
  type Rules,
  type RulesName,
  TICKS_PER_SECOND,
} from "../../engine/index.ts";
import type { Replay } from "../../replay/replay.ts";
import type { Control, Controls, Scene, Screen } from "../../session/scene.ts";
import { type Pilot, Session } from "../../session/session.ts";
import { Viewer } from "../../session/viewer.ts";
import { Gamepads } from "../input/gamepads.ts";
import { listenToKeys } from "../input/keyboard.ts";
import { randomUint32 } from "../storage/slot.ts";
import { dialog, view } from "../ui/route.ts";
import { Loop } from "./loop.ts";
import { Player, type PlayerOptions } from "./player.ts";

/** A view's display, and its own keys if it has any. */
export interface Display {
  /** Before each tick. */
  read?(controls: Controls): void;
  /** After each tick. */
  show(scene: Scene, events: readonly GameEvent[]): void;
  /** Puts the last tick shown on the page. Draws nothing if nothing changed. */
  paint(): void;
  /** Whether it needs ticks even though the game stands still. */
  isBusy?(): boolean;
}

/** What a view is showing: the player's own game, the autoplayer's, or a replay. */
export type Activity =
  | { readonly kind: "play"; readonly session: Session }
  | { readonly kind: "demo"; readonly session: Session }
  | { readonly kind: "watch"; readonly session: Viewer };

const DEMO_REST_TICKS = 4 * TICKS_PER_SECOND;

/** Closing the page saves too. This is for a browser that crashes or is killed. */
const AUTOSAVE_MS = 10_000;

/** The game loop of one view: it takes every device's controls, runs the ticks, and feeds the display. */
export class GameRunner implements Controls {
  readonly rules: Rules;
  readonly player: Player;
  readonly activity: Signal<Activity>;
  // What the page round the display needs of the scene.
  readonly screen = signal<Screen>("title");
  readonly isRunning = signal(false);
  readonly buttons = signal<Buttons>(0);
  readonly ticks = signal(0);
  #loop: Loop | undefined;

  constructor(options: PlayerOptions) {
    this.rules = options.rules;
    this.player = new Player(options);
    this.activity = signal<Activity>({ kind: "play", session: this.player.session });
    this.#publish();
  }

  /** Only a game that can set a record may raise the best score on show. */
  get scene(): Scene {
    const { kind, session } = this.activity.peek();
    if (kind === "play" && !this.player.isPractice) return session.scene;
    return { ...session.scene, best: this.player.bestScore.peek() };
  }

  /** Plays on a display, until the returned function is called. `isInFront` is false behind a dialog. */
  open(display: Display, isInFront: () => boolean): () => void {
    const gamepads = new Gamepads(this, { isRunning: () => this.isRunning.peek(), isHeard: isInFront });
    const loop = new Loop({
      tick: () => {
        gamepads.poll();
        display.read?.(this);
        const events = this.#tick();
        display.show(this.scene, events);
      },
      paint: () => {
        display.paint();
        this.#publish();
      },
      isIdle: () => this.activity.peek().session.isPaused && !display.isBusy?.() && !gamepads.isConnected,
    });
    const autosave = setInterval(() => this.isRunning.peek() && this.player.save(), AUTOSAVE_MS);
    this.#loop = loop;
    return () => {
      this.pause();
      clearInterval(autosave);
      loop.stop();
      this.#loop = undefined;
    };
  }

  press(control: Control, source: string): void {
    if (this.activity.peek().kind === "demo" && control !== "pause") {
      this.leave();
      if (this.screen.peek() === "title") this.player.session.restart();
    } else {
      this.activity.peek().session.press(control, source);
    }
    this.refresh();
  }

  release(source: string): void {
    this.player.session.release(source);
  }

  tap(control: Control): void {
    this.press(control, "tap");
    this.release("tap");
  }

  /** Stops whatever is on. */
  pause(): void {
    this.activity.peek().session.pause();
    this.suspend();
  }

  /** Pauses and stores the player's own game, as when the window loses focus. */
  suspend(): void {
    this.player.session.pause();
    this.player.save();
    this.refresh();
  }

  quit(): void {
    this.player.session.quit();
    this.leave();
  }

  watch(replay: Replay): void {
    this.#put({ kind: "watch", session: new Viewer(replay) });
  }

  demonstrate(pilot: () => Pilot): void {
    const session = new Session({ nextSetup: () => ({ rules: this.rules, seed: randomUint32() }), pilot });
    session.restart();
    this.#put({ kind: "demo", session });
  }

  /** Goes back from a replay or the demo to the player's own game. */
  leave(): void {
    this.#put({ kind: "play", session: this.player.session });
  }

  /** Call after changing the session from outside a tick. */
  refresh(): void {
    this.#publish();
    this.#loop?.wake();
  }

  #put(activity: Activity): void {
    this.suspend();
    this.activity.value = activity;
    this.refresh();
  }

  #tick(): readonly GameEvent[] {
    const { kind, session } = this.activity.peek();
    if (kind === "demo" && !session.isUnderWay && session.scene.screenTicks >= DEMO_REST_TICKS) session.restart();
    return session.tick();
  }

  #publish(): void {
    const { session } = this.activity.peek();
    const { screen, game } = session.scene;
    batch(() => {
      this.screen.value = screen;
      this.isRunning.value = session.isRunning;
      this.buttons.value = screen === "playing" ? game.buttons : 0;
      this.ticks.value = game.ticks;
    });
  }
}

const runners = new Map<RulesName, GameRunner>();

/** A runner outlives its view, so a game waits, paused, while the player looks at another. */
export function runnerOf(name: RulesName): GameRunner {
  const runner = runners.get(name) ?? new GameRunner({ rules: RULE_SETS[name], isBoard: name !== "modern" });
  runners.set(name, runner);
  return runner;
}

/** The workbench has no game of its own, and borrows that of its board. */
export function currentRunner(): GameRunner {
  return runnerOf(view.value === "workbench" ? "matrix" : view.value);
}

const BUTTON_KEYS = /^(Enter|NumpadEnter|Space)$/;
const FIELD_KEYS = /^(Arrow|Space$|Home$|End$|Page)/;

/** A focused button or field keeps the keys that work it, except that a running game takes all but Enter. */
function isForGame(runner: GameRunner, { code, target }: KeyboardEvent): boolean {
  if (dialog.peek()) return false;
  const focused = target instanceof Element ? target.closest("button, a, input, select, [tabindex]") : null;
  if (!focused) return true;
  if (runner.activity.peek().kind === "play" && runner.isRunning.peek()) return code !== "Enter";
  return !(focused.matches("button, a") ? BUTTON_KEYS : FIELD_KEYS).test(code);
}

/** Plays on a view's display, with the keyboard, for as long as the view is on the page. */
export function useRunner(runner: GameRunner, display: Display): void {
  useLayoutEffect(() => {
    const close = runner.open(display, () => !dialog.peek());
    const stopKeys = listenToKeys(window, runner, {
      claims: (event) => isForGame(runner, event),
      repeats: (control) => runner.activity.peek().kind === "watch" && (control === "left" || control === "right"),
    });
    const listening = new AbortController();
    const suspend = (): void => runner.suspend();
    const { signal } = listening;
    addEventListener("blur", suspend, { signal });
    addEventListener("pagehide", suspend, { signal });
    document.addEventListener("visibilitychange", () => document.hidden && suspend(), { signal });
    return () => {
      listening.abort();
      stopKeys();
      close();
    };
  }, [runner, display]);
}
