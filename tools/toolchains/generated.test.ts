import { expect, test } from "vitest";
import { TOOLCHAINS } from "./index.ts";
import { readFirmwareFile } from "./tree.ts";

test.each(TOOLCHAINS.flatMap((toolchain) => Object.entries(toolchain.generated())))(
  "firmware/%s is what the TypeScript generates",
  (path, text) => expect(readFirmwareFile(path), "run npm run firmware").toBe(text),
);
