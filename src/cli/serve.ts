import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { networkInterfaces } from "node:os";
import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { renderUnicodeCompact } from "uqr";
import { causeOf, concerning, warn } from "../node/failure.ts";
import { print } from "../node/print.ts";
import { wholeNumber } from "./options.ts";
import { staticFiles } from "./static-files.ts";

interface ServeOptions {
  readonly port?: number;
  readonly host?: string | true;
  readonly open: boolean;
}

/** Browsers keep records by port, so the same one is used whenever it is free. */
const USUAL_PORT = 8051;
const LOOPBACK = "127.0.0.1";
const EVERY_ADDRESS = "0.0.0.0";

async function listen(server: Server, port: number, host: string): Promise<void> {
  await once(server.listen(port, host), "listening");
}

async function listenOnUsualPort(server: Server, host: string): Promise<void> {
  try {
    await listen(server, USUAL_PORT, host);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    warn(`port ${USUAL_PORT} is in use, so this takes another; a browser keeps separate records for each port`);
    await listen(server, 0, host);
  }
}

/** The addresses at which other devices reach a server that listens on `address`. */
function publicAddresses(address: string): string[] {
  if (address !== EVERY_ADDRESS && address !== "::") return /^(127\.|::1$)/.test(address) ? [] : [address];
  return Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ internal, family }) => !internal && family === "IPv4")
    .map((info) => info.address);
}

async function serve({ port, host: hostOption, open }: ServeOptions): Promise<void> {
  // Node takes an empty host for every address, and an unset shell variable should not open the server to the network.
  const host = hostOption === true ? EVERY_ADDRESS : hostOption || LOOPBACK;
  const server = createServer(staticFiles(fileURLToPath(new URL("../web", import.meta.url))));
  const options = [hostOption && `--host ${host}`, port !== undefined && `--port ${port}`].filter(Boolean).join(" ");
  await concerning(options || `port ${USUAL_PORT}`, () =>
    port === undefined ? listenOnUsualPort(server, host) : listen(server, port, host),
  );
  // Such as a connection that cannot be accepted for want of file descriptors.
  server.on("error", (error) => warn(causeOf(error)));

  // If its address cannot be printed, the server must not keep the failed command running.
  server.unref();
  const bound = server.address() as AddressInfo;
  const urlOf = (address: string): string => `http://${isIPv6(address) ? `[${address}]` : address}:${bound.port}/`;
  const url = urlOf(bound.address === EVERY_ADDRESS || bound.address === "::" ? LOOPBACK : bound.address);
  print(`Bitfall is at ${url}\n`);

  const shared = publicAddresses(bound.address).map(urlOf);
  if (shared[0]) {
    print(`On a phone on the same network, open ${shared.join(" or ")}\n`);
    print(`${renderUnicodeCompact(shared[0], { border: 2 })}\n`);
  } else if (hostOption === true) {
    warn("this computer is on no network, so no phone can reach it");
  }
  server.ref();

  if (!process.stdout.isTTY) return;
  console.error("Ctrl+C stops the server.");
  if (open) await (await import("open")).default(url).catch(() => warn("no browser opened; use the address above"));
}

export function addServeCommand(program: Command): void {
  program
    .command("serve", { isDefault: true })
    .description("serve the page, print its address and open it (the default)")
    .option("--port <N>", "the port; 0 takes any free one (default: 8051, or any free one)", wholeNumber(0, 65535))
    .option("--host [H]", "listen on this address; with none, on all, and print a QR code for a phone")
    .option("--no-open", "do not open a browser")
    .allowExcessArguments()
    .action(async (options, { args }: Command) => {
      if (args[0] !== undefined) program.error(`unknown command '${args[0]}'; see bitfall --help`);
      await serve(options);
    });
}
