import { expect, test } from "vitest";
import { zh } from "./zh.ts";

test.each([
  ["Space", "空格"],
  ["Shift Left", "左 Shift"],
  ["Control Right", "右 Ctrl"],
  ["Numpad Enter", "小键盘 回车"],
  ["Numpad 4", "小键盘 4"],
  ["Page Down", "下翻页"],
  ["F2", "F2"],
])("the key %s is %s", (words, name) => {
  expect(zh.keyName(words)).toBe(name);
});
