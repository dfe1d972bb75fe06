import { signal } from "@preact/signals";
import { learnLabel } from "../input/keyboard.ts";
import { dialog } from "../ui/route.ts";
import { bench } from "./bench.ts";

/** For the board's keys, in the order of `board.keys`: the row of four as the game uses them, then the keypad. */
export const KEY_CODES: readonly string[] = [
  ...["Left", "Up", "Down", "Right"].map((name) => `Arrow${name}`),
  ...[..."1234"].map((digit) => `Digit${digit}`),
  ...[..."QWERASDFZXCV"].map((letter) => `Key${letter}`),
];

export const PAUSE_CODE = "KeyP";
export const STEP_CODE = "KeyN";

/** The codes of the keyboard's keys that are holding a board's key down. */
export const heldCodes = signal<readonly string[]>([]);

/** Moves one of the board's keys, by its place in `board.keys`. Returns whether the board has it. */
export function setKey(index: number, isDown: boolean): boolean {
  const key = Object.values(bench.workbench.board.keys)[index];
  if (key) bench.presser.set(key, isDown);
  return key !== undefined;
}

/** A field keeps every key. Tabs, sliders and whatever scrolls keep the arrows, if the keyboard put the focus there. */
function isForBoard({ target, code, ctrlKey, altKey, metaKey }: KeyboardEvent): boolean {
  if (dialog.peek() || ctrlKey || altKey || metaKey) return false;
  const element = target as Element;
  if (element.matches("select, input[type=text]")) return false;
  return !(code.startsWith("Arrow") && element.matches("input, [tabindex]"));
}

/** Lets the keyboard work the board's keys and the debugger, until the returned function is called. */
export function listenToBenchKeys(): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  const release = (code: string): void => {
    if (!heldCodes.value.includes(code)) return;
    heldCodes.value = heldCodes.value.filter((held) => held !== code);
    setKey(KEY_CODES.indexOf(code), false);
  };
  const releaseAll = (): void => heldCodes.value.forEach(release);
  const onKeyDown = (event: KeyboardEvent): void => {
    const { code, repeat } = event;
    learnLabel(event);
    // macOS sends no key-up for a key let go while Command is down.
    if (event.metaKey) releaseAll();
    if (!isForBoard(event)) return;
    if (code === STEP_CODE) bench.step();
    if (code === PAUSE_CODE && !repeat) bench.togglePause();
    if (!repeat && setKey(KEY_CODES.indexOf(code), true)) heldCodes.value = [...heldCodes.value, code];
    if (heldCodes.value.includes(code)) event.preventDefault();
  };
  addEventListener("keydown", onKeyDown, { signal });
  addEventListener("keyup", ({ code }) => release(code), { signal });
  addEventListener("blur", releaseAll, { signal });
  return () => {
    listening.abort();
    releaseAll();
  };
}
