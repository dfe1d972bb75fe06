import { signal } from "@preact/signals";
import { learnLabel } from "../input/keyboard.ts";
import { dialog } from "../ui/route.ts";
import { bench } from "./bench.ts";

export const PAUSE_CODE = "KeyP";
export const STEP_CODE = "KeyN";

/** The codes of the keyboard's keys that are holding a board's key down. */
export const heldCodes = signal<readonly string[]>([]);

/** Moves the board's key that this key of the computer's stands for. Returns whether there is one. */
export function setKey(code: string, isDown: boolean): boolean {
  const { board, circuit } = bench.workbench;
  const key = circuit.keys[board.drawing.keys.find((place) => place.code === code)?.name ?? ""];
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
    setKey(code, false);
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
    if (!repeat && setKey(code, true)) heldCodes.value = [...heldCodes.value, code];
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
