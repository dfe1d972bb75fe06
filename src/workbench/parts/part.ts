// What every kind of part brings to the workbench: its model, its report and its picture.
import type { Drawing, Rect } from "../../hardware/drawing.ts";
import type { Clock } from "../../hardware/parts/clock.ts";
import type { LedGrid } from "../../hardware/parts/led-grid.ts";
import type { Wire } from "../../hardware/parts/port.ts";

/** The displays that a program must scan, and that the display check measures. */
export type DisplayName = "matrix" | "digits";

export interface DisplayFigures {
  /** Each LED's share of the time spent lit. The matrix: rows from the top. The digits: from the left, a to the point. */
  readonly duty: readonly (readonly number[])[];
  /** Among the LEDs that were lit at all. */
  readonly dimmestDuty: number;
  readonly brightestDuty: number;
  /** The longest that any LED was dark between two flashes. A picture that changes makes it longer. */
  readonly longestDarkMs: number;
  /** Zero if the display is not scanned. */
  readonly refreshHertz: number;
}

/** The check's figures, for each of those that the board has. */
export type Measured = Readonly<Partial<Record<DisplayName, DisplayFigures>>>;

/** What a display shows at this moment. */
export interface Shown {
  /** Its text, as the eye reads it. */
  readonly lines?: readonly string[];
  /** `#` and `.` for each dot, top row first. */
  readonly picture?: readonly string[];
}

export interface PartReport {
  /** Its share of the top level of `bitfall run --json`. */
  readonly fields?: object;
  /** Its lines in the plain output. */
  readonly text: readonly string[];
}

/** LEDs, which the page draws by how long each is lit. */
export interface LedPicture {
  readonly kind: "matrix" | "digits" | "leds";
  readonly grid: LedGrid;
}

/** A glass whose dots are each on or off. */
export interface DotPicture {
  readonly kind: "dots";
  readonly columns: number;
  readonly rows: number;
  /** A character's dots, if there is a gap of one dot round each character. */
  readonly cell?: Pick<Rect, "width" | "height">;
  readonly colours: Readonly<Record<"glass" | "off" | "on", string>>;
  /** How slowly a dot follows its signal, as a time constant. */
  readonly lagMs: number;
  isOn(x: number, y: number): boolean;
}

/** One part on one board. */
export interface Part {
  readonly picture?: LedPicture | DotPicture;
  /** Makes it forget what it held, as a loss of power does. */
  powerUp?(): void;
  /** Called as the time that a report covers begins, and then after each millisecond of it. */
  beginWindow?(): void;
  sample?(): void;
  report(measured: Measured): PartReport;
  shown?(): Shown;
}

/** A kind of part that goes in a socket. */
export interface PlugIn<Pin extends string = string> {
  /** Its own small board. `screen` is where its picture goes, and `contacts` what meets the socket. */
  readonly drawing: Drawing & { readonly places: Readonly<Record<"screen" | "contacts", Rect>> };
  connect(wires: Readonly<Record<Pin, Wire>>, clock: Clock): Part;
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}
