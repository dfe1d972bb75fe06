// The user's choices in the instruments that outlast a reload of the page.
import { signal } from "@preact/signals";
import type { TypeName } from "../../workbench/index.ts";

export const openTab = signal("display");

/** The types that the user chose, by the variables' labels, so that they outlast a rebuild. */
export const chosenTypes = signal<ReadonlyMap<string, TypeName>>(new Map());
