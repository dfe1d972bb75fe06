import { tsImport } from "tsx/esm/api";

/** Vitest turns every use of an import into a call, which makes the emulator six times slower. Node's loader does not. */
export const harness: typeof import("./harness.ts") = await tsImport("./harness.ts", import.meta.url);
