import { writeFileSync } from "node:fs";
import { Socket } from "node:net";
import { fail, failureOf } from "./failure.ts";

const NAME = "standard output";
const STDOUT = 1;

/** Writes a result to standard output, as it is given. Throws if a file there does not take all of it. */
export function print(text: string): void {
  // A pipe or a terminal is a socket. For a file, Node's own stream takes a short write for a whole one.
  if (process.stdout instanceof Socket) return void process.stdout.write(text);
  try {
    writeFileSync(STDOUT, text);
  } catch (error) {
    throw failureOf(NAME, error);
  }
}

/** Call once. Without it, a failed write to either stream would end the process with its files unsaved. */
export function handleOutputErrors(): void {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may close the pipe early, which is no failure of ours.
    if (error.code !== "EPIPE") fail(failureOf(NAME, error));
  });
  // There is nowhere left to say so.
  process.stderr.on("error", () => {});
}
