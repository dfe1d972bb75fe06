import { computed } from "@preact/signals";
import { settings } from "../storage/settings.ts";
import { en, type Text } from "./en.ts";
import { zh } from "./zh.ts";

export type Language = "en" | "zh";

/** The first of the browser's languages that Bitfall speaks. */
function browserLanguage(): Language {
  return navigator.languages
    .find((tag) => /^(en|zh)\b/i.test(tag))
    ?.toLowerCase()
    .startsWith("zh")
    ? "zh"
    : "en";
}

export const language = computed<Language>(() => {
  const chosen = settings.value.language;
  return chosen === "auto" ? browserLanguage() : chosen;
});

/** As a BCP 47 tag. */
export const locale = computed(() => (language.value === "zh" ? "zh-CN" : "en"));

/** The page's words, in the player's language. */
export const t = computed<Text>(() => ({ en, zh })[language.value]);

/** Chooses among words that load on demand. */
export function inLanguage<Words>(words: Readonly<Record<Language, Words>>): Words {
  return words[language.value];
}
