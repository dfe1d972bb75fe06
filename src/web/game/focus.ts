import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { dialog, isExplaining } from "../ui/route.ts";
import type { GameRunner } from "./runner.ts";

/**
 * Gives the game the focus when the control that had it has gone, as Watch, Close and Resume do once used.
 * Also when a dialog closes: on the button that opened it, Enter would open it again instead of playing.
 */
export function useFocusReturn(element: RefObject<HTMLElement | null>, runner: GameRunner): void {
  const [activity, openDialog] = [runner.activity.value, dialog.value];
  const before = useRef<{ hadDialog: boolean } | undefined>(undefined);
  useLayoutEffect(() => {
    const { current: last } = before;
    before.current = { hadDialog: openDialog !== undefined };
    // A view that has just opened leaves Tab to start from the top, unless it opened to show a replay.
    if (openDialog || (!last && activity.kind !== "watch")) return;
    // By then the rest of the page has rendered too.
    queueMicrotask(() => {
      if (last?.hadDialog || document.activeElement === document.body) element.current?.focus();
    });
  }, [activity, openDialog, runner.screen.value, runner.player.undo.value, isExplaining.value]);
}
