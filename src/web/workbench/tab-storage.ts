// What one browser tab remembers through a reload, apart from the others.
import * as v from "valibot";

export function readFromTab<Schema extends v.GenericSchema>(
  key: string,
  schema: Schema,
): v.InferOutput<Schema> | undefined {
  try {
    return v.parse(schema, JSON.parse(sessionStorage.getItem(key) ?? ""));
  } catch {
    return undefined;
  }
}

export function writeToTab(key: string, data: unknown): void {
  try {
    sessionStorage.setItem(key, JSON.stringify(data));
  } catch {
    // It is only a copy of what all tabs share, and a failure to store that is reported.
  }
}
