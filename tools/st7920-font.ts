// Makes the module "virtual:st7920-font" from GNU Unifont, whose outlines are squares on a grid of 16 to the em.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Plugin } from "vite";
import { allCodes, characterOf, GLYPH_BYTES } from "../src/workbench/parts/st7920-text.ts";

const NAME = "virtual:st7920-font";
const PACKAGE = "node_modules/@fontsource/unifont";
const SIDE = 16;
/** The rows of dots above the baseline. */
const ASCENT = 14;

interface Step {
  readonly command: string;
  readonly args: readonly number[];
}

/** Each upright edge of the outline flips the dots to its right. */
function rowsOf(steps: readonly Step[], unitsPerDot: number): Uint16Array {
  const rows = new Uint16Array(SIDE);
  let [start, at] = [
    [0, 0],
    [0, 0],
  ];
  for (const { command, args } of steps) {
    const next = command === "closePath" ? start : args.slice(-2).map((units) => Math.round(units / unitsPerDot));
    const [[x = 0, from = 0], [, to = 0]] = [at, next];
    if (command === "moveTo") start = next;
    else
      for (let y = Math.min(from, to); y < Math.max(from, to); y++)
        rows[ASCENT - 1 - y] = (rows[ASCENT - 1 - y] ?? 0) ^ (0xffff >> x);
    at = next;
  }
  return rows;
}

async function drawGlyphs(file: Buffer): Promise<Buffer> {
  const font = (await import("fontkit")).create(file) as import("fontkit").Font;
  const codes = allCodes();
  const glyphs = Buffer.alloc(GLYPH_BYTES * codes.length);
  codes.forEach((code, index) => {
    const glyph = font.glyphForCodePoint(characterOf(code).charCodeAt(0));
    // Unifont has some of GB2312's signs only narrow, and they go in the middle of a wide place.
    const margin = code > 0xff && glyph.advanceWidth < font.unitsPerEm ? SIDE / 4 : 0;
    rowsOf(glyph.path.commands, font.unitsPerEm / SIDE).forEach((dots, row) => {
      glyphs.writeUInt16BE(dots >> margin, GLYPH_BYTES * index + 2 * row);
    });
  });
  return glyphs;
}

/** Drawing takes a second or two, and every target of the build and every run of the tests would repeat it. */
async function cachedGlyphs(): Promise<string> {
  const file = readFileSync(`${PACKAGE}/files/unifont-latin-400-normal.woff`);
  const recipe = ["tools/st7920-font.ts", "src/workbench/parts/st7920-text.ts"].map((path) => readFileSync(path));
  const path = `node_modules/.cache/st7920-font/${createHash("sha1")
    .update(Buffer.concat([file, ...recipe]))
    .digest("hex")}`;
  if (!existsSync(path)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.${process.pid}`, await drawGlyphs(file));
    renameSync(`${path}.${process.pid}`, path);
  }
  return readFileSync(path, "base64");
}

/** The module takes a path inside the font's package, so that the build lists its licence. */
export function st7920Font(): Plugin {
  const id = `${process.cwd().replaceAll("\\", "/")}/${PACKAGE}/st7920-font.js`;
  return {
    name: "bitfall-st7920-font",
    enforce: "pre",
    resolveId: (source) => (source === NAME ? id : undefined),
    load: async (loaded) => (loaded === id ? `export default "${await cachedGlyphs()}";` : undefined),
  };
}
