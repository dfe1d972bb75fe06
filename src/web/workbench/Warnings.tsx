// What is wrong with the program, where it is seen whichever instrument is open.
import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { type Finding, runnableBoard } from "../../workbench/index.ts";
import { language } from "../i18n/index.ts";
import { IconButton } from "../ui/Icon.tsx";
import { bench, readInstruments } from "./bench.ts";
import { addPart } from "./Controls.tsx";
import { Action } from "./fields.tsx";
import { FileWarnings } from "./Rebuilds.tsx";
import { words } from "./words/index.ts";

function FindingText({ finding }: { finding: Finding }): JSX.Element {
  const text = words.value;
  const [name, fault, cure] = text.finding(finding);
  const otherBoard = "otherBoard" in finding && finding.otherBoard;
  return (
    <>
      <b>{name}</b> {fault} <em>{cure}</em>
      {finding.kind === "missing-part" && <Action label={text.fitIt} onClick={() => addPart(finding.with)} />}
      {otherBoard && (
        <Action
          label={text.useBoard(runnableBoard(otherBoard).title[language.value])}
          onClick={() => bench.configure({ board: otherBoard })}
        />
      )}
    </>
  );
}

export function Fault({ finding }: { finding: Finding }): JSX.Element {
  return (
    <li>
      <FindingText finding={finding} />
    </li>
  );
}

/** The warnings that the user has closed. Each comes back with the next build. */
const closed = signal<readonly string[]>([]);
bench.build.subscribe(() => {
  closed.value = [];
});

function Warning({ id, children }: { id: string; children: ComponentChildren }): JSX.Element | null {
  const close = (): void => {
    closed.value = [...closed.value, id];
  };
  return closed.value.includes(id) ? null : (
    <div>
      <p>{children}</p>
      <IconButton icon="close" label={words.value.closeWarning} onClick={close} />
    </div>
  );
}

export function Warnings(): JSX.Element {
  const workbench = readInstruments();
  const findings = bench.report.value?.findings.filter((finding) => "part" in finding) ?? [];
  return (
    <div class="bench-warnings" role="status">
      <FileWarnings />
      {workbench.notices.map((notice) => (
        <Warning key={notice.kind} id={notice.kind}>
          {words.value.notice(notice, workbench)}
        </Warning>
      ))}
      {findings.map((finding, index) => (
        <Warning key={index} id={`${finding.kind} ${finding.part}`}>
          <FindingText finding={finding} />
        </Warning>
      ))}
    </div>
  );
}
