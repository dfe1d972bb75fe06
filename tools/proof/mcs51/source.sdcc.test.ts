// The folder that people take away, built in a temporary directory as they would.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { firmwareFor } from "../../../src/catalog/catalog.ts";
import { type Files, targetOf } from "../../../src/catalog/targets.ts";
import { sdcc } from "../../toolchains/sdcc.ts";
import { run } from "../../toolchains/toolchain.ts";
import { buildImage, inFolder } from "../../toolchains/tree.ts";
import { harness } from "./native.ts";

const { source } = firmwareFor("qx-mcs51");

function hexAfter(files: Files, build: (folder: string) => void): string {
  return inFolder(files, (folder) => {
    build(folder);
    return readFileSync(join(folder, "bitfall.hex"), "utf8").replaceAll("\r\n", "\n");
  });
}

function withRule(name: string, value: string): Files {
  const rules = source["rules.h"]?.replace(new RegExp(`(#define ${name} ).*`), `$1${value}`) ?? "";
  return { ...source, "rules.h": rules };
}

test("make builds a folder with an edited rule, and the game plays by it", () => {
  const edited = withRule("POINTS_FOR_ROWS", "0, 10, 30, 60, 100");
  const hex = hexAfter(source, (folder) => run("make", [], folder));
  const editedHex = hexAfter(edited, (folder) => run("make", [], folder));
  const image = buildImage(sdcc, edited);
  expect(editedHex).not.toBe(hex);
  expect(editedHex).toBe(image.hex);

  const { matrix, Mcs51Device, mcs51Image, Referee } = harness;
  const rules = { ...matrix, name: "edited", scoring: { ...matrix.scoring, rows: [0, 10, 30, 60, 100] } };
  const device = new Mcs51Device(mcs51Image(targetOf("qx-mcs51"), image), { rules });
  harness.playClear(new Referee(device), 0b0111);
  expect(device.memory.read("score", 2)).toBe(60);
});

// There is no cmd.exe here, so this runs the file's sdcc lines with its variables filled in.
test("the commands in build.bat build the same image", () => {
  const files = firmwareFor("prechin-a2", 12_000_000).source;
  const lines = files["build.bat"]?.split("\r\n") ?? [];
  const variable = (name: string): string => lines.find((line) => line.startsWith(`set ${name}=`))?.split("=")[1] ?? "";
  const commands = lines.flatMap((line) => /^sdcc (.*) \|\| goto failed$/.exec(line)?.[1] ?? []);
  const hex = hexAfter(files, (folder) => {
    for (const command of commands)
      run("sdcc", command.replace(/%(\w+)%/g, (_, name) => variable(name)).split(" "), folder);
  });
  expect(hex).toBe(buildImage(sdcc, files).hex);
});

test.each(["qx-mcs51", "prechin-a2"])("the folder for %s is strict C90", (board) => {
  const files = firmwareFor(board).source;
  const modules = Object.keys(files).filter((name) => name.endsWith(".c"));
  const flags = ["-std=c90", "-pedantic", "-Wall", "-Wextra", "-Werror", "-ffreestanding", "-fsyntax-only"];
  expect(modules).toHaveLength(9);
  expect(inFolder(files, (folder) => run("gcc", [...flags, ...modules], folder))).toBe("");
});

test.each([
  ["WIDTH", "10", "too large for this chip|size of the matrix"],
  ["HIDDEN_ROWS", "9", "too large for this chip"],
  ["HIDDEN_ROWS", "0", "outside the well: SPAWN_Y"],
  ["SPAWN_Y", "12", "outside the well: SPAWN_Y"],
  ["SPAWN_Y", "9", "outside the well: SPAWN_Y"],
  ["SPAWN_Y", "-1", "outside the well: SPAWN_Y"],
  ["SPAWN_X", "7", "outside the well: SPAWN_X"],
  ["SPAWN_X", "5", "outside the well: SPAWN_X"],
  ["SPAWN_X", "-1", "outside the well: SPAWN_X"],
  ["LEVEL_EVERY", "0", "at least 1"],
  ["FLASH_TICKS", "300", "255 ticks at most"],
])("a %s of %s stops the build with a reason", (name, value, reason) => {
  const files = withRule(name, value);
  const modules = ["deal.c", "screens.c"];
  const preprocess = (folder: string): void => {
    for (const module of modules) run("sdcc", ["-mmcs51", "-E", module], folder);
  };
  expect(() => inFolder(files, preprocess)).toThrow(new RegExp(`#error ".*(${reason})`));
});

test.each([
  ["a turn to shape 40", "SHAPE(0x0066,  2)", "SHAPE(0x0066, 40)"],
  ["a turn to one past the last shape", "SHAPE(0x0066,  2)", "SHAPE(0x0066, 19)"],
  ["a turn to shape -1", "SHAPE(0x0066,  2)", "SHAPE(0x0066, -1)"],
  ["a deleted shape", /.*SHAPE\(0x0066.*\n/, ""],
])("%s stops the build with a reason", (_, before, after) => {
  const files = { ...source, "rules.h": source["rules.h"]?.replace(before, after) ?? "" };
  const compile = (folder: string): string => run("make", ["deal.rel"], folder);
  expect(() => inFolder(files, compile)).toThrow(/error.*turned_must_be_the_number_of_a_shape/);
});
