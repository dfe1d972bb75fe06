import { expect, test } from "vitest";
import { targetOf } from "../../src/catalog/targets.ts";
import { compile } from "./arm-gcc.ts";
import { inFolder, sourceOf } from "./tree.ts";

const SOURCE = sourceOf(targetOf("explorer-f407"));

test.each([
  ["WIDTH 14", "WIDTH 16", "screens.c", "size that layout.h is drawn for"],
  ["WIDTH 14", "WIDTH 10", "screens.c", "size that layout.h is drawn for"],
  ["HEIGHT 21", "HEIGHT 30", "screens.c", "size that layout.h is drawn for"],
  ["HEIGHT 21", "HEIGHT 12", "screens.c", "size that layout.h is drawn for"],
  ["SPAWN_X 5", "SPAWN_X 11", "deal.c", "outside the well: SPAWN_X"],
  ["SHAPE(0x0660,  2)", "SHAPE(0x0660, 19)", "deal.c", "turned_must_be_the_number_of_a_shape"],
])("changing %s to %s stops the build with a reason", (before, after, module, reason) => {
  const files = { ...SOURCE, "rules.h": SOURCE["rules.h"]?.replace(before, after) ?? "" };
  expect(() => inFolder(files, (folder) => compile(folder, [module]))).toThrow(new RegExp(`error: .*${reason}`));
});
