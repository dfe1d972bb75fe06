import { computed } from "@preact/signals";
import { language } from "../../i18n/index.ts";
import { en, type Words } from "./en.ts";
import { zh } from "./zh.ts";

/** The workbench's words. They are apart from the page's so that they load with it. */
export const words = computed<Words>(() => ({ en, zh })[language.value]);
