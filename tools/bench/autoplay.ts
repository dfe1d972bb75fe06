import { createAutoplayer, createGame, Recorder, type Replay, type Rules, step, TICKS_PER_SECOND } from "bitfall";

export const TICKS_PER_HOUR = 3600 * TICKS_PER_SECOND;

/** The autoplayer's game at a quick person's pace, alive to its last tick. */
export function autoplay(rules: Rules, seed: number, ticks: number): Replay {
  const setup = { rules, seed };
  const game = createGame(setup);
  const recorder = new Recorder(setup);
  const autoplayer = createAutoplayer({ ticksPerPress: 6 });
  while (game.ticks < ticks) {
    if (game.phase.kind === "over") throw new Error(`The autoplayer lost on tick ${game.ticks}`);
    const held = autoplayer(game);
    recorder.record(held);
    step(game, held);
  }
  return recorder.replay(game);
}
