import { Argument, type Command, InvalidArgumentError } from "commander";
import { FIRMWARE_BOARDS } from "../catalog/boards.ts";

/** `12`, or as a crystal is marked: `12.000MHz`. */
function crystalHertz(text: string): number {
  const megahertz = /^(\d{1,3}(?:\.\d+)?) ?(?:M|MHz)?$/i.exec(text)?.[1];
  if (megahertz === undefined) throw new InvalidArgumentError("It must be in MHz, such as 11.0592 or 12.");
  return Math.round(Number(megahertz) * 1e6);
}

export function addFirmwareCommand(program: Command): void {
  program
    .command("firmware")
    .description("write a board's ready HEX file, or its source, and say how to flash it")
    .addArgument(new Argument("<BOARD>", "the board").choices(FIRMWARE_BOARDS.map(({ name }) => name)))
    .option("-o, --output <PATH>", "the file or folder to write, or - for standard output (default: bitfall-BOARD)")
    .option("--source", "write the C source instead, as a folder that builds on its own")
    .option(
      "--crystal <MHZ>",
      "the number on the board's crystal; prechin-a2 has 11.0592 (default) or 12",
      crystalHertz,
    )
    .option("--force", "replace files that differ, and lose any edits in them")
    .action(async (board, options) => (await import("./firmware.ts")).firmware(board, options));
}
