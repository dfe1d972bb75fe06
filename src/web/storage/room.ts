import { signal } from "@preact/signals";
import { type Slot, writeProblem } from "./slot.ts";

/** Something in storage that may be given up for something better. */
export interface Spare {
  readonly slot: Slot<unknown>;
  /** What stays in its slot, if anything. */
  readonly rest?: unknown;
  /** Whether the player could have watched it, and so should be told. */
  readonly isMissed: boolean;
}

/** How many replays this page has given up for want of room. */
export const replaysGivenUp = signal(0);

/**
 * Returns whether the data was stored. If storage is full, spares go in their order until it fits.
 * If it does not fit even without them all, they all come back.
 */
export function writeOverSpares(slot: Slot<unknown>, data: unknown, listSpares: () => Spare[]): boolean {
  const problem = writeProblem.peek();
  writeProblem.value = undefined;
  let isWritten = slot.write(data);
  const spares = writeProblem.peek() === "full" ? listSpares() : [];
  const gone: { isMissed: boolean; putBack(): void }[] = [];
  for (const spare of spares) {
    if (isWritten) break;
    gone.push({ isMissed: spare.isMissed, putBack: spare.slot.shrinkTo(spare.rest) });
    isWritten = slot.write(data);
  }
  if (isWritten) replaysGivenUp.value += gone.filter(({ isMissed }) => isMissed).length;
  else for (const { putBack } of gone) putBack();
  if (isWritten || !writeProblem.peek()) writeProblem.value = problem;
  return isWritten;
}
