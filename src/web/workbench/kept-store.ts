// Where a tab keeps its workbench. None of it is in `localStorage`, whose few megabytes belong to the game's records.
import { createStore, delMany, get, keys, setMany, type UseStore } from "idb-keyval";
import * as v from "valibot";
import { CHOSEN_TYPES, type TypeName } from "../../workbench/index.ts";
import { newId } from "../storage/slot.ts";
import type { Sources } from "./sources.ts";
import { readFromTab, writeToTab } from "./tab-storage.ts";

const VERSION = 1;
const SESSION_KEY = "bitfall.bench";
/** The tabs that were used last. A closed tab cannot clear up after itself, since it may be only reloading. */
const KEPT_TABS = 8;

/** In place of Valibot's further schemas, each of which would add to the first load of every view. */
function checked<Value>(isRight: (value: unknown) => boolean): v.GenericSchema<Value> {
  return v.pipe(v.unknown(), v.check(isRight)) as v.GenericSchema<Value>;
}

function readable<Value>(schema: v.GenericSchema<unknown, Value>, data: unknown): Value | undefined {
  const { success, output } = v.safeParse(schema, data);
  return success ? output : undefined;
}

const Address = checked<number>((value) => Number.isSafeInteger(value) && (value as number) >= 0);
const Base64 = checked<string>(
  (value) => typeof value === "string" && value.length % 4 === 0 && /^[a-z\d+/]*={0,2}$/i.test(value),
);

const StateData = v.object({
  /** Tells which files it goes with. */
  filesId: v.string(),
  tab: v.string(),
  breakpoints: v.array(
    v.object({ address: v.optional(Address), anchor: v.optional(v.object({ name: v.string(), offset: Address })) }),
  ),
  types: v.array(v.object({ label: v.string(), type: v.picklist(Object.keys(CHOSEN_TYPES) as TypeName[]) })),
  storages: v.array(v.object({ name: v.string(), base64: Base64 })),
});

const SourceData = v.object({
  name: v.string(),
  lastModified: v.number(),
  bytes: v.optional(checked<Uint8Array>((bytes) => bytes instanceof Uint8Array)),
  handle: v.optional(checked<FileSystemFileHandle>((handle) => "getFile" in Object(handle))),
});

const FilesRecord = v.object({
  version: v.literal(VERSION),
  data: v.object({ programs: v.array(SourceData), map: v.optional(SourceData), types: v.optional(SourceData) }),
});

const StateRecord = v.object({ version: v.literal(VERSION), id: v.string(), savedAt: v.number(), data: StateData });
type StateRecord = v.InferOutput<typeof StateRecord>;

export type KeptState = v.InferOutput<typeof StateData>;

export interface Kept {
  readonly files: Sources;
  readonly state: KeptState;
}

function keysOf(id: string): [files: string, state: string] {
  return [`files.${id}`, `state.${id}`];
}

/**
 * Each tab has its own records in IndexedDB, and a new tab starts with a copy of the latest. The small part is in
 * `sessionStorage` too, which names the tab and, unlike the database, finishes a write as the page goes away.
 * A record that cannot be read may be a newer Bitfall's, and is left alone.
 */
export class KeptStore {
  readonly #database: UseStore = createStore("bitfall", "workbench");
  #id = newId();

  /** Rejects where storage is blocked. */
  async read(): Promise<Kept | undefined> {
    const session = readFromTab(SESSION_KEY, StateRecord);
    const id = session?.id ?? (await this.#states())[0]?.id;
    if (id === undefined) return undefined;
    const records: unknown[] = await Promise.all(keysOf(id).map((key) => get(key, this.#database)));
    const [filesRecord, stateRecord] = [readable(FilesRecord, records[0]), readable(StateRecord, records[1])];
    if (!filesRecord || !stateRecord) return undefined;
    // A duplicated tab has a copy of the other's session, and must not write over its records.
    const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    if (session && navigation?.type === "reload") this.#id = id;
    const { data: state } = session?.data.filesId === stateRecord.data.filesId ? session : stateRecord;
    return { files: filesRecord.data, state };
  }

  /** The files are given only when they have changed. Rejects where storage is blocked or full. */
  async write(state: KeptState, files?: Sources): Promise<void> {
    const record: StateRecord = { version: VERSION, id: this.#id, savedAt: Date.now(), data: state };
    const [filesKey, stateKey] = keysOf(this.#id);
    writeToTab(SESSION_KEY, record);
    const entries: [string, unknown][] = [[stateKey, record]];
    if (files) entries.push([filesKey, { version: VERSION, data: files }]);
    try {
      await setMany(entries, this.#database);
    } catch (error) {
      // To come back as an older build would mislead.
      if (files) await delMany([filesKey, stateKey], this.#database);
      throw error;
    }
    const stale = files ? (await this.#states()).slice(KEPT_TABS) : [];
    if (stale.length > 0)
      await delMany(
        stale.flatMap(({ id }) => keysOf(id)),
        this.#database,
      );
  }

  /** The latest first. */
  async #states(): Promise<StateRecord[]> {
    const stateKeys = (await keys(this.#database)).filter((key) => String(key).startsWith("state."));
    const records: unknown[] = await Promise.all(stateKeys.map((key) => get(key, this.#database)));
    return records.flatMap((record) => readable(StateRecord, record) ?? []).sort((a, b) => b.savedAt - a.savedAt);
  }
}
