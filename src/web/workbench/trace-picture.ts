import type { Recording } from "../../workbench/index.ts";

export interface Lane {
  readonly label: string;
  /** The port's place in the recording. */
  readonly port: number;
  readonly pin: number;
}

/** A stretch of the logic analyser's trace. */
export interface TraceView {
  readonly recording: Recording;
  readonly fromMicros: number;
  readonly spanMicros: number;
  readonly lanes: readonly Lane[];
}

const LANE = 22;
const AXIS = 20;
const LABELS = 84;
const MARGIN = 6;
const DIVISIONS = 5;

export function traceHeight({ lanes }: TraceView): number {
  return AXIS + LANE * lanes.length + MARGIN;
}

export function duration(micros: number): string {
  const [value, unit] = micros >= 1000 ? [micros / 1000, "ms"] : [micros, "µs"];
  return `${Number(value.toPrecision(4))} ${unit}`;
}

/** One pin's waveform. Edges closer than a pixel are drawn once, so a dense trace costs no more than a sparse one. */
function drawLane(context: CanvasRenderingContext2D, view: TraceView, lane: Lane, top: number, width: number): void {
  const yOf = (level: number): number => top + (level ? 5.5 : LANE - 3.5);
  const xOf = (micros: number): number =>
    LABELS + Math.floor(((micros - view.fromMicros) / view.spanMicros) * width) + 0.5;
  const { recording } = view;
  const toMicros = view.fromMicros + view.spanMicros;
  if (recording.micros > toMicros) return;
  let level = ((recording.levels[lane.port] ?? 0) >> lane.pin) & 1;
  let x = xOf(recording.micros);
  let edgeX = -1;
  context.beginPath();
  for (const { micros, port, pins } of recording.changes) {
    if (micros > toMicros) break;
    if (port !== lane.port || !((pins >> lane.pin) & 1)) continue;
    const nextX = xOf(micros);
    if (nextX !== edgeX) {
      context.moveTo(x, yOf(level));
      context.lineTo(nextX, yOf(level));
      context.lineTo(nextX, yOf(level ^ 1));
    }
    level ^= 1;
    x = edgeX = nextX;
  }
  context.moveTo(x, yOf(level));
  context.lineTo(LABELS + width, yOf(level));
  context.stroke();
}

/** Draws on the whole of a canvas, `scale` of its pixels to a unit. */
export function drawTrace(context: CanvasRenderingContext2D, view: TraceView, scale: number): void {
  const [width, height] = [context.canvas.width / scale - LABELS - MARGIN, traceHeight(view)];
  context.setTransform(scale, 0, 0, scale, 0, 0);
  context.fillStyle = "#fff";
  context.fillRect(0, 0, LABELS + width + MARGIN, height);
  context.font = '11px ui-monospace, Consolas, "DejaVu Sans Mono", monospace';
  for (let division = 0; division <= DIVISIONS; division++) {
    const x = LABELS + Math.floor((division * width) / DIVISIONS);
    context.fillStyle = "#d5dce6";
    context.fillRect(x, AXIS - 3, 1, height);
    // The last line is at the picture's edge, with no room for a label.
    if (division === DIVISIONS) break;
    Object.assign(context, { fillStyle: "#4f5b6e", textAlign: "center" });
    context.fillText(division === 0 ? "0" : duration((division * view.spanMicros) / DIVISIONS), x, 13);
  }
  Object.assign(context, { textAlign: "left", fillStyle: "#1e2633", strokeStyle: "#1d5fd1" });
  view.lanes.forEach((lane, index) => {
    const top = AXIS + index * LANE;
    context.fillText(lane.label, MARGIN, top + 16);
    drawLane(context, view, lane, top, width);
  });
}
