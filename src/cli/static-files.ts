import type { RequestListener } from "node:http";
import type { Readable } from "node:stream";
import sirv from "sirv";

/** Serves a folder's files. Whatever goes wrong ends only that request. */
export function staticFiles(folder: string): RequestListener {
  // `dev` reads the folder on each request, so a rebuild needs no restart.
  const send = sirv(folder, { dev: true, etag: true });
  return (request, response) => {
    // sirv misreads ranges. HTTP lets a server ignore them, and these files are small.
    delete request.headers.range;
    // sirv neither hears of a file that cannot be read, nor closes one whose reader has gone.
    response.once("pipe", (file: Readable) => {
      file.on("error", () => response.destroy());
      request.once("close", () => file.destroy());
    });
    try {
      send(request, response);
    } catch {
      response.destroy();
    }
  };
}
