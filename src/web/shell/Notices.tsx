import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { t } from "../i18n/index.ts";
import { removeUnreadable, unreadableKeys, unreadableText, writeProblem } from "../storage/slot.ts";
import { saveText } from "../ui/download.ts";
import { IconButton } from "../ui/Icon.tsx";
import { message, notify } from "../ui/message.ts";
import { applyUpdate, waitingUpdate } from "./offline.ts";

type Standing = "blocked" | "full" | "unreadable" | "update";

const dismissed = signal<readonly Standing[]>([]);

interface NoticeProps {
  readonly text: string;
  readonly children?: ComponentChildren;
  onDismiss(): void;
}

function Notice({ text, children, onDismiss }: NoticeProps): JSX.Element {
  return (
    <div class="notice">
      <p>
        {text} {children}
      </p>
      <IconButton icon="close" label={t.value.notices.dismiss} onClick={onDismiss} />
    </div>
  );
}

function StandingNotice({ kind, children }: { kind: Standing; children?: ComponentChildren }): JSX.Element | null {
  const dismiss = (): void => {
    dismissed.value = [...dismissed.value, kind];
  };
  return dismissed.value.includes(kind) ? null : (
    <Notice text={t.value.notices[kind]} onDismiss={dismiss}>
      {children}
    </Notice>
  );
}

function setAside(): void {
  saveText("unreadable", unreadableText());
  removeUnreadable();
}

export function Notices({ isRunning }: { isRunning: boolean }): JSX.Element {
  const update = isRunning ? undefined : waitingUpdate.value;
  return (
    <div class="notices" role="status" data-running={isRunning}>
      {writeProblem.value && <StandingNotice kind={writeProblem.value} />}
      {unreadableKeys.value.length > 0 && (
        <StandingNotice kind="unreadable">
          <button type="button" class="link" onClick={setAside}>
            {t.value.notices.setAside}
          </button>
        </StandingNotice>
      )}
      {update && (
        <StandingNotice kind="update">
          <button type="button" class="link" onClick={() => applyUpdate(update)}>
            {t.value.reload}
          </button>
        </StandingNotice>
      )}
      {message.value && <Notice text={message.value(t.value)} onDismiss={() => notify(undefined)} />}
    </div>
  );
}
