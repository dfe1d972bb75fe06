import { randomBytes } from "node:crypto";
import { constants, existsSync, statSync } from "node:fs";
import { access, mkdir, readFile, realpath, rm, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { formatReplay } from "../replay/format.ts";
import { MAX_REPLAY_BYTES, type Replay } from "../replay/replay.ts";
import { concerning } from "./failure.ts";

/** Whether the file is yet to be written. Throws if what is there may not be replaced. */
async function needsWriting(path: string, text: string, mayReplace: boolean): Promise<boolean> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return true;
  if (!stats.isFile()) throw new Error(stats.isDirectory() ? "is a directory" : "is not a regular file");
  const bytes = Buffer.from(text);
  if (stats.size === bytes.length && bytes.equals(await readFile(path))) return false;
  if (!mayReplace) throw new Error("is already there, and differs; choose another place with -o, or use --force");
  // The final rename would replace a read-only file without complaint.
  await access(path, constants.W_OK);
  return true;
}

/** Writes texts by path, making their folders. If any file there differs and may not be replaced, it writes none. */
export async function writeFiles(files: ReadonlyMap<string, string>, mayReplace: boolean): Promise<void> {
  const due: [string, string][] = [];
  for (const [path, text] of files) {
    if (await concerning(path, () => needsWriting(path, text, mayReplace))) due.push([path, text]);
  }
  for (const [path, text] of due) {
    await concerning(dirname(path), () => mkdir(dirname(path), { recursive: true }));
    await concerning(path, () => writeFileAtomic(path, text));
  }
}

const REPLAY_START = /^\s*\{.*?"format"\s*:\s*"bitfall-replay"/s;

/** The final rename would replace a device, a read-only file or somebody's notes without complaint. */
async function checkReplaceable(path: string): Promise<void> {
  const stats = await stat(path);
  if (!stats.isFile()) throw new Error(stats.isDirectory() ? "is a directory" : "is not a regular file");
  await access(path, constants.W_OK);
  if (stats.size > 0 && (stats.size > MAX_REPLAY_BYTES || !REPLAY_START.test(await readFile(path, "utf8")))) {
    throw new Error("is not a replay, so it is not replaced; give another name, or delete it first");
  }
}

/** Permissions do not tell whether a file can be made, so this makes one, named as long as the writer's own. */
async function checkRoomBeside(path: string): Promise<void> {
  const probe = `${path}.${randomBytes(5).toString("hex")}`;
  await writeFile(probe, "", { flag: "wx" });
  await rm(probe);
}

/**
 * Fails now, before a game is played for nothing, if `path` cannot be written. Returns the function that writes it,
 * whole or not at all; until that is called, a file already there stays as it is.
 */
export async function prepareRecordFile(path: string): Promise<(replay: Replay) => Promise<void>> {
  if (path === "" || path === "-") throw new Error("--record: needs the name of a file");
  await concerning(path, async () => {
    if (!existsSync(path)) return checkRoomBeside(path);
    await checkReplaceable(path);
    await checkRoomBeside(await realpath(path));
  });
  // Not `atomically`: loading that package makes it raise every signal again, so one Ctrl+C would count as two.
  return (replay) => concerning(path, () => writeFileAtomic(path, formatReplay(replay)));
}
