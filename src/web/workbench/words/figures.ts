import { hex } from "../../../hardware/chip.ts";
import type { Workbench } from "../../../workbench/index.ts";

export function grouped(value: number): string {
  return Math.floor(value).toLocaleString("en");
}

export function address(value: number, { board }: Workbench): string {
  return hex(value, board.chip.addressDigits);
}
