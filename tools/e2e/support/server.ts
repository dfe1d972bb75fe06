import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const DIST = fileURLToPath(new URL("../../../dist", import.meta.url));

export interface Server {
  readonly url: string;
  stop(): Promise<void>;
}

export function cliIn(dist: string): string {
  return join(dist, "cli", "bitfall.cjs");
}

/** Runs a build's own `bitfall serve`, on a free port of the loopback address. */
export async function serve(dist: string = DIST): Promise<Server> {
  const child = spawn(process.execPath, [cliIn(dist), "serve", "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const stop = async (): Promise<void> => {
    child.kill();
    await exited;
  };
  const greeting = once(createInterface(child.stdout), "line", { signal: AbortSignal.timeout(30_000) });
  const [line] = await Promise.race([greeting, exited]).catch(() => []);
  const url = /http:\/\/127\.0\.0\.1:\d+\//.exec(`${line}`)?.[0];
  if (url) return { url, stop };
  await stop();
  throw new Error("bitfall serve gave no address. Has `npm run build` been run?");
}
