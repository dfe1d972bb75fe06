import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";

/** What `npm run build` makes, and users run. */
export const BITFALL = fileURLToPath(new URL("../../dist/cli/bitfall.cjs", import.meta.url));

/** A command still running after this long is killed, which ends every wait on it. */
const LIMIT_MS = 30_000;

export interface Outcome {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export interface Running {
  readonly child: ChildProcessWithoutNullStreams;
  readonly ended: Promise<Outcome>;
}

/** Starts `bitfall`, and stops it when the test ends. */
export function launch(args: readonly string[], cwd?: string): Running {
  const child = spawn(process.execPath, [BITFALL, ...args], { cwd, timeout: LIMIT_MS });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text: string) => {
      output[name] += text;
    });
  }
  // A command that refuses its input stops reading it.
  child.stdin.on("error", () => {});
  const ended = once(child, "close").then(([status]) => ({ status, ...output }));
  onTestFinished(async () => {
    child.kill();
    await ended;
  });
  return { child, ended };
}

/** Runs `bitfall` to its end. */
export function bitfall(
  args: readonly string[],
  options: { input?: string | Buffer; cwd?: string } = {},
): Promise<Outcome> {
  const { child, ended } = launch(args, options.cwd);
  child.stdin.end(options.input);
  return ended;
}

/** A failure is a non-zero status, no result, and exactly this one line. */
export function expectFailure(outcome: Outcome, line: string): void {
  expect(outcome).toEqual({ status: 1, stdout: "", stderr: `bitfall: ${line}\n` });
}
