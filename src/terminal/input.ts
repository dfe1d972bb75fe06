// The kitty keyboard protocol is described at https://sw.kovidgoyal.net/kitty/keyboard-protocol/

export interface KeyEvent {
  readonly kind: "key";
  /** A lower-case character or a name such as `left`. See `labelOf`. */
  readonly name: string;
  /** A `tap` came in a form that has no release. */
  readonly action: "tap" | "press" | "repeat" | "release";
  /** Ctrl, or another of the modifiers that make a shortcut. Shift and the locks do not. */
  readonly chord: "none" | "ctrl" | "other";
}

export type InputEvent =
  | KeyEvent
  | { readonly kind: "focus-lost" }
  /** The answer to a query: the kitty keyboard flags now in force. */
  | { readonly kind: "keyboard-flags"; readonly flags: number }
  /** The answer to a query that every terminal knows. */
  | { readonly kind: "device-attributes" };

export const ESC = "\x1b";

const ARROWS: Readonly<Record<string, string>> = { A: "up", B: "down", C: "right", D: "left" };

// biome-ignore format: a table
const NAMED_CODES: Readonly<Record<number, string>> = {
  10: "enter", 13: "enter", 27: "escape", 32: "space",
  // The keypad, with Num Lock on and then off.
  57403: "left", 57405: "right", 57407: "up", 57401: "down", 57414: "enter",
  57417: "left", 57418: "right", 57419: "up", 57420: "down",
};

const ACTIONS: readonly KeyEvent["action"][] = ["press", "repeat", "release"];
const SHIFT_AND_LOCKS = 0b1100_0001;
const CTRL = 0b100;
const LAST_CODE_POINT = 0x10ffff;

function nameOf(code: number): string {
  return NAMED_CODES[code] ?? String.fromCodePoint(Math.min(code, LAST_CODE_POINT)).toLowerCase();
}

function tapOf(name: string, chord: KeyEvent["chord"] = "none"): KeyEvent {
  return { kind: "key", name, action: "tap", chord };
}

/** A character that came by itself. */
export function decodeCharacter(character: string): KeyEvent {
  // An input method in full-width mode sends ｚ for z.
  const code = character.normalize("NFKC").codePointAt(0) ?? 0;
  const isCtrl = code < 0x20 && !(code in NAMED_CODES);
  return isCtrl ? tapOf(nameOf(code + 0x40), "ctrl") : tapOf(nameOf(code));
}

/**
 * Keys go by their label, as the help names them. Keyboards of other alphabets also bear the US letter in that place.
 * Of those, Greek and Hebrew have a punctuation mark on Q.
 */
function labelOf(typed: string, usKey: string): string {
  const isOtherAlphabet = /[^\p{sc=Latin}\p{sc=Common}]/u.test(typed) || (usKey === "q" && /[;/]/.test(typed));
  return isOtherAlphabet ? usKey : typed;
}

/** `state` is the protocol's `modifiers:event-type` field. */
function keyOf(name: string, state: string): KeyEvent {
  const [modifiers, type] = state.split(":").map(Number);
  const held = ((modifiers || 1) - 1) & ~SHIFT_AND_LOCKS;
  const chord = held === 0 ? "none" : held === CTRL ? "ctrl" : "other";
  return { kind: "key", name, action: ACTIONS[(type || 1) - 1] ?? "repeat", chord };
}

/** A whole escape sequence, less its first ESC. Those that mean nothing to the game give nothing. */
export function decodeSequence(sequence: string): InputEvent | undefined {
  if (sequence === "[O") return { kind: "focus-lost" };
  if (sequence === "OM") return tapOf("enter");
  if (/^\[\?\d+u$/.test(sequence)) return { kind: "keyboard-flags", flags: Number(sequence.slice(2, -1)) };
  if (/^\[\?[\d;]*c$/.test(sequence)) return { kind: "device-attributes" };

  const [, opener, parameters = "", final = ""] = /^([[O])([\d:;]*)([A-Du])$/.exec(sequence) ?? [];
  const [codes = "", state = ""] = parameters.split(";");
  const arrow = ARROWS[final];
  if (arrow) return opener === "O" ? tapOf(arrow) : keyOf(arrow, state);

  const [code, _shifted, baseLayout] = codes.split(":").map(Number);
  return code ? keyOf(labelOf(nameOf(code), nameOf(baseLayout || code)), state) : undefined;
}

/** An ESC that nothing follows for this long was the Esc key. */
export const ESCAPE_WAIT_MS = 50;

/** A sequence or a paste that stops for this long will never end. */
export const GIVE_UP_MS = 1000;

/** No hand types this many characters between two reads, so they are a paste that the terminal did not mark. */
const FLOOD_CHARACTERS = 64;

/** Such a paste lasts until the input has been quiet for this long. */
export const FLOOD_GAP_MS = 100;

const PASTE_START = "[200~";
const PASTE_END = "[201~";
const CTRL_C = "\x03";

/** After an ESC: a function key of the Linux console, a CSI or SS3 sequence, or Alt and a character. */
const SEQUENCE = /^(?:\[\[[A-E]|\[(?!\[)[ -?]*[@-~]|O[\d;]*[@-~]|[^[O\p{Cc}]|[\t\r\x7f])/u;
const UNFINISHED = /^(?:\[\[|\[[ -?]{0,256}|O[\d;]{0,8})?$/;
const BROKEN = /^[[O][ -?]*/;

/** Cuts a terminal's input into events, wherever its reads happen to end, and leaves out what is pasted. */
export class InputReader {
  readonly #onEvent: (event: InputEvent) => void;
  #pending = "";
  #paste: "none" | "marked" | "flood" = "none";
  #timer: NodeJS.Timeout | undefined;

  constructor(onEvent: (event: InputEvent) => void) {
    this.#onEvent = onEvent;
  }

  read(text: string): void {
    clearTimeout(this.#timer);
    const parts = this.#cut(this.#pending + text);
    const characters = parts.filter((part) => typeof part === "string").length;
    if (characters >= FLOOD_CHARACTERS && this.#paste === "none") this.#paste = "flood";
    const isFlood = this.#paste === "flood";
    const waitMs = this.#waitMs();
    if (waitMs !== undefined) this.#timer = setTimeout(() => this.#giveUp(), waitMs).unref();

    for (const part of parts) {
      if (typeof part !== "string") this.#onEvent(part);
      else if (!isFlood || part === CTRL_C) this.#onEvent(decodeCharacter(part));
    }
  }

  /** The characters and sequences in `text`. What may be the start of more is left pending. */
  #cut(text: string): (string | InputEvent)[] {
    const parts: (string | InputEvent)[] = [];
    const [head = "", ...tails] = text.split(ESC);
    const type = (characters: string): void => {
      if (this.#paste !== "marked") for (const character of characters) parts.push(character);
    };
    this.#pending = "";
    type(head);
    tails.forEach((tail, index) => {
      if (index === tails.length - 1 && UNFINISHED.test(tail)) {
        this.#pending = ESC + tail;
        return;
      }
      const sequence = SEQUENCE.exec(tail)?.[0] ?? BROKEN.exec(tail)?.[0] ?? "";
      if (this.#paste === "marked") {
        if (sequence === PASTE_END) this.#paste = "none";
      } else if (sequence === PASTE_START) {
        this.#paste = "marked";
      } else {
        const part = sequence === "" ? ESC : decodeSequence(sequence);
        if (part) parts.push(part);
      }
      type(tail.slice(sequence.length));
    });
    return parts;
  }

  #waitMs(): number | undefined {
    if (this.#paste !== "none") return this.#paste === "flood" ? FLOOD_GAP_MS : GIVE_UP_MS;
    if (this.#pending === "") return undefined;
    return this.#pending === ESC ? ESCAPE_WAIT_MS : GIVE_UP_MS;
  }

  #giveUp(): void {
    const wasEscapeKey = this.#pending === ESC && this.#paste === "none";
    this.#pending = "";
    this.#paste = "none";
    if (wasEscapeKey) this.#onEvent(decodeCharacter(ESC));
  }
}
