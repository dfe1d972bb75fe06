import type { Target } from "./boards.ts";

/** Text files by path. */
export type Files = Readonly<Record<string, string>>;

function adapted(name: string, text: string, { crystalHertz }: Target): string {
  // cmd.exe misreads labels in a file that has bare line feeds.
  if (name.endsWith(".bat")) return text.replace(/\r?\n/g, "\r\n");
  return name === "crystal.h" ? text.replace(/(#define CRYSTAL_HZ )\d+/, `$1${crystalHertz}`) : text;
}

/**
 * A target's source as one flat folder, picked from `tree`, whose paths start inside firmware/.
 * The committed images are built from this same folder.
 */
export function sourceFolder(target: Target, tree: Files): Files {
  const files = Object.entries(tree).flatMap(([path, text]): [string, string][] => {
    const [folder = "", name = ""] = path.split("/");
    return target.board.folders.includes(folder) ? [[name, adapted(name, text, target)]] : [];
  });
  return Object.fromEntries(files.sort(([a], [b]) => (a < b ? -1 : 1)));
}
