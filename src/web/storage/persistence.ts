import { signal } from "@preact/signals";

/** Safari, and every browser on an iPhone, may clear a site's storage after seven days of use without a visit. */
export function mayClearStorage(): boolean {
  return /AppleWebKit/.test(navigator.userAgent) && !/Chrom/.test(navigator.userAgent);
}

/** Whether a player of such a browser has just got something to lose. */
export const shouldWarn = signal(false);

let hasAsked = false;

/** Asks the browser not to clear the storage when its disk runs low. Firefox asks the player, so wait for a record. */
export function askToPersist({ isFirstRecord = false } = {}): void {
  if (isFirstRecord && mayClearStorage()) shouldWarn.value = true;
  if (!hasAsked) navigator.storage?.persist?.().catch(() => {});
  hasAsked = true;
}
