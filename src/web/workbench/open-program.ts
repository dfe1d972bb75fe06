import { signal } from "@preact/signals";
import { fileOpen } from "browser-fs-access";
import { InputError } from "../../engine/index.ts";
import { MAX_FILE_BYTES } from "../../workbench/index.ts";
import { t } from "../i18n/index.ts";
import { notify } from "../ui/message.ts";
import { type Build, bench } from "./bench.ts";
import { words } from "./words/index.ts";

/** A file, and in Chromium a way to read it again after it has been rebuilt. */
export interface Picked {
  readonly file: File;
  readonly handle?: FileSystemFileHandle | undefined;
}

const MAP = /\.(m51|map)$/i;
/** In order of preference: SDCC's .ihx and the .hex packed from it are one program. */
const PROGRAMS = [/\.hex$/i, /\.ihx$/i];

/** The files that the running program came from. */
const sources = signal<{ readonly program?: Picked | undefined; readonly map?: Picked | undefined }>({});

/** A map that came before its program. */
let earlyMap: Picked | undefined;

/** A refusal that has been put on show. */
class Refused extends Error {}

function refuse(name: string, cause: () => string): never {
  notify((text) => text.notices.refused(name, cause()));
  throw new Refused();
}

async function read<Content>({ file, handle }: Picked, parse: (bytes: Uint8Array) => Content): Promise<Content> {
  if (handle && handle.kind !== "file") refuse(file.name, () => words.value.folder);
  // One byte past the limit is enough to refuse a file of any size.
  const bytes = await file
    .slice(0, MAX_FILE_BYTES + 1)
    .arrayBuffer()
    .catch(() => refuse(file.name, () => t.value.notices.notRead));
  try {
    return parse(new Uint8Array(bytes));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return refuse(file.name, () => words.value.refusal(error));
  }
}

async function readMap(picked: Picked): Promise<NonNullable<Build["map"]>> {
  return { name: picked.file.name, symbols: await read(picked, bench.workbench.board.emulator.parseSymbols) };
}

/** The file as it is on the disk now. */
async function afresh({ file, handle }: Picked): Promise<Picked> {
  const fresh = await handle?.getFile().catch(() => refuse(file.name, () => t.value.notices.notRead));
  return { file: fresh ?? file, handle };
}

function stem({ file }: Picked): string {
  return file.name.replace(/\.[^.]*$/, "").toLowerCase();
}

/** Picks the program and its map out of whatever was dropped, which may be all that the compiler wrote. */
function sort(files: readonly Picked[]): { program: Picked | undefined; map: Picked | undefined } {
  const named = (pattern: RegExp): Picked[] => files.filter(({ file }) => pattern.test(file.name));
  const maps = named(MAP);
  const programs = PROGRAMS.map(named).find(({ length }) => length > 0) ?? (maps.length > 0 ? [] : files.slice(0, 1));
  if (programs.length > 1) refuse(programs.map(({ file }) => file.name).join(", "), () => words.value.oneAtATime);
  const [program] = programs;
  return { program, map: maps.find((map) => program && stem(map) === stem(program)) ?? maps[0] };
}

/** The map for a program that came alone. Names from an older build would mislead, so they are read again or dropped. */
async function mapFor(picked: Picked, { image }: Build["program"]): Promise<Picked | undefined> {
  const { program, map } = sources.peek();
  if (earlyMap || !map || program?.file.name !== picked.file.name) return earlyMap;
  if (map.handle) return afresh(map);
  return bench.build.peek()?.program.image.join() === image.join() ? map : undefined;
}

async function open(files: readonly Picked[]): Promise<void> {
  const picked = sort(files);
  const running = bench.build.peek();
  if (picked.program) {
    const program = await read(picked.program, bench.workbench.board.emulator.parseProgram);
    const map = picked.map ?? (await mapFor(picked.program, program));
    // A file that has changed on the disk cannot be read through its old `File`.
    const names = map && (map === sources.peek().map ? running?.map : await readMap(map));
    bench.load({ name: picked.program.file.name, program, map: names });
    sources.value = { program: picked.program, map };
    earlyMap = undefined;
  } else if (picked.map) {
    const names = await readMap(picked.map);
    if (!running) {
      earlyMap = picked.map;
      return notify(() => words.value.mapWaits(names.name));
    }
    bench.name(running, names);
    sources.value = { ...sources.peek(), map: picked.map };
  }
  notify(undefined);
}

async function unlessRefused(work: () => Promise<void>): Promise<void> {
  await work().catch((error: unknown) => {
    if (!(error instanceof Refused)) throw error;
  });
}

/** Loads a program, its map, or both. If either is bad, it says why and changes nothing. */
export function openProgram(files: readonly Picked[]): Promise<void> {
  return unlessRefused(() => open(files));
}

export async function pickProgram(): Promise<void> {
  const extensions = [".hex", ".ihx", ".m51", ".M51", ".map"];
  // Cancelling the picker rejects.
  const files = await fileOpen({ extensions, mimeTypes: ["application/x-intel-hex"], multiple: true }).catch(() => []);
  if (files.length > 0) await openProgram(files.map((file) => ({ file, handle: file.handle })));
}

export function canReload(): boolean {
  return sources.value.program?.handle !== undefined;
}

export function reloadProgram(): Promise<void> {
  return unlessRefused(async () => {
    const { program } = sources.peek();
    if (program) await open([await afresh(program)]);
  });
}

/** Goes back to Bitfall's own firmware. */
export function closeProgram(): void {
  sources.value = {};
  bench.load(undefined);
}
