import type { JSX } from "preact";

// The parts as seen from above, in a board's units.

interface Place {
  readonly x: number;
  readonly y: number;
}

function count(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

/** A row of legs, drawn as one dashed line. */
function Legs({ d, pitch, length }: { d: string; pitch: number; length: number }): JSX.Element {
  return <path d={d} class="legs" stroke-width={length} stroke-dasharray={`${pitch * 0.45} ${pitch * 0.55}`} />;
}

/** A chip with legs along two sides. */
export function Dip(
  props: Place & { pins: number; pitch: number; height: number; name: string; sub?: string },
): JSX.Element {
  const { x, y, pins, pitch, height, name, sub } = props;
  const width = (pins / 2) * pitch;
  const fontSize = Math.min(height / 2.8, (1.35 * width) / name.length, 21);
  const first = 0.275 * pitch;
  return (
    <g transform={`translate(${x} ${y})`}>
      <rect class="shadow" x="1" y="3" width={width + 2} height={height + 3} rx="3" />
      <Legs d={`M${first} -1H${width}M${first} ${height + 1}H${width}`} pitch={pitch} length={pitch * 0.6 + 2} />
      <rect class="epoxy" width={width} height={height} rx="2" />
      <path d={`M0 ${height * 0.38}a1 1 0 0 1 0 ${height * 0.24}`} fill="#0d0e10" />
      <text class="etched" x={width / 2 + 2} y={height / 2 + (sub ? -2 : fontSize * 0.36)} font-size={fontSize}>
        {name}
      </text>
      <text class="etched" x={width / 2} y={height / 2 + fontSize} font-size={fontSize * 0.6}>
        {sub}
      </text>
    </g>
  );
}

/** A square chip with legs on all four sides. */
export function Qfp({ x, y, side, lines }: Place & { side: number; lines: readonly string[] }): JSX.Element {
  const [from, to] = [7, side - 6];
  const sides = `M${from} -3H${to}M${from} ${side + 3}H${to}M-3 ${from}V${to}M${side + 3} ${from}V${to}`;
  return (
    <g transform={`translate(${x} ${y})`}>
      <Legs d={sides} pitch={(to - from) / 36} length={10} />
      <rect class="epoxy" width={side} height={side} rx="3" />
      <circle cx="11" cy="11" r="3.5" fill="#0d0e10" />
      {lines.map((line, index) => (
        <text key={line} class="etched" x={side / 2} y={side / 2 - 6 + 16 * index} font-size={index ? 11 : 14}>
          {line}
        </text>
      ))}
    </g>
  );
}

export function Crystal({ x, y, name }: Place & { name: string }): JSX.Element {
  return (
    <g transform={`translate(${x} ${y})`}>
      <rect class="shadow" x="1" y="3" width="64" height="26" rx="13" />
      <rect width="64" height="26" rx="13" fill="#8d949d" />
      <rect x="3" y="3" width="58" height="20" rx="10" fill="url(#metal)" />
      <text x="32" y="16.5" font-size="9.5" fill="#3b4048">
        {name}
      </text>
    </g>
  );
}

export function Buzzer({ x, y, r }: Place & { r: number }): JSX.Element {
  return (
    <g transform={`translate(${x} ${y})`}>
      <circle class="outline" r={r + 4} />
      <circle class="shadow" cx="1" cy="4" r={r} />
      <circle class="epoxy" r={r} />
      <circle r={r * 0.8} fill="none" stroke="#ffffff14" />
      <circle r={r * 0.16} fill="#030304" />
      <text class="etched" x={r * 0.48} y={-r * 0.25} font-size={r * 0.42}>
        +
      </text>
    </g>
  );
}

/** A row of tiny two-ended parts: resistors, capacitors or LEDs, by colour. */
export function Smd({
  x,
  y,
  n = 1,
  colour,
  step = 15,
}: Place & { n?: number; colour: string; step?: number }): JSX.Element {
  return (
    <g transform={`translate(${x} ${y})`}>
      {count(n).map((index) => (
        <g key={index} transform={`translate(${index * step})`}>
          <rect width="8" height="17" rx="1" fill="#c3c8cf" />
          <rect y="3.5" width="8" height="10" fill={colour} />
        </g>
      ))}
    </g>
  );
}

export function Glow({ x, y, colour }: Place & { colour: string }): JSX.Element {
  return (
    <g style={`filter:drop-shadow(0 0 4px ${colour}) drop-shadow(0 0 8px ${colour})`}>
      <Smd x={x} y={y} colour={colour} />
      <circle cx={x + 4} cy={y + 8.5} r="2.2" fill="#fff" />
    </g>
  );
}

/** A row of header pins. */
export function Header({ x, y, n, pitch = 16 }: Place & { n: number; pitch?: number }): JSX.Element {
  return (
    <g transform={`translate(${x} ${y})`}>
      <rect class="shadow" x="1" y="2" width={n * pitch} height={pitch} rx="2" />
      {count(n).map((index) => (
        <g key={index} transform={`translate(${index * pitch}) scale(${pitch / 16})`}>
          <rect x=".5" width="15" height="16" rx="3" fill="#1a1b1e" stroke="#34363b" stroke-width=".7" />
          <rect x="5.5" y="5.5" width="5" height="5" fill="#e6c36a" />
        </g>
      ))}
    </g>
  );
}

export function Usb({ x, y }: Place): JSX.Element {
  return (
    <g transform={`translate(${x} ${y})`}>
      <rect class="shadow" y="3" width="46" height="44" rx="3" />
      <rect width="46" height="44" rx="3" fill="url(#metal)" />
      <path d="M12 10h18v5H12zM12 29h18v5H12z" fill="#555b64" />
    </g>
  );
}

/** Parallel traces: copies of one path, each moved on by `dx` and `dy`. */
export function Traces({ d, n, dx = 0, dy = 0 }: { d: string; n: number; dx?: number; dy?: number }): JSX.Element {
  return (
    <g class="traces">
      {count(n).map((index) => (
        <path key={index} d={d} transform={`translate(${index * dx} ${index * dy})`} />
      ))}
    </g>
  );
}

/** Small plated holes. A line of no length with a round cap is a dot. */
export function Vias({ points }: { points: readonly (readonly [number, number])[] }): JSX.Element {
  const d = points.map(([x, y]) => `M${x} ${y}h0`).join("");
  return (
    <g stroke-linecap="round">
      <path d={d} stroke="#cdb06a" stroke-width="5.5" />
      <path d={d} stroke="#101114" stroke-width="2.4" />
    </g>
  );
}

/** The white print. */
export function Silk({ x, y, size = 11, children }: Place & { size?: number; children: string }): JSX.Element {
  return (
    <text class="silk" x={x} y={y} font-size={size}>
      {children}
    </text>
  );
}
