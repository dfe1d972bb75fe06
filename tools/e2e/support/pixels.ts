import type { Page } from "@playwright/test";

export type Point = readonly [x: number, y: number];
export type Rgb = readonly [red: number, green: number, blue: number];

/** A copy of a canvas's size, with a way to read its pixels. */
export interface Surface {
  readonly width: number;
  readonly height: number;
  /** The colours at these points, as they would look over black. */
  read(points: readonly Point[]): Promise<Rgb[]>;
}

export async function surface(page: Page, selector: string): Promise<Surface> {
  const size = await page.evaluate((wanted) => {
    const canvas = document.querySelector<HTMLCanvasElement>(wanted);
    if (!canvas) throw new Error(`No canvas is at ${wanted}`);
    return { width: canvas.width, height: canvas.height };
  }, selector);
  // As JSON text, which crosses to the page far sooner than a long list does.
  const read = async (points: readonly Point[]): Promise<Rgb[]> =>
    JSON.parse(await page.evaluate(readInPage, [selector, JSON.stringify(points)] as const));
  return { ...size, read };
}

function readInPage([selector, points]: readonly [string, string]): string {
  const canvas = document.querySelector(selector) as HTMLCanvasElement;
  const { data } = (canvas.getContext("2d") as CanvasRenderingContext2D).getImageData(
    0,
    0,
    canvas.width,
    canvas.height,
  );
  const colours = (JSON.parse(points) as Point[]).map(([x, y]) => {
    const start = 4 * (Math.floor(y) * canvas.width + Math.floor(x));
    return [0, 1, 2].map((channel) => Math.round(((data[start + channel] ?? 0) * (data[start + 3] ?? 0)) / 255));
  });
  return JSON.stringify(colours);
}

/** Points in rows, from the top left. */
export function grid([left, top]: Point, pitch: number, columns: number, rows: number): Point[] {
  return Array.from({ length: columns * rows }, (_, index) => [
    left + pitch * (index % columns),
    top + pitch * Math.floor(index / columns),
  ]);
}

export function chunks<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: items.length / size }, (_, index) => items.slice(index * size, (index + 1) * size));
}

export function distance(a: Rgb, b: Rgb): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}
