import { checkOneOf, InputError, RULE_SETS } from "../../engine/index.ts";
import { decodeText, parseJson } from "../../formats/json.ts";
import { checkSize } from "../../formats/schema.ts";
import { readInputs, readReplay } from "../../replay/read.ts";
import { MAX_REPLAY_BYTES, REPLAY_FORMAT, type Replay } from "../../replay/replay.ts";
import { language, t } from "../i18n/index.ts";
import { refusalInChinese } from "../i18n/refusals.ts";
import { BACKUP_FORMAT, readBackup } from "../storage/backup.ts";
import { addRecords } from "../storage/records.ts";
import { changeSettings } from "../storage/settings.ts";
import { notify } from "../ui/message.ts";

/** Why a file or a stored replay did not open, in the player's language. */
export function causeOf(error: unknown): string {
  if (!(error instanceof InputError)) return t.value.notices.notRead;
  return language.value === "zh" ? refusalInChinese(error) : error.message;
}

/** Returns the replay in a file, or imports the backup in it. For a bad file it throws, having changed nothing. */
async function read(file: File): Promise<Replay | undefined> {
  checkSize(file.size, MAX_REPLAY_BYTES);
  const data = parseJson(decodeText(await file.arrayBuffer()));
  const format = (data as { format?: unknown } | null)?.format;
  if (typeof format === "string") checkOneOf("format", format, [REPLAY_FORMAT, BACKUP_FORMAT]);
  if (format !== BACKUP_FORMAT) return readReplay(data, readInputs, Object.values(RULE_SETS));
  const { settings, records } = readBackup(data);
  changeSettings(settings);
  addRecords(records);
  return undefined;
}

/** Returns the replay in a file, if it holds one. Otherwise it says what came of it. */
export async function openFile(file: File): Promise<Replay | undefined> {
  try {
    const replay = await read(file);
    notify(replay ? undefined : (text) => text.notices.imported(file.name));
    return replay;
  } catch (error) {
    notify((text) => text.notices.refused(file.name, causeOf(error)));
    return undefined;
  }
}
