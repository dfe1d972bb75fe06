import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { inLanguage, t } from "../i18n/index.ts";
import { NOTICE_WORDS } from "../i18n/notice-words.ts";
import { shouldWarn } from "../storage/persistence.ts";
import { replaysGivenUp } from "../storage/room.ts";
import { removeUnreadable, unreadableKeys, unreadableText, writeProblem } from "../storage/slot.ts";
import { saveText } from "../ui/download.ts";
import { Notice } from "../ui/Notice.tsx";
import { applyUpdate } from "./offline.ts";

const dismissed = signal<readonly string[]>([]);

/** Once dismissed, a notice of this `name` stays away until the page loads again. */
function Standing({ name, children }: { name: string; children: ComponentChildren }): JSX.Element | null {
  const dismiss = (): void => {
    dismissed.value = [...dismissed.value, name];
  };
  return dismissed.value.includes(name) ? null : <Notice onDismiss={dismiss}>{children}</Notice>;
}

function setAside(): void {
  saveText("unreadable", unreadableText());
  removeUnreadable();
}

/** What holds for as long as the page is open: the state of its storage, and a waiting update. */
export function StandingNotices({ update }: { update: ServiceWorker | undefined }): JSX.Element {
  const text = inLanguage(NOTICE_WORDS);
  const [problem, givenUp] = [writeProblem.value, replaysGivenUp.value];
  return (
    <>
      {problem && <Standing name={problem}>{text[problem]}</Standing>}
      {givenUp > 0 && <Standing name={`given up ${givenUp}`}>{text.madeRoom(givenUp)}</Standing>}
      {shouldWarn.value && <Standing name="may clear">{text.mayClear}</Standing>}
      {unreadableKeys.value.length > 0 && (
        <Standing name="unreadable">
          {text.unreadable}{" "}
          <button type="button" class="link" onClick={setAside}>
            {text.setAside}
          </button>
        </Standing>
      )}
      {update && (
        <Standing name="update">
          {text.update}{" "}
          <button type="button" class="link" onClick={() => applyUpdate(update)}>
            {t.value.reload}
          </button>
        </Standing>
      )}
    </>
  );
}
