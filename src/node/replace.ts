// Not `write-file-atomic`: it takes a short write for a whole one, so on a full disk it puts a cut-off file in place.
import { randomBytes } from "node:crypto";
import { lstatSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { open, rename, rm, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { concerning } from "./failure.ts";

export type Content = string | Uint8Array | Iterable<string | Uint8Array>;

/** Where a write to `path` lands: through any links, even to a file that is not there yet. */
function targetOf(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })) return realpathSync.native(path);
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? targetOf(resolve(realpathSync.native(dirname(path)), readlinkSync(path))) : path;
}

/** A new name beside the file, since only a rename within one disk is atomic. */
export function temporaryPath(path: string): string {
  return `${targetOf(path)}.${randomBytes(5).toString("hex")}`;
}

const ENDING_SIGNALS = ["SIGHUP", "SIGINT", "SIGTERM"] as const;

/** A signal that would end the process during `work` ends it afterwards. */
async function deferringSignals(work: () => Promise<void>): Promise<void> {
  let received: NodeJS.Signals | undefined;
  const defer = (signal: NodeJS.Signals): void => {
    received = signal;
  };
  for (const signal of ENDING_SIGNALS) process.on(signal, defer);
  try {
    await work();
  } finally {
    // Listeners run only between turns of the event loop.
    await setImmediate();
    for (const signal of ENDING_SIGNALS) process.off(signal, defer);
    if (received && process.listenerCount(received) === 0) process.kill(process.pid, received);
  }
}

/** Writes the file that will take the place of `path`, with its owner and permissions. */
async function writeSuccessor(path: string, temporary: string, content: Content): Promise<void> {
  const old = statSync(path, { throwIfNoEntry: false });
  const file = await open(temporary, "wx", old?.mode);
  try {
    // Only root may give a file away, and a memory card's file system has neither owners nor permissions.
    if (old) await Promise.allSettled([file.chown(old.uid, old.gid), file.chmod(old.mode)]);
    await writeFile(file, content);
    await file.sync();
  } finally {
    await file.close();
  }
}

/** Writes files by path, each whole or not at all. None is put in place until all are on the disk. */
export function replaceFiles(files: Iterable<readonly [path: string, content: Content]>): Promise<void> {
  return deferringSignals(async () => {
    const temporaries = new Map<string, string>();
    try {
      for (const [path, content] of files) {
        await concerning(path, () => {
          const temporary = temporaryPath(path);
          temporaries.set(path, temporary);
          return writeSuccessor(path, temporary, content);
        });
      }
      for (const [path, temporary] of temporaries) await concerning(path, () => rename(temporary, targetOf(path)));
    } finally {
      await Promise.allSettled([...temporaries.values()].map((temporary) => rm(temporary)));
    }
  });
}
