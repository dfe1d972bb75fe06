// What the options that name an output go through. They refuse early, and lose nothing that was there.
import {
  accessSync,
  constants,
  mkdirSync,
  readFileSync,
  type Stats,
  statSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { concerning } from "./failure.ts";
import type { FileKind } from "./file-kinds.ts";
import { type Content, replaceFiles, temporaryPath } from "./replace.ts";

/** The file at `path`, if there is one. A rename would replace a device without complaint. */
function regularFile(path: string): Stats | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) throw new Error(stats.isDirectory() ? "is a directory" : "is not a regular file");
  return stats;
}

/** Whether the file is yet to be written. Throws if what is there may not be replaced. */
function needsWriting(path: string, text: string, mayReplace: boolean): boolean {
  const stats = regularFile(path);
  if (!stats) return true;
  const bytes = Buffer.from(text);
  if (stats.size === bytes.length && bytes.equals(readFileSync(path))) return false;
  if (!mayReplace) throw new Error("is already there, and differs; choose another place with -o, or use --force");
  // A rename would replace a read-only file too.
  accessSync(path, constants.W_OK);
  return true;
}

/** Writes texts by path, making their folders. If any cannot be written, or may not replace a file, it writes none. */
export async function writeFiles(files: ReadonlyMap<string, string>, mayReplace: boolean): Promise<void> {
  const due: [string, string][] = [];
  for (const [path, text] of files) {
    if (await concerning(path, () => needsWriting(path, text, mayReplace))) due.push([path, text]);
  }
  for (const [path] of due) await concerning(dirname(path), () => mkdirSync(dirname(path), { recursive: true }));
  await replaceFiles(due);
}

function checkReplaceable(path: string, kind: FileKind): void {
  const stats = regularFile(path);
  if (!stats) return;
  accessSync(path, constants.W_OK);
  if (stats.size > 0 && !kind.matches(path)) {
    throw new Error(`is not ${kind.name}, so it is not replaced; give another name, or delete it first`);
  }
}

/** A file that is written whole or not at all. Until then, one that is already there stays as it is. */
export class OutputFile {
  readonly path: string;
  readonly #kind: FileKind;

  private constructor(path: string, kind: FileKind) {
    this.path = path;
    this.#kind = kind;
  }

  /** Fails now, before any work is done for nothing, if `path` cannot be written or holds another kind of file. */
  static async prepare(option: string, path: string, kind: FileKind): Promise<OutputFile> {
    if (path === "" || path === "-") throw new Error(`${option}: needs the name of a file`);
    await concerning(path, () => {
      checkReplaceable(path, kind);
      // Permissions do not tell whether a file can be made, so this makes one.
      const trial = temporaryPath(path);
      writeFileSync(trial, "", { flag: "wx" });
      unlinkSync(trial);
    });
    return new OutputFile(path, kind);
  }

  async save(content: Content): Promise<void> {
    // Another file may have been put there during a long game or run.
    await concerning(this.path, () => checkReplaceable(this.path, this.#kind));
    await replaceFiles([[this.path, content]]);
  }
}
