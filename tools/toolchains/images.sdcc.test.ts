import { sdcc } from "./sdcc.ts";
import { testImagesMatchSource } from "./testing.ts";

testImagesMatchSource(sdcc);
