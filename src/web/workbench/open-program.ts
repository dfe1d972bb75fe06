import { signal } from "@preact/signals";
import { fileOpen } from "browser-fs-access";
import { InputError } from "../../engine/index.ts";
import type { Program } from "../../hardware/chip.ts";
import { MAX_FILE_BYTES } from "../../workbench/index.ts";
import { t } from "../i18n/index.ts";
import { notify } from "../ui/message.ts";
import { bench, type Names, stemOf } from "./bench.ts";
import { words } from "./words/index.ts";

/** A file, and in Chromium a way to read it again after it has been rebuilt. */
export interface Picked {
  readonly file: File;
  readonly handle?: FileSystemFileHandle | undefined;
}

interface Sources {
  /** SDCC's .ihx and the .hex packed from it are one program, and either may be the newer. */
  readonly programs: readonly Picked[];
  readonly map?: Picked | undefined;
  readonly types?: Picked | undefined;
}

const [HEX, IHX, MAP, TYPES] = [/\.hex$/i, /\.ihx$/i, /\.(m51|map)$/i, /\.cdb$/i];

/** The files that the running program came from. Until there is one, those that came before it. */
const sources = signal<Sources>({ programs: [] });

class Refusal extends Error {
  readonly fileName: string;
  readonly why: () => string;

  constructor(fileName: string, why: () => string) {
    super();
    this.fileName = fileName;
    this.why = why;
  }
}

function refuse({ file }: Picked, why: () => string): never {
  throw new Refusal(file.name, why);
}

/** For a file that the program can run without: a refusal is put on show, and the work goes on. */
function leaveOut(error: unknown): undefined {
  if (!(error instanceof Refusal)) throw error;
  notify(() => words.value.leftOut(error.fileName, error.why()));
}

async function read<Content>(picked: Picked, parse: (bytes: Uint8Array) => Content): Promise<Content> {
  if (picked.handle && picked.handle.kind !== "file") refuse(picked, () => words.value.folder);
  // One byte past the limit is enough to refuse a file of any size.
  const bytes = await picked.file
    .slice(0, MAX_FILE_BYTES + 1)
    .arrayBuffer()
    .catch(() => refuse(picked, () => t.value.notices.notRead));
  try {
    return parse(new Uint8Array(bytes));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return refuse(picked, () => words.value.refusal(error));
  }
}

async function readMap(map: Picked, program: Program | undefined): Promise<Names> {
  const symbols = await read(map, bench.workbench.board.emulator.parseSymbols);
  if (program && !symbols.fit(program)) refuse(map, () => words.value.wrongMap);
  return { name: map.file.name, symbols };
}

async function addTypes({ name, symbols }: Names, types: Picked): Promise<Names> {
  const reader = bench.workbench.board.emulator.types;
  return { name, symbols: reader ? await read(types, (bytes) => reader.add(symbols, bytes)) : symbols };
}

/** A build without `--debug` leaves an old .cdb behind, which is no reason to refuse the rest. */
async function readNames(map: Picked, types: Picked | undefined, program: Program): Promise<Names> {
  const names = await readMap(map, program);
  return (types && (await addTypes(names, types).catch(leaveOut))) ?? names;
}

/** The file as it is on the disk now. One that is gone keeps its old `File`, which then cannot be read. */
async function afresh({ file, handle }: Picked): Promise<Picked> {
  return { file: (await handle?.getFile().catch(() => undefined)) ?? file, handle };
}

/** Picks the program, its map and its types out of whatever was dropped, which may be all that the compiler wrote. */
function sort(files: readonly Picked[]): Sources {
  const named = (pattern: RegExp): Picked[] => files.filter(({ file }) => pattern.test(file.name));
  const [hexes, ihxes] = [named(HEX), named(IHX)];
  const rivals = hexes.length > 0 ? hexes : ihxes;
  if (rivals.length > 1)
    throw new Refusal(rivals.map(({ file }) => file.name).join(", "), () => words.value.oneAtATime);
  const beside = (other: Picked | undefined, all: readonly Picked[]): Picked | undefined =>
    all.find(({ file }) => other && stemOf(file.name) === stemOf(other.file.name)) ?? all[0];
  const ihx = beside(hexes[0], ihxes);
  const map = beside(ihx ?? hexes[0], named(MAP));
  const types = beside(map, named(TYPES));
  const programs = [ihx ?? [], hexes].flat();
  return { programs: programs.length > 0 || map || types ? programs : files.slice(0, 1), map, types };
}

/** The names for a program that came alone. Those of an older build would mislead, so they are read again or dropped. */
async function earlierNames(
  name: string,
  program: Program,
): Promise<Omit<Sources, "programs"> & { names?: Names | undefined }> {
  const running = bench.build.peek();
  let { map, types } = sources.peek();
  if (!map || (running && stemOf(running.name) !== stemOf(name))) return {};
  if (running && !map.handle) {
    return running.program.image.join() === program.image.join() ? { map, types, names: running.map } : {};
  }
  [map, types] = [await afresh(map), types && (await afresh(types))];
  return { map, types, names: await readNames(map, types, program).catch(leaveOut) };
}

async function open({ programs, map, types }: Sources): Promise<void> {
  const running = bench.build.peek();
  const [newest] = [...programs].sort((a, b) => b.file.lastModified - a.file.lastModified);
  if (newest) {
    const { name } = newest.file;
    const program = await read(newest, bench.workbench.board.emulator.parseProgram);
    const { names, ...files } = map
      ? { map, types, names: await readNames(map, types, program) }
      : await earlierNames(name, program);
    bench.load({ name, program, map: names });
    sources.value = { programs, ...files };
  } else if (map) {
    if (running) bench.name(running, await readNames(map, types, running.program));
    else await readMap(map, undefined).then(({ name }) => notify(() => words.value.mapWaits(name)));
    sources.value = { ...sources.peek(), map, types };
  } else if (types) {
    if (!running?.map) refuse(types, () => words.value.typesNeedMap);
    bench.name(running, await addTypes(running.map, types));
    sources.value = { ...sources.peek(), types };
  }
}

async function unlessRefused(work: () => Promise<void>): Promise<void> {
  notify(undefined);
  await work().catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    notify((text) => text.notices.refused(error.fileName, error.why()));
  });
}

/** Loads a program, its map, or both. If either is bad, it says why and changes nothing. */
export function openProgram(files: readonly Picked[]): Promise<void> {
  return unlessRefused(async () => open(sort(files)));
}

export async function pickProgram(): Promise<void> {
  const extensions = [".hex", ".ihx", ".m51", ".M51", ".map", ".cdb"];
  // Cancelling the picker rejects.
  const files = await fileOpen({ extensions, mimeTypes: ["application/x-intel-hex"], multiple: true }).catch(() => []);
  if (files.length > 0) await openProgram(files.map((file) => ({ file, handle: file.handle })));
}

export function canReload(): boolean {
  return sources.value.programs.some(({ handle }) => handle);
}

export function reloadProgram(): Promise<void> {
  return unlessRefused(async () => open({ programs: await Promise.all(sources.peek().programs.map(afresh)) }));
}

/** Goes back to Bitfall's own firmware. */
export function closeProgram(): void {
  sources.value = { programs: [] };
  bench.load(undefined);
}
