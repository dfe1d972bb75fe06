import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { build } from "vite";

export const PEER_NAME = "react-tetris 0.4.0";

const FOLDER = resolve("tools/bench/peer");

function installPeers(): void {
  if (!existsSync(`${FOLDER}/node_modules/rp2350js`)) {
    const npm = process.env.npm_execpath ?? "";
    execFileSync(process.execPath, [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd: FOLDER });
  }
}

/** A peer that Node can load as it is. */
export function requirePeer(name: string): unknown {
  installPeers();
  return createRequire(`${FOLDER}/`)(name);
}

/** Bundles one of a peer's files, which Node cannot load as they are. Returns the path. */
export async function bundlePeer(entry: string, name: string): Promise<string> {
  installPeers();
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
