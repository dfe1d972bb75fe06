// Vitest runs this before each file, so every property test draws the same cases on every run.
import fc from "fast-check";

fc.configureGlobal({ seed: 1 });
