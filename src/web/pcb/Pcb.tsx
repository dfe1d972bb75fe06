import type { ComponentChildren, CSSProperties, JSX } from "preact";
import type { Drawing, KeyPlace, Rect } from "../../hardware/drawing.ts";
import { Group } from "./graphics.tsx";
import "./pcb.css";

interface Props {
  readonly drawing: Drawing;
  /** CSS pixels for each of the drawing's units. */
  readonly scale: number;
  /** As printed on its crystal. */
  readonly crystal?: string;
  readonly class?: string;
  readonly style?: CSSProperties;
  /** The parts that work, placed with `at`. */
  readonly children?: ComponentChildren;
}

const HOLE_INSET = 13;

/** Places a working part on a board, in the board's units. */
export function at(place: Rect | KeyPlace): CSSProperties {
  const units = (value: number): string => `calc(var(--unit) * ${value})`;
  const [width, height] = "side" in place ? [place.side, place.side] : [place.width, place.height];
  return {
    position: "absolute",
    left: units(place.x),
    top: units(place.y),
    width: units(width),
    height: units(height),
  };
}

/** A circuit board. One with no graphics is only a frame, and has no holes either. */
export function Pcb({ drawing, scale, crystal = "", class: name = "", style, children }: Props): JSX.Element {
  const { width, height, colours, graphics } = drawing;
  const corners = [HOLE_INSET, width - HOLE_INSET].flatMap((x) => [HOLE_INSET, height - HOLE_INSET].map((y) => [x, y]));
  const variables = Object.fromEntries(Object.entries(colours).map(([part, colour]) => [`--${part}`, colour]));
  const size = { "--unit": `${scale}px`, width: `${width * scale}px`, height: `${height * scale}px` };
  return (
    <div class={`pcb ${name}`} style={{ ...variables, ...size, ...style }}>
      <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
        <defs>
          <linearGradient id="metal" x2="0" y2="1">
            <stop stop-color="#f4f6f8" />
            <stop offset=".5" stop-color="#b4bac2" />
            <stop offset="1" stop-color="#858c96" />
          </linearGradient>
          <linearGradient id="epoxy" x2="0" y2="1">
            <stop stop-color="#36383d" />
            <stop offset=".15" stop-color="#25262a" />
            <stop offset="1" stop-color="#18191c" />
          </linearGradient>
        </defs>
        <Group x={0} y={0} graphics={graphics} marking={crystal} />
        {graphics.length > 0 &&
          corners.map(([x, y]) => <circle key={`${x} ${y}`} class="hole" cx={x} cy={y} r="5.5" />)}
      </svg>
      {children}
    </div>
  );
}
