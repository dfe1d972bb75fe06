import { once } from "node:events";
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { expect, onTestFinished, test } from "vitest";
import { staticFiles } from "./static-files.ts";

/** Serves a small file and a large one. `onFile` sees each one that is found, before it is opened. */
async function serving(onFile: (file: Readable & { path: string }) => void): Promise<number> {
  const folder = mkdtempSync(join(tmpdir(), "bitfall-static-"));
  for (const name of ["small", "large"]) writeFileSync(join(folder, name), name);
  truncateSync(join(folder, "large"), 50e6);
  const server = createServer(staticFiles(folder)).listen(0, "127.0.0.1");
  server.prependListener("request", (_, response: ServerResponse) => response.on("pipe", onFile));
  onTestFinished(() => {
    server.close().closeAllConnections();
    rmSync(folder, { recursive: true });
  });
  await once(server, "listening");
  return (server.address() as AddressInfo).port;
}

test("a file that vanishes, as in a rebuild, fails only its own request", async () => {
  const port = await serving(({ path }) => path.endsWith("large") && rmSync(path));
  await expect(fetch(`http://127.0.0.1:${port}/large`)).rejects.toThrow("fetch failed");
  expect(await (await fetch(`http://127.0.0.1:${port}/small`)).text()).toBe("small");
});

test("a reader that goes away leaves no file open, even for a request that was waiting its turn", async () => {
  const files: Readable[] = [];
  const socket = connect(await serving((file) => files.push(file)), "127.0.0.1");
  socket.write("GET /large HTTP/1.1\r\nHost: localhost\r\n\r\n".repeat(2));
  await once(socket, "data");
  socket.destroy();
  await expect.poll(() => files.map(({ closed }) => closed), { timeout: 10_000 }).toEqual([true, true]);
});
