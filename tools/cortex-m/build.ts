import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const SAMPLES = fileURLToPath(new URL("samples", import.meta.url));
// biome-ignore format: flags
const FLAGS = [
  "-mcpu=cortex-m4", "-mthumb", "-mfpu=fpv4-sp-d16", "-mfloat-abi=softfp", "-nostdlib", "-ffreestanding",
  "-fno-tree-loop-distribute-patterns",
];

/** Where samples/work.c leaves its checksum and its count of rounds. */
export const WORK = { result: 0x2000_f000, rounds: 0x2000_f004 };

/** Builds one of the samples into `folder`, as `NAME.bin`, and gives its bytes. */
export function buildImage(name: string, folder: string, optimisation = "-O2", start = 0x0800_0000): Uint8Array {
  execFileSync(
    "arm-none-eabi-gcc",
    [
      ...FLAGS,
      optimisation,
      `-Wl,--defsym=FLASH_START=${start},-T,${join(SAMPLES, "program.ld")}`,
      join(SAMPLES, `${name}.c`),
      "-o",
      `${name}.elf`,
    ],
    {
      cwd: folder,
    },
  );
  execFileSync("arm-none-eabi-objcopy", ["-O", "binary", `${name}.elf`, `${name}.bin`], { cwd: folder });
  const flash = new Uint8Array(0x1_0000).fill(0xff);
  flash.set(readFileSync(join(folder, `${name}.bin`)));
  return flash;
}
