import { useLayoutEffect } from "preact/hooks";
import { listenToKeys } from "../input/keyboard.ts";
import { dialog } from "../ui/route.ts";
import type { Display, GameRunner } from "./runner.ts";

const BUTTON_KEYS = /^(Enter|NumpadEnter|Space)$/;
const STEP_KEYS = /^Arrow(Left|Right)$/;
const FIELD_KEYS = /^(Arrow|Space$|Home$|End$|Page)/;

/**
 * A focused button or field keeps the keys that work it, except that a running game takes all but Enter,
 * and that ← and → step a replay from anywhere in its bar.
 */
function isForGame(runner: GameRunner, { code, target }: KeyboardEvent): boolean {
  if (dialog.peek()) return false;
  const focused = target instanceof Element ? target.closest("button, a, input, select, [tabindex='0']") : null;
  if (!focused || (STEP_KEYS.test(code) && focused.closest(".replay-bar"))) return true;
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
    addEventListener("focus", () => runner.catchUp(), { signal });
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
