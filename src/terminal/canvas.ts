import { ESC } from "./input.ts";
import type { Size } from "./terminal.ts";

/** The parameters of an SGR sequence, such as `1;31`. Empty is the terminal's own look. */
export type Style = string;

/** Text in one style. */
export type Span = readonly [text: string, style?: Style];

/**
 * A window's worth of characters. It holds printable ASCII only: box and block characters are one column wide in
 * some terminals and two in East Asian ones, and a user's text must not act on the terminal.
 */
export class Canvas {
  readonly size: Size;
  readonly #characters: string[];
  readonly #styles: Style[];

  constructor(size: Size) {
    this.size = size;
    this.#characters = new Array<string>(size.columns * size.rows).fill(" ");
    this.#styles = new Array<Style>(size.columns * size.rows).fill("");
  }

  /** Writes spans one after another. What falls outside the window is left out. */
  put(column: number, row: number, ...spans: readonly Span[]): void {
    const { columns, rows } = this.size;
    if (row < 0 || row >= rows) return;
    let at = column;
    for (const [text, style = ""] of spans) {
      for (const character of text) {
        if (at >= 0 && at < columns) {
          this.#characters[row * columns + at] = character >= " " && character <= "~" ? character : "?";
          this.#styles[row * columns + at] = style;
        }
        at++;
      }
    }
  }

  putCentred(middle: number, row: number, ...spans: readonly Span[]): void {
    const length = spans.reduce((sum, [text]) => sum + text.length, 0);
    this.put(Math.floor(middle - length / 2), row, ...spans);
  }

  /** `end` is the column after the last character. */
  putRight(end: number, row: number, span: Span): void {
    this.put(end - span[0].length, row, span);
  }

  lines(): string[] {
    const { columns, rows } = this.size;
    return Array.from({ length: rows }, (_, row) =>
      this.#characters.slice(row * columns, (row + 1) * columns).join(""),
    );
  }

  /**
   * What to write to a terminal that shows `shown`, a canvas of this size, so that it shows this one. With none, the
   * screen is cleared first. It ends in the terminal's own style, so no colour is ever left on.
   */
  changesFrom(shown: Canvas | undefined): string {
    const before = shown ?? new Canvas(this.size);
    const { columns } = this.size;
    let text = shown ? "" : `${ESC}[2J`;
    let cursor = -1;
    let pen: Style = "";
    for (let index = 0; index < this.#characters.length; index++) {
      const style = this.#styles[index] as Style;
      if (this.#characters[index] === before.#characters[index] && style === before.#styles[index]) continue;
      const column = index % columns;
      if (index !== cursor || column === 0) text += `${ESC}[${(index - column) / columns + 1};${column + 1}H`;
      if (style !== pen) text += style === "" ? `${ESC}[0m` : `${ESC}[0;${style}m`;
      text += this.#characters[index];
      pen = style;
      cursor = index + 1;
    }
    return pen === "" ? text : `${text}${ESC}[0m`;
  }
}
