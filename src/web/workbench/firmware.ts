import { FIRMWARE, firmwareFor } from "../../catalog/catalog.ts";
import { parseHex, parseMap } from "../../workbench/index.ts";
import type { Build } from "./bench.ts";
import type { Options } from "./options.ts";

/** Bitfall's image for this board. With a crystal that has none, the usual one runs, too fast or slow as it really would. */
export function ownFirmware({ board, crystalHertz }: Pick<Options, "board" | "crystalHertz">): Build {
  const { fileName, hex, map } =
    FIRMWARE.find((each) => each.board === board && each.crystalHertz === crystalHertz) ?? firmwareFor(board);
  const encoder = new TextEncoder();
  return {
    name: fileName,
    program: parseHex(encoder.encode(hex)),
    map: { name: "", symbols: parseMap(encoder.encode(map)) },
  };
}
