import { createReadStream, readFileSync, statSync } from "node:fs";
import { decodeText } from "../formats/json.ts";
import { checkSize } from "../formats/schema.ts";

/** Reads a file, or standard input for `-`, and gives up as soon as it passes the limit. */
export async function readBytes(path: string, limitBytes: number): Promise<Uint8Array> {
  const stats = path === "-" ? undefined : statSync(path);
  if (stats?.isDirectory()) throw new Error("is a folder, not a file");
  checkSize(stats?.size ?? 0, limitBytes);
  if (stats?.isFile()) return readFileSync(path);
  const chunks: Buffer[] = [];
  let bytes = 0;
  // A pipe or a device states no size, and may never end.
  for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) {
    bytes += chunk.length;
    checkSize(bytes, limitBytes);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readText(path: string, limitBytes: number): Promise<string> {
  return decodeText(await readBytes(path, limitBytes));
}
