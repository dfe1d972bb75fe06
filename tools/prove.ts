// `npm run proof [-- BOARD...]`: plays seeded games on the committed images, beside the engine.

import { type Target, targetOf } from "../src/catalog/boards.ts";
import { TICKS_PER_SECOND } from "../src/engine/index.ts";
import type { Device } from "./proof/device.ts";
import { Mcs51Device, mcs51Image } from "./proof/mcs51/device.ts";
import { playSeededGame } from "./proof/play.ts";
import { Referee } from "./proof/referee.ts";
import { ExplorerDevice } from "./proof/stm32/device.ts";
import { committedImage } from "./toolchains/tree.ts";

const MAX_PIECES = 500;

interface Series {
  readonly target: Target;
  readonly games: number;
  /** A board that has just been switched on. */
  powerUp(target: Target, seed: number): Device;
}

const mcs51 = (target: Target, seed: number): Device => new Mcs51Device(mcs51Image(target), { seed });

/** Three games in turn: on the four keys, on the remote, and on both. */
const explorer = (target: Target, seed: number): Device =>
  new ExplorerDevice(committedImage(target), { seed, input: (["keys", "remote", "both"] as const)[seed % 3] });

const SERIES: readonly Series[] = [
  { target: targetOf("qx-mcs51"), games: 100, powerUp: mcs51 },
  { target: targetOf("prechin-a2", 11_059_200), games: 50, powerUp: mcs51 },
  { target: targetOf("prechin-a2", 12_000_000), games: 50, powerUp: mcs51 },
  { target: targetOf("explorer-f407"), games: 50, powerUp: explorer },
];

function prove({ target, games, powerUp }: Series, firstGame: number): void {
  const total = { ticks: 0, pieces: 0, clears: [0, 0, 0, 0], topLevel: 0 };
  for (let game = firstGame; game < firstGame + games; game++) {
    const referee = new Referee(powerUp(target, game));
    if ((game - firstGame) % 10 === 0) console.error(`${target.name}: ${game - firstGame} of ${games} games played…`);
    playSeededGame(referee, game, MAX_PIECES);
    referee.device.close?.();
    const { ticks, pieces, clears, topLevel } = referee.tally;
    total.ticks += ticks;
    total.pieces += pieces;
    total.clears = total.clears.map((count, index) => count + (clears[index] ?? 0));
    total.topLevel = Math.max(total.topLevel, topLevel);
  }
  const minutes = Math.round(total.ticks / TICKS_PER_SECOND / 60);
  console.log(
    `${target.name}: ${games} games agree on all ${total.ticks} ticks (${minutes} minutes): ${total.pieces} pieces,`,
    `${total.clears.join(" / ")} clears of 1 / 2 / 3 / 4 rows, up to level ${total.topLevel}`,
  );
}

try {
  const boards = process.argv.slice(2).map((name) => targetOf(name).board.name);
  let firstGame = 0;
  for (const series of SERIES) {
    if (boards.length === 0 || boards.includes(series.target.board.name)) prove(series, firstGame);
    firstGame += series.games;
  }
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
