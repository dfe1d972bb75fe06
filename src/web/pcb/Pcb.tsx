import type { ComponentChildren, CSSProperties, JSX } from "preact";
import "./pcb.css";

interface Props {
  /** In the drawing's own units. */
  readonly width: number;
  readonly height: number;
  /** CSS pixels for each unit. */
  readonly scale: number;
  readonly class: string;
  readonly hasHoles: boolean;
  /** SVG: the traces, the print and the parts that do nothing. */
  readonly art: ComponentChildren;
  /** The parts that work, placed with `at`. */
  readonly children: ComponentChildren;
}

const HOLE_INSET = 13;

/** Places a working part on a board, in the board's units. */
export function at(x: number, y: number, width: number, height: number): CSSProperties {
  const units = (value: number): string => `calc(var(--unit) * ${value})`;
  return { position: "absolute", left: units(x), top: units(y), width: units(width), height: units(height) };
}

export function Pcb({ width, height, scale, class: name, hasHoles, art, children }: Props): JSX.Element {
  const corners = [HOLE_INSET, width - HOLE_INSET].flatMap((x) => [HOLE_INSET, height - HOLE_INSET].map((y) => [x, y]));
  return (
    <div class={`pcb ${name}`} style={`--unit:${scale}px;width:${width * scale}px;height:${height * scale}px`}>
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
        {art}
        {hasHoles && corners.map(([x, y]) => <circle key={`${x} ${y}`} class="hole" cx={x} cy={y} r="5.5" />)}
      </svg>
      {children}
    </div>
  );
}
