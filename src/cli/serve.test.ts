import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { get, type IncomingMessage } from "node:http";
import { type AddressInfo, createServer, type Server } from "node:net";
import { text } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import { version } from "../../package.json" with { type: "json" };
import { bitfall, expectFailure, launch, type Outcome } from "./testing.ts";

const LOOPBACK = "127.0.0.1";
const USUAL_PORT = 8051;

/** Starts a server, and waits for the address that it prints. */
async function serving(...args: string[]): Promise<{ port: number; stop: () => Promise<Outcome> }> {
  const { child, ended } = launch(args);
  const [line] = await Promise.race([once(child.stdout, "data"), ended.then(({ stderr }) => [stderr])]);
  expect(line).toMatch(/^Bitfall is at http:\/\/127\.0\.0\.1:\d+\/\n$/);
  const stop = (): Promise<Outcome> => {
    child.kill();
    return ended;
  };
  return { port: Number(/:(\d+)/.exec(line)?.[1]), stop };
}

/** Sends the path as written, which `fetch` would tidy. */
async function request(
  port: number,
  path: string,
  headers: Record<string, string> = {},
): Promise<{ status?: number; type?: string; body: string }> {
  const sent = get({ host: LOOPBACK, port, path, headers, agent: false, signal: AbortSignal.timeout(10_000) });
  const [response] = (await once(sent, "response")) as [IncomingMessage];
  return { status: response.statusCode, type: response.headers["content-type"], body: await text(response) };
}

/** Holds a port until the test ends. Gives nothing if another program has it. */
async function occupy(port: number): Promise<Server | undefined> {
  const server = createServer().listen(port, LOOPBACK);
  onTestFinished(() => void server.close());
  return once(server, "listening").then(
    () => server,
    () => undefined,
  );
}

const portOf = (server?: Server): number => (server?.address() as AddressInfo | undefined)?.port ?? Number.NaN;

describe("serve", () => {
  test("serves the page on loopback, and prints only its address", async () => {
    const { port, stop } = await serving("serve", "--port", "0");
    const page = readFileSync(new URL("../../dist/web/index.html", import.meta.url), "utf8");
    expect(await request(port, "/")).toEqual({ status: 200, type: expect.stringContaining("text/html"), body: page });
    const script = /src="\.?(\/[^"]+\.js)"/.exec(page)?.[1] ?? "no script in the page";
    expect(await request(port, script)).toMatchObject({ status: 200, type: expect.stringContaining("javascript") });
    expect(await stop()).toMatchObject({ stdout: `Bitfall is at http://${LOOPBACK}:${port}/\n`, stderr: "" });
  });

  test("serves nothing outside the page's folder, and outlives a bad address", async () => {
    const { port } = await serving("serve", "--port", "0", "--host", LOOPBACK);
    for (const path of ["/missing", "/../cli/bitfall.cjs", "/%2e%2e/%2e%2e/package.json", "/%", "/%00"]) {
      expect((await request(port, path)).status, path).toBe(404);
    }
    expect((await request(port, "/")).status).toBe(200);
  });

  test("answers any range with the whole file", async () => {
    const { port } = await serving("serve", "--port", "0");
    const whole = await request(port, "/");
    for (const range of ["bytes=5-2", "bytes=-100", "bytes=0-0", "bytes=0-1,5-9", "bytes=99999999-", "rows=1-2"]) {
      expect(await request(port, "/", { range }), range).toEqual({ ...whole, status: 200 });
    }
  });

  test("is the default command, and takes the port that it is given", async () => {
    const holder = await occupy(0);
    const free = portOf(holder);
    holder?.close();
    expect((await serving("--port", String(free))).port).toBe(free);
  });

  test("takes port 8051 when that is free", async ({ skip }) => {
    const holder = await occupy(USUAL_PORT);
    skip(!holder, "another program has port 8051");
    holder?.close();
    expect((await serving()).port).toBe(USUAL_PORT);
  });

  test("takes another when 8051 is busy, and says what that means", async () => {
    await occupy(USUAL_PORT);
    const { port, stop } = await serving();
    expect(port).not.toBe(USUAL_PORT);
    expect((await request(port, "/")).status).toBe(200);
    expect((await stop()).stderr).toMatch(/^bitfall: port 8051 is in use, so this takes another; .*records.*\n$/);
  });

  test("fails when the port that it is given is busy", async () => {
    const port = portOf(await occupy(0));
    expectFailure(await bitfall(["serve", "--port", String(port)]), `--port ${port}: address already in use`);
  });

  test.each(["65536", "80.5", ""])("refuses the port %j", async (port) => {
    const line = `option '--port <N>' argument '${port}' is invalid. It must be a whole number from 0 to 65535.`;
    expectFailure(await bitfall(["serve", "--port", port]), line);
  });
});

describe("bitfall", () => {
  test.each([
    [["serve", "--prot", "0"], "unknown option '--prot' (Did you mean --port?)"],
    [["serve", "--port"], "option '--port <N>' argument missing"],
    [["repaly", "game.json"], "unknown command 'repaly'; see bitfall --help"],
    [["\x1b[2J"], "unknown command '\\u001b[2J'; see bitfall --help"],
  ])("refuses %j in one line", async (args, line) => {
    expectFailure(await bitfall(args), line);
  });

  test("--help lists the commands, and --version gives the package's", async () => {
    const commands = expect.stringMatching(/^ {2}serve .*^ {2}replay /ms);
    expect(await bitfall(["--help"])).toEqual({ status: 0, stdout: commands, stderr: "" });
    expect(await bitfall(["--version"])).toEqual({ status: 0, stdout: `${version}\n`, stderr: "" });
  });
});

test.skipIf(process.platform === "win32")("the built command is executable, as npx needs after a rebuild", () => {
  expect(statSync("dist/cli/bitfall.cjs").mode & 0o111).toBe(0o111);
});
