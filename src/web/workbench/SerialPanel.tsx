import { signal, useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { hex } from "../explain/Sheet.tsx";
import { datedName, download } from "../ui/download.ts";
import { bench, readInstruments } from "./bench.ts";
import { Action, Choice } from "./fields.tsx";
import { words } from "./words/index.ts";

/** Keil saves Chinese strings as GBK. */
const ENCODINGS = ["UTF-8", "GBK", "HEX"] as const;
/** Laying out more, several times a second, would slow the page. Saving gives all that is kept. */
const SHOWN_BYTES = 4096;
const HEX_BYTES = /^(?:\s*(?:0x)?[\da-f]{2})*\s*$/i;

const encoding = signal<(typeof ENCODINGS)[number]>("UTF-8");

function shown(bytes: Uint8Array): string {
  if (encoding.value === "HEX") return [...bytes].map((byte) => hex(byte, 2)).join(" ");
  // Streaming holds back a character that is only half sent.
  return new TextDecoder(encoding.value).decode(bytes, { stream: true });
}

/** The end of the output may begin in the middle of a character, and stop in the middle of another. */
function isUtf8(bytes: Uint8Array, isCut: boolean): boolean {
  let start = 0;
  while (isCut && start < 3 && (bytes[start] ?? 0) >> 6 === 0b10) start++;
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes.subarray(start), { stream: true });
    return true;
  } catch {
    return false;
  }
}

/** Undefined for text that is not bytes in hex, when those are wanted. */
function typedBytes(text: string): Uint8Array | undefined {
  if (encoding.value !== "HEX") return new TextEncoder().encode(text);
  const pairs = text.replace(/0x/gi, "").match(/[\da-f]{2}/gi) ?? [];
  return HEX_BYTES.test(text) ? Uint8Array.from(pairs, (pair) => Number.parseInt(pair, 16)) : undefined;
}

function Output(): JSX.Element {
  const text = words.value.serial;
  const element = useRef<HTMLPreElement>(null);
  const count = useComputed(() => readInstruments().serial.count).value;
  void bench.stops.value;
  const { bytes, baud } = bench.workbench.serial;
  const latest = bytes.subarray(-SHOWN_BYTES);
  const box = element.current;
  // Follows the output, unless the reader has scrolled back.
  const wasAtEnd = !box || box.scrollHeight - box.scrollTop - box.clientHeight < 20;
  useLayoutEffect(() => {
    if (wasAtEnd) element.current?.scrollTo(0, element.current.scrollHeight);
  });
  return (
    <>
      <p>{count > 0 ? text.sent(count, Math.round(baud)) : text.silent}</p>
      {encoding.value === "UTF-8" && !isUtf8(latest, count > latest.length) && <p>{text.notUtf8}</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and a keyboard must be able to scroll it */}
      <pre class="serial-output" ref={element} tabIndex={0}>
        {shown(latest)}
      </pre>
    </>
  );
}

const endsLine = signal(false);

export function SerialPanel(): JSX.Element {
  const text = words.value.serial;
  const field = useRef<HTMLInputElement>(null);
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    const input = field.current as HTMLInputElement;
    const bytes = typedBytes(input.value);
    input.setCustomValidity(bytes ? "" : text.notHex);
    if (bytes) bench.workbench.serial.send(Uint8Array.from([...bytes, ...(endsLine.value ? [0x0d, 0x0a] : [])]));
    else input.reportValidity();
  };
  const save = (): void => download(datedName("serial", "txt"), new Blob([bench.workbench.serial.bytes.slice()]));
  return (
    <>
      <div class="row">
        <Choice
          label={text.showAs}
          values={ENCODINGS}
          value={encoding.value}
          nameOf={(name) => name}
          onChoose={(name) => {
            encoding.value = name;
          }}
        />
        <Action label={text.clear} onClick={() => bench.change(({ serial }) => serial.clear())} />
        <Action label={text.save} onClick={save} />
      </div>
      <Output />
      <form class="row" onSubmit={onSubmit}>
        <input
          type="text"
          ref={field}
          aria-label={text.input}
          placeholder={encoding.value === "HEX" ? "55 AA" : text.input}
          onInput={({ currentTarget }) => currentTarget.setCustomValidity("")}
        />
        <label class="choice">
          <input
            type="checkbox"
            checked={endsLine.value}
            onChange={() => {
              endsLine.value = !endsLine.value;
            }}
          />
          CR LF
        </label>
        <button type="submit" class="button">
          {text.send}
        </button>
      </form>
    </>
  );
}
