import { vi } from "vitest";

/** A browser's `localStorage`, for modules that are loaded afresh for each tab. */
export class TestStorage {
  readonly items: Record<string, string> = {};
  /** In characters. */
  quota = Infinity;
  /** How many characters have been read and written. */
  traffic = 0;

  constructor() {
    const methods = {
      getItem: (key: string): string | null => {
        this.traffic += this.items[key]?.length ?? 0;
        return this.items[key] ?? null;
      },
      setItem: (key: string, text: string): void => {
        this.traffic += text.length;
        const size = this.size - (this.items[key]?.length ?? 0) + text.length;
        if (size > this.quota) throw new DOMException("Full", "QuotaExceededError");
        this.items[key] = text;
      },
      removeItem: (key: string): boolean => delete this.items[key],
    };
    vi.stubGlobal("localStorage", Object.setPrototypeOf(this.items, methods));
    vi.stubGlobal("addEventListener", () => {});
    vi.stubGlobal("navigator", { userAgent: "" });
  }

  get size(): number {
    return Object.values(this.items).join("").length;
  }

  /** The names in a group of slots. */
  names(group: string): string[] {
    return Object.keys(this.items).filter((key) => key.startsWith(`bitfall.${group}.`));
  }

  put(name: string, data: unknown): void {
    this.items[`bitfall.${name}`] = JSON.stringify({ version: 1, data });
  }
}
