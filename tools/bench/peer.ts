import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "vite";

export const PEER_NAME = "react-tetris 0.4.0";

const FOLDER = resolve("tools/bench/peer");

/** Installs the peer if need be, and bundles one of its files, which Node cannot load as they are. Returns the path. */
export async function bundlePeer(entry: string, name: string): Promise<string> {
  if (!existsSync(`${FOLDER}/node_modules/react-tetris`)) {
    const npm = process.env.npm_execpath ?? "";
    execFileSync(process.execPath, [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd: FOLDER });
  }
  const output = { entryFileNames: `${name}.mjs` };
  await build({
    configFile: false,
    logLevel: "error",
    root: FOLDER,
    build: {
      emptyOutDir: false,
      rolldownOptions: { input: `${FOLDER}/${entry}`, preserveEntrySignatures: "strict", output },
    },
  });
  return `${FOLDER}/dist/${name}.mjs`;
}
