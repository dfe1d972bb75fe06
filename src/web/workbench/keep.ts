// Keeps the workbench through a reload of the page.
import { batch, effect, signal } from "@preact/signals";
import { newId } from "../storage/slot.ts";
import { bench } from "./bench.ts";
import { type Kept, type KeptState, KeptStore } from "./kept-store.ts";
import { sources } from "./loaded.ts";
import { attempt, Refusal, readBuild, type Sources } from "./sources.ts";
import { chosenTypes, openTab } from "./view-state.ts";

/** A database that never answers must not hold up a dropped file. */
const LONGEST_WAIT_MS = 2000;

/** False while storage is blocked or full. */
export const isKept = signal(true);

const store = new KeptStore();
let written: { files?: Sources; filesId: string; text?: string } = { filesId: "" };

function stateNow(filesId: string): KeptState {
  const { breakpoints, storages } = bench.workbench;
  const base64 = (bytes: Uint8Array): string => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return {
    filesId,
    tab: openTab.peek(),
    breakpoints: [...breakpoints.all],
    types: [...chosenTypes.peek()].map(([label, type]) => ({ label, type })),
    storages: [...storages].map(([name, bytes]) => ({ name, base64: base64(bytes) })),
  };
}

function save(): void {
  const files = sources.peek();
  const hasNewFiles = files !== written.files;
  const state = stateNow(hasNewFiles ? newId() : written.filesId);
  const text = JSON.stringify(state);
  if (!hasNewFiles && text === written.text) return;
  written = { files, filesId: state.filesId, text };
  store.write(state, hasNewFiles ? files : undefined).then(
    () => {
      if (hasNewFiles) isKept.value = true;
    },
    () => {
      isKept.value = false;
    },
  );
}

/** The chip starts afresh, as after a loss of power. */
function restore({ files, state }: Kept): void {
  const [file] = files.programs;
  const reading = file && attempt(() => readBuild(file, files, bench.workbench.board.emulator));
  // Another tab may have chosen a board that cannot run it.
  if (reading instanceof Refusal) return;
  batch(() => {
    sources.value = files;
    openTab.value = state.tab;
    chosenTypes.value = new Map(state.types.map(({ label, type }) => [label, type]));
    bench.load(reading?.build);
    bench.change((workbench) => {
      workbench.breakpoints.restore(state.breakpoints.map(({ address, anchor }) => ({ address, anchor })));
      for (const { name, base64 } of state.storages) {
        const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
        workbench.restoreStorage(name, bytes);
      }
    });
  });
}

async function restoreAndKeep(): Promise<void> {
  const before = sources.peek();
  const kept = await store.read().catch(() => undefined);
  if (kept && sources.peek() === before) restore(kept);
  effect(() => {
    void [bench.readings.value, sources.value, openTab.value, chosenTypes.value];
    // Files and program change one after the other, and are stored together.
    queueMicrotask(save);
  });
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", () => {
    // Other tabs may have pushed this one's records out meanwhile, and now it is the latest.
    if (!document.hidden) written.files = undefined;
    save();
  });
}

export const restored: Promise<unknown> = Promise.race([
  restoreAndKeep(),
  new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS)),
]);
