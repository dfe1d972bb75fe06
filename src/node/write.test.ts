import { mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { Button, lcd } from "../engine/index.ts";
import { parseReplay } from "../replay/parse.ts";
import { prepareRecordFile } from "./write.ts";

const replay = { rules: lcd, seed: 7, inputs: [{ ticks: 2, held: Button.left }] };

const OLD = '\uFEFF{ "seed": 1,\r\n "format": "bitfall-replay" }';

let folder: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "bitfall-record-"));
});
afterEach(() => rmSync(folder, { recursive: true }));

test("keeps an old file until it saves, and leaves nothing else behind", async () => {
  const path = join(folder, "game.json");
  writeFileSync(path, OLD);
  const save = await prepareRecordFile(path);
  expect(readFileSync(path, "utf8")).toBe(OLD);
  await save(replay);
  expect(parseReplay(readFileSync(path, "utf8"))).toEqual(replay);
  expect(readdirSync(folder)).toEqual(["game.json"]);
});

test.skipIf(process.platform === "win32")("writes through a symbolic link", async () => {
  writeFileSync(join(folder, "game.json"), OLD);
  symlinkSync("game.json", join(folder, "link.json"));
  await (await prepareRecordFile(join(folder, "link.json")))(replay);
  expect(parseReplay(readFileSync(join(folder, "game.json"), "utf8"))).toEqual(replay);
});

test.each([
  ["missing/game.json", "no such file or directory"],
  [".", "is a directory"],
])("refuses %s at once", async (name, cause) => {
  const path = join(folder, name);
  await expect(prepareRecordFile(path)).rejects.toThrow(`${path}: ${cause}`);
  expect(readdirSync(folder)).toEqual([]);
});

test.each(["", "-"])("refuses %j, which names no file", async (path) => {
  await expect(prepareRecordFile(path)).rejects.toThrow("--record: needs the name of a file");
});

test.each(["my notes", '{ "name": "a package" }'])("does not replace %s, which is no replay", async (text) => {
  const path = join(folder, "other.json");
  writeFileSync(path, text);
  await expect(prepareRecordFile(path)).rejects.toThrow(`${path}: is not a replay`);
  expect(readFileSync(path, "utf8")).toBe(text);
});
