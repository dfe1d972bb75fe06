import { armGcc } from "./arm-gcc.ts";
import { sdcc } from "./sdcc.ts";
import type { Toolchain } from "./toolchain.ts";

export const TOOLCHAINS: readonly Toolchain[] = [sdcc, armGcc];
