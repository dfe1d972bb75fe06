// Pieces of C, for the headers that are generated.

export function cHex(value: number, digits: number): string {
  return `0x${value.toString(16).toUpperCase().padStart(digits, "0")}`;
}

/** A macro for the inside of an initializer, with an item on each line. */
export function listMacro(name: string, items: readonly string[]): string {
  return `#define ${name} \\\n${items.map((item) => `  ${item}`).join(", \\\n")}`;
}
