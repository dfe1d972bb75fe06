import { learnLabel } from "../input/keyboard.ts";
import { dialog } from "../ui/route.ts";
import { assemblyOf } from "./assembly.ts";
import { bench } from "./bench.ts";

export const PAUSE_CODE = "KeyP";
export const STEP_CODE = "KeyN";

/** A field keeps every key. Lists keep them too, and tabs, sliders and panels the arrows, unless a click chose them. */
function isForBoard({ target, code, ctrlKey, altKey, metaKey }: KeyboardEvent, clicked: Element | null): boolean {
  const element = target as Element;
  if (dialog.peek() || ctrlKey || altKey || metaKey || element.matches("input[type=text]")) return false;
  return element === clicked || !element.matches(code.startsWith("Arrow") ? "select, input, [tabindex]" : "select");
}

/** Lets the keyboard work the board's keys and the debugger, until the returned function is called. */
export function listenToBenchKeys(): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  /** The board's keys that are held down, by the codes of the computer's. */
  const held = new Map<string, string>();
  /** What has the focus, if a pointer put it there. */
  let clicked: Element | null = null;
  const release = (code: string): void => {
    bench.setKey(held.get(code) ?? "", false);
    held.delete(code);
  };
  const releaseAll = (): void => [...held.keys()].forEach(release);
  const onKeyDown = (event: KeyboardEvent): void => {
    const { code, repeat } = event;
    learnLabel(event);
    // macOS sends no key-up for a key let go while Command is down.
    if (event.metaKey) releaseAll();
    if (!isForBoard(event, clicked)) return;
    const place = assemblyOf(bench.workbench).keys.find((each) => each.code === code);
    if (place || code === STEP_CODE || code === PAUSE_CODE) event.preventDefault();
    if (code === STEP_CODE) bench.step();
    if (repeat) return;
    if (code === PAUSE_CODE) bench.togglePause();
    if (!place) return;
    held.set(code, place.name);
    bench.setKey(place.name, true);
  };
  // A scroll bar gives no click, and a label moves the focus only after the pointer is up.
  const onPointer = ({ type, detail }: MouseEvent): void => {
    if (type === "pointerup" || detail > 0) clicked = document.activeElement;
  };
  const onFocusOut = (): void => {
    clicked = null;
  };
  addEventListener("keydown", onKeyDown, { signal });
  addEventListener("keyup", ({ code }) => release(code), { signal });
  addEventListener("blur", releaseAll, { signal });
  addEventListener("pointerup", onPointer, { signal });
  addEventListener("click", onPointer, { signal });
  addEventListener("focusout", onFocusOut, { signal });
  return () => {
    listening.abort();
    releaseAll();
  };
}
