// How long `bitfall replay` takes to refuse files near the size limit, beside Node's own JSON.parse.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { percentile, report } from "./report.ts";

const BYTES = 49e6;
const ROUNDS = 3;
const HEAD = '{"format":"bitfall-replay","version":1,"rules":"modern","seed":1,';
const PARSE_ONLY = 'JSON.parse(require("fs").readFileSync(process.argv[1], "utf8"))';

function fill(part: string): string {
  return part.repeat(Math.floor(BYTES / part.length));
}

const unfinished = `${HEAD}"inputs":[${fill('[1,"left"],')}`;
const badLastButton = `${unfinished}[1,"up"]]}`;
/** Each file under words that its refusal must contain. */
const FILES: Readonly<Record<string, string>> = {
  "larger than the limit": unfinished.repeat(2),
  "brackets are nested": fill("["),
  "start.well": `${HEAD}"start":{"well":[${fill('"#########.",')}".........."]},"inputs":[]}`,
  "passes the limit of 24 hours": `${HEAD}"inputs":[${fill("[1],")}[1]]}`,
  'not "up"': badLastButton,
  "given twice": `${unfinished}[1]],"seed":2}`,
  "ends too soon": unfinished,
};

/** The median seconds that Node takes to run these arguments on a file of this text. With no `refusal`, it must succeed. */
function time(args: readonly string[], path: string, text: string, refusal?: string): string {
  writeFileSync(path, text);
  const rounds = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    const { status, stderr } = spawnSync(process.execPath, [...args, path], { encoding: "utf8" });
    const isExpected = refusal ? status === 1 && stderr.includes(refusal) : status === 0;
    if (!isExpected) throw new Error(`Ended with status ${status}: ${stderr}`);
    return performance.now() - start;
  });
  return `${(percentile(rounds, 0.5) / 1000).toFixed(2)} s`;
}

const folder = mkdtempSync(join(tmpdir(), "bitfall-bench-"));
try {
  const path = join(folder, "replay.json");
  console.log(`Refusing a file of ${BYTES / 1e6} MB`);
  for (const [refusal, text] of Object.entries(FILES)) {
    report(`… ${refusal} …`, time(["dist/cli/bitfall.cjs", "replay"], path, text, refusal));
  }
  report("JSON.parse alone, of the file with the wrong button", time(["-e", PARSE_ONLY], path, badLastButton));
} finally {
  rmSync(folder, { recursive: true });
}
