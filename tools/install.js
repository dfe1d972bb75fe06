// Installs the packages if they are missing or the lock file has changed.
// The scripts that run before there are packages are JavaScript, since Node 20 cannot run TypeScript.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Bitfall needs Node 20.19 or later, and this is ${process.versions.node}. See https://nodejs.org`);
  process.exit(1);
}

/** @type {(path: string) => Record<string, { version?: string, optional?: boolean }>} */
const packagesIn = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {});

const installed = packagesIn("node_modules/.package-lock.json");
const isCurrent = Object.entries(packagesIn("package-lock.json")).every(
  ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
);

if (!isCurrent) {
  console.error("Installing packages…");
  // npm's own script, run by this Node: `npm` itself is a .cmd file on Windows, which needs a shell.
  const npm = process.env.npm_execpath ?? "";
  const options = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  process.exitCode = spawnSync(process.execPath, [npm, "ci", ...options], { stdio: ["ignore", 2, 2] }).status ?? 1;
}
