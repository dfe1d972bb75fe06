import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { MODE_NAMES, type ModeName } from "../../engine/index.ts";
import type { Recording } from "../../session/recording.ts";
import { isRace, table } from "../../session/records.ts";
import { formatDuration, piecesPerSecond } from "../../session/time.ts";
import { watchReplay } from "../files/open.ts";
import { causeOf } from "../files/read.ts";
import { runnerOf } from "../game/runner.ts";
import { saveReplay } from "../game/save-replay.ts";
import { DIALOG_WORDS } from "../i18n/dialog-words.ts";
import { inLanguage, locale, t } from "../i18n/index.ts";
import { NOTICE_WORDS } from "../i18n/notice-words.ts";
import { unpackReplay } from "../storage/games.ts";
import { mayClearStorage } from "../storage/persistence.ts";
import { records, removeRecord } from "../storage/records.ts";
import type { StoredRecord } from "../storage/schemas.ts";
import { settings } from "../storage/settings.ts";
import { IconButton } from "../ui/Icon.tsx";
import { notify } from "../ui/message.ts";
import { view } from "../ui/route.ts";
import { Tabs } from "../ui/Tabs.tsx";
import { FileButton } from "./FileButton.tsx";
import "./dialogs.css";

/** The boards play only marathons. */
const TABLES = [
  { rules: "lcd", mode: "marathon" },
  { rules: "matrix", mode: "marathon" },
  ...MODE_NAMES.map((mode) => ({ rules: "modern", mode }) as const),
] as const;

function ReplayButtons({ name, open }: { name: string; open: () => Recording }): JSX.Element {
  const use = (action: (replay: Recording) => void) => (): void => {
    try {
      action(open());
    } catch (error) {
      notify((words) => words.notices.refused(words.replay.label, causeOf(error)));
    }
  };
  return (
    <>
      <IconButton icon="play" label={`${t.value.replay.watch}: ${name}`} onClick={use(watchReplay)} />
      <IconButton icon="save" label={`${inLanguage(DIALOG_WORDS).replay.save}: ${name}`} onClick={use(saveReplay)} />
    </>
  );
}

function DeleteButton({ name, id }: { name: string; id: string }): JSX.Element {
  const text = inLanguage(DIALOG_WORDS).records;
  const onClick = (): void => {
    if (!confirm(text.deleteAsk(name))) return;
    // This button goes with its row.
    document.querySelector<HTMLElement>("dialog :checked")?.focus();
    removeRecord(id);
  };
  return <IconButton icon="delete" label={`${text.delete}: ${name}`} onClick={onClick} />;
}

function Table({ rows, mode }: { rows: readonly StoredRecord[]; mode: ModeName }): JSX.Element {
  const text = t.value;
  const dates = new Intl.DateTimeFormat(locale.value, { dateStyle: "medium" });
  const dateOf = ({ date }: StoredRecord): string =>
    Number.isNaN(Date.parse(date)) ? date : dates.format(new Date(date));
  const time = { name: text.stats.time, of: ({ ticks }: StoredRecord) => formatDuration(ticks) };
  const score = { name: text.stats.score, of: (record: StoredRecord) => record.score };
  const columns = [
    isRace(mode) ? time : score,
    { name: text.stats.lines, of: ({ lines }: StoredRecord) => lines },
    isRace(mode) ? score : time,
    { name: text.stats.speed, of: (record: StoredRecord) => piecesPerSecond(record).toFixed(2) },
    { name: text.stats.date, of: dateOf },
  ];
  return (
    <table class="records">
      <thead>
        <tr>
          <th>#</th>
          {columns.map(({ name }) => (
            <th key={name}>{name}</th>
          ))}
          <th>{text.replay.label}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map((record, index) => (
          <tr key={record.id}>
            <td>{index + 1}</td>
            {columns.map(({ name, of }) => (
              <td key={name}>{of(record)}</td>
            ))}
            <td>
              <div class="replay-buttons">
                {record.replay !== undefined && (
                  <ReplayButtons name={`#${index + 1}`} open={() => unpackReplay(record.replay)} />
                )}
                <DeleteButton name={`#${index + 1}`} id={record.id} />
              </div>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Records(): JSX.Element {
  const text = t.value;
  const words = inLanguage(DIALOG_WORDS);
  const first = TABLES.findIndex(
    ({ rules, mode }) => rules === view.peek() && (rules !== "modern" || mode === settings.peek().mode),
  );
  const chosen = useSignal(Math.max(0, first));
  const { rules, mode } = TABLES[chosen.value] ?? TABLES[0];
  const rows = table(records.value, rules, mode);
  const { session, last } = runnerOf(rules).player;
  const recent = [
    { name: words.records.current, replay: session.isUnderWay ? session.replay() : undefined },
    { name: words.records.last, replay: last.value?.replay },
  ];
  return (
    <>
      <Tabs
        label={words.records.table}
        names={TABLES.map((entry) => (entry.rules === "modern" ? text.modes[entry.mode] : text.views[entry.rules]))}
        chosen={chosen}
      />
      {rows.length > 0 ? <Table rows={rows} mode={mode} /> : <p class="hint">{words.records.none}</p>}
      {recent.map(
        ({ name, replay }) =>
          replay &&
          (replay.mode ?? "marathon") === mode && (
            <div key={name} class="recent">
              <span>{name}</span>
              <span class="hint">
                {text.stats.score} {replay.result?.score}, {formatDuration(replay.result?.ticks ?? 0)}
              </span>
              <div class="replay-buttons">
                <ReplayButtons name={name} open={() => replay} />
              </div>
            </div>
          ),
      )}
      <div class="actions">
        <FileButton label={words.replay.open} />
        <p class="hint">{words.records.dropHint}</p>
      </div>
      {mayClearStorage() && <p class="hint">{inLanguage(NOTICE_WORDS).mayClear}</p>}
    </>
  );
}
