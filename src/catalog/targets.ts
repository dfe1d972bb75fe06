// The images that there are, and the files that each is built from.
import { BOARDS } from "../boards/index.ts";
import { type Board, type BoardFirmware, megahertz } from "../hardware/board.ts";

/** One image: a board with one of its crystals. */
export interface Target {
  readonly board: Board;
  readonly firmware: BoardFirmware;
  readonly crystalHertz: number;
  /** Of its files in firmware/images, without the extension. */
  readonly name: string;
}

export const TARGETS: readonly Target[] = BOARDS.flatMap((board) => {
  const { firmware } = board;
  if (!firmware) return [];
  return firmware.crystalsHertz.map((crystalHertz) => ({
    board,
    firmware,
    crystalHertz,
    name: firmware.crystalsHertz.length > 1 ? `${board.name}-${megahertz(crystalHertz)}mhz` : board.name,
  }));
});

/** With no crystal, the board's usual one. Throws a `RangeError` that says what there is instead. */
export function targetOf(boardName: string, crystalHertz?: number): Target {
  const targets = TARGETS.filter(({ board }) => board.name === boardName);
  const target = targets.find((each) => crystalHertz === undefined || each.crystalHertz === crystalHertz);
  if (target) return target;
  if (targets.length === 0) throw new RangeError(`there is no firmware for ${boardName}`);
  const crystals = targets.map((each) => megahertz(each.crystalHertz)).join(" or ");
  throw new RangeError(`${boardName} has firmware only for a crystal of ${crystals} MHz`);
}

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
    return target.firmware.folders.includes(folder) ? [[name, adapted(name, text, target)]] : [];
  });
  return Object.fromEntries(files.sort(([a], [b]) => (a < b ? -1 : 1)));
}
