import { armGcc } from "./arm-gcc.ts";
import { testImagesMatchSource } from "./testing.ts";

testImagesMatchSource(armGcc);
