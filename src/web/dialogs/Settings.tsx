import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { DIALOG_WORDS } from "../i18n/dialog-words.ts";
import { inLanguage, t } from "../i18n/index.ts";
import { NOTICE_WORDS } from "../i18n/notice-words.ts";
import { formatBackup } from "../storage/backup.ts";
import { mayClearStorage } from "../storage/persistence.ts";
import { records } from "../storage/records.ts";
import type { Settings as Stored } from "../storage/schemas.ts";
import { changeSettings, settings } from "../storage/settings.ts";
import { saveText } from "../ui/download.ts";
import { playTone } from "../ui/sound.ts";
import { Tabs } from "../ui/Tabs.tsx";
import { FileButton } from "./FileButton.tsx";
import { HandlingSettings } from "./HandlingSettings.tsx";
import { KeySettings } from "./KeySettings.tsx";
import "./dialogs.css";

function GeneralSettings(): JSX.Element {
  const text = inLanguage(DIALOG_WORDS).settings;
  const { language, volume, patterns } = settings.value;
  const exportAll = (): void => saveText("backup", formatBackup({ settings: settings.value, records: records.value }));
  return (
    <div class="form">
      <label class="setting">
        {text.language}
        <select
          value={language}
          onChange={({ currentTarget }) => changeSettings({ language: currentTarget.value as Stored["language"] })}
        >
          <option value="auto">{text.automatic}</option>
          <option value="en" lang="en">
            English
          </option>
          <option value="zh" lang="zh-CN">
            简体中文
          </option>
        </select>
      </label>
      <label class="setting">
        {text.volume}
        <input
          type="range"
          step="5"
          value={volume}
          onInput={({ currentTarget }) => changeSettings({ volume: currentTarget.valueAsNumber, muted: false })}
          onChange={() => playTone({ hertz: 523, seconds: 0.2 })}
        />
      </label>
      <label class="check">
        <input type="checkbox" checked={patterns} onChange={() => changeSettings({ patterns: !patterns })} />
        {text.patterns}
      </label>
      <h3>{text.data}</h3>
      <div class="actions">
        <button type="button" class="button" onClick={exportAll}>
          {text.export}
        </button>
        <FileButton label={text.import} isImport />
        <p class="hint">{text.importHint}</p>
        {mayClearStorage() && <p class="hint">{inLanguage(NOTICE_WORDS).mayClear}</p>}
      </div>
    </div>
  );
}

export function Settings(): JSX.Element {
  const { sections } = inLanguage(DIALOG_WORDS).settings;
  const chosen = useSignal(0);
  const Section = [HandlingSettings, KeySettings, GeneralSettings][chosen.value] ?? HandlingSettings;
  return (
    <>
      <Tabs
        label={t.value.settings.title}
        names={[sections.handling, sections.keys, sections.general]}
        chosen={chosen}
      />
      <Section />
    </>
  );
}
