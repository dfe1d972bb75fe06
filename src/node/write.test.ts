import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { type FileKind, PNG_FILE, REPLAY_FILE, VCD_FILE } from "./file-kinds.ts";
import { OutputFile } from "./write.ts";

const REPLAY = '\uFEFF{ "seed": 1,\r\n "format": "bitfall-replay" }';
const TRACE = "$version Bitfall $end\n";
const PICTURE = readFileSync("src/web/public/icon-192.png");
const BACKUP = readFileSync("tools/e2e/samples/v1-backup.json");

let folder: string;
let path: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "bitfall-output-"));
  path = join(folder, "out");
});
afterEach(() => rmSync(folder, { recursive: true }));

const prepare = (name: string, kind: FileKind = REPLAY_FILE): Promise<OutputFile> =>
  OutputFile.prepare("--out", name, kind);

function files(): Record<string, string> {
  return Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]));
}

test.each([
  [REPLAY_FILE, REPLAY],
  [REPLAY_FILE, ""],
  [VCD_FILE, TRACE],
  [VCD_FILE, "$date\r\n\tMon Mar 2 2026\r\n$end\r\n"],
  [PNG_FILE, PICTURE],
])("keeps an old file of its own kind until it saves, and leaves nothing else behind: %#", async (kind, old) => {
  writeFileSync(path, old);
  const output = await prepare(path, kind);
  expect(readFileSync(path)).toEqual(Buffer.from(old));
  await output.save("new");
  expect(files()).toEqual({ out: "new" });
});

test.each([
  [REPLAY_FILE, "my notes"],
  [REPLAY_FILE, "null"],
  [REPLAY_FILE, '{ "name": "a package" }'],
  [REPLAY_FILE, BACKUP],
  [REPLAY_FILE, `${REPLAY}\n${REPLAY}`],
  [REPLAY_FILE, PICTURE],
  [VCD_FILE, "void main(void) {}"],
  [VCD_FILE, "$date = Get-Date\n"],
  [PNG_FILE, TRACE],
])("does not replace a file of another kind, even one that came during the work: %#", async (kind, other) => {
  const output = await prepare(path, kind);
  writeFileSync(path, other);
  await expect(prepare(path, kind)).rejects.toThrow(`${path}: is not ${kind.name}`);
  await expect(output.save("new")).rejects.toThrow(`${path}: is not ${kind.name}`);
  expect(readFileSync(path)).toEqual(Buffer.from(other));
});

test.each([
  ["missing/game.json", "no such file or directory"],
  ["missing/", "no such file or directory"],
  [".", "is a directory"],
])("refuses %s at once", async (name, cause) => {
  await expect(prepare(join(folder, name))).rejects.toThrow(`${join(folder, name)}: ${cause}`);
  expect(files()).toEqual({});
});

test.each(["", "-"])("refuses %j, which names no file", async (name) => {
  await expect(prepare(name)).rejects.toThrow("--out: needs the name of a file");
});

test("chunks are saved in order, and none if making them throws", async () => {
  writeFileSync(path, TRACE);
  const output = await prepare(path, VCD_FILE);
  function* failing(): Generator<string> {
    yield "half";
    throw new Error("the run failed");
  }
  await expect(output.save(failing())).rejects.toThrow("the run failed");
  expect(files()).toEqual({ out: TRACE });

  const chunks = Array.from({ length: 30 }, (_, index) => `${index}é`.repeat(30_000));
  await output.save(chunks);
  expect(files()).toEqual({ out: chunks.join("") });
});

describe.skipIf(process.platform === "win32")("on POSIX", () => {
  test("writes through a symbolic link, whether or not its file is there, and keeps the permissions", async () => {
    symlinkSync("out", join(folder, "link"));
    const output = await prepare(join(folder, "link"));
    await output.save(REPLAY);
    chmodSync(path, 0o660);
    await output.save("new");
    expect(files()).toEqual({ link: "new", out: "new" });
    expect(statSync(path).mode & 0o777).toBe(0o660);
  });

  test.each([
    ["during a synchronous run leaves the old file", "interrupt(); for (;;)", TRACE],
    [
      "while saving waits for the new one",
      "await output.save(function* () { yield 'a'; interrupt(); yield 'b'; }())",
      "ab",
    ],
  ])("Ctrl+C %s, and nothing else", async (_, call, expected) => {
    writeFileSync(path, TRACE);
    const script = `
      import { VCD_FILE } from "./src/node/file-kinds.ts";
      import { OutputFile } from "./src/node/write.ts";
      const interrupt = () => process.kill(process.pid, "SIGINT");
      const output = await OutputFile.prepare("--out", process.argv[1], VCD_FILE);
      ${call};`;
    const args = ["--import", "tsx", "--input-type=module", "-e", script, path];
    const child = spawn(process.execPath, args, { timeout: 30_000, killSignal: "SIGKILL" });
    expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
    expect(files()).toEqual({ out: expected });
  });
});
