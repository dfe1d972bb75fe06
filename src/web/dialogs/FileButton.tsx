import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { openFile } from "../files/open.ts";

/** Asks for a replay or a backup. Its input is in the document, since iOS Safari hears no choice from one that is not. */
export function FileButton({ label, isImport }: { label: string; isImport?: boolean }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const onChange = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const file = currentTarget.files?.[0];
    if (file) openFile(file, { isImport });
    // So that the same file can be chosen again.
    currentTarget.value = "";
  };
  return (
    <>
      <button type="button" class="button" onClick={() => input.current?.click()}>
        {label}
      </button>
      <input ref={input} type="file" hidden onChange={onChange} />
    </>
  );
}
