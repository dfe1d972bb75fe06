import { sprite } from "../ui/Canvas.tsx";

/** An LED of a scanned matrix is lit an eighth of the time at most, which is its full brightness. */
const FULL_DUTY = 1 / 8;
const SIDE = 8;
const LEVELS = 64;

/** The eye's response is about the square root of the light. */
function levelOf(shareOfFull: number): number {
  return Math.round(LEVELS * Math.sqrt(Math.min(1, shareOfFull)));
}

/** How to draw one kind of LED display. */
export interface LedArt {
  /** Draws the display with every LED dark, and returns what draws one lit LED over it. */
  prepare(context: CanvasRenderingContext2D, width: number, height: number): (row: number, column: number) => void;
}

/** A canvas that shows 64 LEDs, each glowing by its share of time lit. It draws only when that changes. */
export class LedCanvas {
  readonly #art: LedArt;
  readonly #fullDuty: number;
  #paint: ((levels: readonly number[]) => void) | undefined;
  #levels: readonly number[] = [];

  constructor(art: LedArt, fullDuty = FULL_DUTY) {
    this.#fullDuty = fullDuty;
    this.#art = art;
  }

  /** Call when the canvas appears or changes size. */
  attach(canvas: HTMLCanvasElement): void {
    const { width, height } = canvas;
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    context.globalAlpha = 1;
    const light = this.#art.prepare(context, width, height);
    const dark = sprite(width, height, (copy) => copy.drawImage(canvas, 0, 0));
    this.#paint = (levels) => {
      context.globalAlpha = 1;
      context.drawImage(dark, 0, 0);
      levels.forEach((level, led) => {
        if (level === 0) return;
        context.globalAlpha = level / LEVELS;
        light(Math.floor(led / SIDE), led % SIDE);
      });
    };
    this.#paint(this.#levels);
  }

  show(duties: readonly number[]): void {
    if (duties.every((duty, led) => levelOf(duty / this.#fullDuty) === this.#levels[led])) return;
    this.#levels = duties.map((duty) => levelOf(duty / this.#fullDuty));
    this.#paint?.(this.#levels);
  }
}

const FACE = "#111012";

function disc(context: CanvasRenderingContext2D, centre: number, radius: number, stops: [number, string][]): void {
  const gradient = context.createRadialGradient(centre, centre, 0, centre, centre, radius);
  for (const [offset, colour] of stops) gradient.addColorStop(offset, colour);
  context.fillStyle = gradient;
  context.fillRect(centre - radius, centre - radius, 2 * radius, 2 * radius);
}

/** Row 0 is at the bottom. */
export const MATRIX_ART: LedArt = {
  prepare(context, width, height) {
    const pitch = width / SIDE;
    const dot = (stops: [number, string][]): HTMLCanvasElement =>
      sprite(2 * pitch, 2 * pitch, (small) => disc(small, pitch, pitch, stops));
    // biome-ignore format: gradients
    const [dark, lit] = [
      dot([[0, "#3d3839"], [0.33, "#322e2f"], [0.37, "#242122"], [0.385, "#24212200"]]),
      dot([[0, "#ffd9b8"], [0.14, "#ff8a5c"], [0.3, "#ff3b24"], [0.37, "#f01d10"], [0.39, "#ff201070"], [0.6, "#ff10001f"], [1, "#ff000000"]]),
    ];
    const put = (image: HTMLCanvasElement, row: number, column: number): void =>
      context.drawImage(image, Math.round((column - 0.5) * pitch), Math.round(height - (row + 1.5) * pitch));
    context.fillStyle = FACE;
    context.fillRect(0, 0, width, height);
    for (let led = 0; led < SIDE * SIDE; led++) put(dark, Math.floor(led / SIDE), led % SIDE);
    return (row, column) => put(lit, row, column);
  },
};

/** Segments a to g and the point, in a digit of 50 × 62 that is then slanted. */
const SEGMENTS = [
  "M14 10l3-2.6h16l3 2.6-3 2.6H17z",
  "M37 11l2.6 3v13L37 30l-2.6-3V14z",
  "M37 32l2.6 3v13L37 51l-2.6-3V35z",
  "M14 52l3-2.6h16l3 2.6-3 2.6H17z",
  "M13 32l2.6 3v13L13 51l-2.6-3V35z",
  "M13 11l2.6 3v13L13 30l-2.6-3V14z",
  "M14 31l3-2.6h16l3 2.6-3 2.6H17z",
  "M43 52a2.5 2.5 0 1 0 0-.1z",
];
const DIGIT_WIDTH = 50;

/** A row is a digit, from the left, and a column is a segment. */
export const DIGITS_ART: LedArt = {
  prepare(context, width, height) {
    const pitch = width / SIDE;
    const scale = pitch / DIGIT_WIDTH;
    const segments = (paths: readonly string[], colour: string, glow: number): HTMLCanvasElement =>
      sprite(pitch, height, (small) => {
        small.setTransform(scale, 0, -0.1 * scale, scale, 2 * scale, 0);
        Object.assign(small, { fillStyle: colour, shadowColor: "#ff2010", shadowBlur: glow * scale });
        for (const path of paths) small.fill(new Path2D(path));
      });
    const dark = segments(SEGMENTS, "#2b2728", 0);
    const lit = SEGMENTS.map((path) => segments([path], "#ff5a3c", 7));
    context.fillStyle = FACE;
    context.fillRect(0, 0, width, height);
    for (let digit = 0; digit < SIDE; digit++) context.drawImage(dark, Math.round(digit * pitch), 0);
    return (digit, segment) => context.drawImage(lit[segment] ?? dark, Math.round(digit * pitch), 0);
  },
};
