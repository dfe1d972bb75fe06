import type { RulesName } from "../../engine/index.ts";
import type { Replay } from "../../replay/replay.ts";
import { runnerOf } from "../game/runner.ts";
import { notify } from "../ui/message.ts";
import { dialog, goTo } from "../ui/route.ts";

/** Shows a replay on its own board. */
export function watchReplay(replay: Replay): void {
  const name = replay.rules.name as RulesName;
  dialog.value = undefined;
  goTo(name);
  runnerOf(name).watch(replay);
}

export async function openFile(file: File): Promise<void> {
  try {
    const replay = await (await import("./read.ts")).openFile(file);
    if (replay) watchReplay(replay);
  } catch {
    notify((text) => text.loadFailed);
  }
}

/** Asks for a replay or a backup. The file says which it is. */
export function pickFile(): void {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.addEventListener("change", () => input.files?.[0] && openFile(input.files[0]));
  input.click();
}
