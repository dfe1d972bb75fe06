import { signal } from "@preact/signals";
import { checkSchema } from "../../formats/schema.ts";
import { table } from "../../session/records.ts";
import { RecordData, type StoredRecord } from "./schemas.ts";
import { idsIn, onOtherTabWrite, Slot } from "./slot.ts";

// Every record has a slot of its own. No tab ever rewrites a list, so none can wipe another's records,
// and one corrupt record costs only itself.

function slotOf(id: string): Slot<StoredRecord> {
  return new Slot(`record.${id}`, (data) => ({ ...checkSchema(RecordData, data), id }));
}

/** Records that storage would not take whole. They last as long as the page does. */
const unsaved = new Map<string, StoredRecord>();

function load(): StoredRecord[] {
  const stored = idsIn("record").flatMap((id) => (unsaved.has(id) ? [] : (slotOf(id).read() ?? [])));
  return [...stored, ...unsaved.values()];
}

export const records = signal<readonly StoredRecord[]>(load());

function ranks(record: StoredRecord, among: readonly StoredRecord[]): boolean {
  return table(among, record.rules, record.mode).includes(record);
}

function store(record: StoredRecord): void {
  const slot = slotOf(record.id);
  if (slot.write(record)) return;
  unsaved.set(record.id, record);
  // A score is small, and may fit where its replay does not.
  slot.write({ ...record, replay: undefined });
}

/** Keeps those of these records that are new and among the ten best, and drops any that they push out. */
export function addRecords(additions: readonly StoredRecord[]): void {
  const known = load();
  const all = [...new Map([...additions, ...known].map((record) => [record.id, record])).values()];
  const kept = all.filter((record) => ranks(record, all));
  for (const record of kept) if (!known.includes(record)) store(record);
  // The old ones go only once their betters are safe in storage.
  const safe = kept.filter((record) => slotOf(record.id).read());
  for (const record of known) {
    if (kept.includes(record) || ranks(record, [...safe, record])) continue;
    unsaved.delete(record.id);
    slotOf(record.id).remove();
  }
  records.value = load();
}

onOtherTabWrite("record", () => {
  records.value = load();
});
