import { signal } from "@preact/signals";
import { checkSchema } from "../../formats/schema.ts";
import { TABLE_SIZE, table } from "../../session/records.ts";
import { lastGameSlot } from "./games.ts";
import { replaysGivenUp, type Spare, writeOverSpares } from "./room.ts";
import { RecordData, type StoredRecord } from "./schemas.ts";
import { idsIn, onOtherTabWrite, Slot, writeProblem } from "./slot.ts";

// Every record has a slot of its own. No tab ever rewrites a list, so none can wipe another's records,
// and one corrupt record costs only itself.

function slotOf(id: string): Slot<StoredRecord> {
  return new Slot(`record.${id}`, (data) => ({ ...checkSchema(RecordData, data), id }));
}

/** Records that storage would not take whole. They last as long as the page does. */
const unsaved = new Map<string, StoredRecord>();

function stored(): StoredRecord[] {
  return idsIn("record").flatMap((id) => slotOf(id).read() ?? []);
}

function byId(all: readonly StoredRecord[]): StoredRecord[] {
  return [...new Map(all.map((record) => [record.id, record])).values()];
}

function load(): StoredRecord[] {
  return byId([...stored(), ...unsaved.values()]);
}

export const records = signal<readonly StoredRecord[]>(load());

const UNRANKED = TABLE_SIZE + 1;

/** Its place in its table, from 1. */
function rankOf({ id, rules, mode }: StoredRecord, among: readonly StoredRecord[]): number {
  return table(among, rules, mode).findIndex((record) => record.id === id) + 1 || UNRANKED;
}

/** Least worth first: records that have left their table, the last games, then the replays of records below `rank`. */
function sparesBelow(rank: number, among: readonly StoredRecord[]): Spare[] {
  const worstFirst = stored()
    .map((record) => ({ record, slot: slotOf(record.id), place: rankOf(record, byId([record, ...among])) }))
    .sort((a, b) => b.place - a.place);
  return [
    ...worstFirst.filter(({ place }) => place === UNRANKED).map(({ slot }) => ({ slot, isMissed: false })),
    ...idsIn("last").map((rules) => ({ slot: lastGameSlot(rules), isMissed: true })),
    ...worstFirst
      .filter(({ record, place }) => place > rank && place < UNRANKED && record.replay !== undefined)
      .map(({ record, slot }) => ({ slot, rest: { ...record, replay: undefined }, isMissed: true })),
  ];
}

/** Writes something worth as much as the replay of a record of this rank. Rank 0 is worth more than any. */
export function writeMakingRoom(slot: Slot<unknown>, data: unknown, rank: number, among = records.peek()): boolean {
  return writeOverSpares(slot, data, () => sparesBelow(rank, among));
}

function store(record: StoredRecord, among: readonly StoredRecord[]): void {
  const slot = slotOf(record.id);
  if (writeMakingRoom(slot, record, rankOf(record, among), among)) return;
  // A score is small, and worth more than any replay.
  if (record.replay !== undefined) writeMakingRoom(slot, { ...record, replay: undefined }, 0, among);
}

/**
 * Keeps those of these records that are new and among the ten best, and tries again any that found no room.
 * Returns the records that they pushed out of the tables.
 */
export function addRecords(additions: readonly StoredRecord[]): StoredRecord[] {
  const known = load();
  // A known record stays as it is, unless it has lost its replay and the addition brings that back.
  const fuller = additions.filter(({ id, replay }) => replay && known.some((own) => own.id === id && !own.replay));
  const all = byId([...additions, ...known, ...fuller]);
  const kept = all.filter((record) => rankOf(record, all) < UNRANKED).sort((a, b) => rankOf(a, all) - rankOf(b, all));
  const fresh = kept.filter((record) => !known.includes(record) || unsaved.has(record.id));
  for (const record of fresh) store(record, all);
  // Asked only now, since one's score may have taken the room of another's replay.
  const safe = stored();
  for (const record of fresh) {
    if (safe.some(({ id, replay }) => id === record.id && (replay || !record.replay))) unsaved.delete(record.id);
    else unsaved.set(record.id, record);
  }
  // The old ones go only once their betters are safe in storage.
  const pushedOut = known.filter((record) => rankOf(record, all) === UNRANKED);
  for (const record of pushedOut) if (rankOf(record, byId([...safe, record])) === UNRANKED) forget(record.id);
  reload();
  return pushedOut;
}

function forget(id: string): void {
  unsaved.delete(id);
  slotOf(id).remove();
}

/** `restored` are records that it had pushed out. */
export function removeRecord(id: string, restored: readonly StoredRecord[] = []): void {
  forget(id);
  if (writeProblem.peek() === "full") writeProblem.value = undefined;
  addRecords(restored);
}

/** Whether it would be lost, or lose its replay, if the page closed. */
export function isUnsaved({ id }: StoredRecord): boolean {
  return unsaved.has(id);
}

function reload(): void {
  records.value = load();
}

onOtherTabWrite("record", reload);
replaysGivenUp.subscribe((count) => count > 0 && reload());
