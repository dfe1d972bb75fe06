import type { JSX } from "preact";
import type { Graphics } from "../../hardware/drawing.ts";

// Each kind of graphic in a drawing, as SVG.

function count(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

/** What is printed on the crystal. */
interface Marking {
  readonly marking: string;
}

/** A row of legs, drawn as one dashed line. */
function Legs({ d, pitch, length }: { d: string; pitch: number; length: number }): JSX.Element {
  return <path d={d} class="legs" stroke-width={length} stroke-dasharray={`${pitch * 0.45} ${pitch * 0.55}`} />;
}

function Dip(props: Graphics["dip"]): JSX.Element {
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

function Qfp({ x, y, side, lines }: Graphics["qfp"]): JSX.Element {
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

function Crystal({ x, y, marking }: Graphics["crystal"] & Marking): JSX.Element {
  return (
    <g transform={`translate(${x} ${y})`}>
      <rect class="shadow" x="1" y="3" width="64" height="26" rx="13" />
      <rect width="64" height="26" rx="13" fill="#8d949d" />
      <rect x="3" y="3" width="58" height="20" rx="10" fill="url(#metal)" />
      <text x="32" y="16.5" font-size="9.5" fill="#3b4048">
        {marking}
      </text>
    </g>
  );
}

function Buzzer({ x, y, r }: Graphics["buzzer"]): JSX.Element {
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

function Receiver({ x, y }: Graphics["receiver"]): JSX.Element {
  return (
    <g transform={`translate(${x} ${y})`}>
      <rect x="-14" y="-16" width="28" height="32" rx="3" fill="url(#metal)" />
      <circle class="epoxy" r="10" />
    </g>
  );
}

function Smd({ x, y, n = 1, colour, step = 15 }: Graphics["smd"]): JSX.Element {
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

function Glow({ x, y, colour }: Graphics["glow"]): JSX.Element {
  return (
    <g style={`filter:drop-shadow(0 0 4px ${colour}) drop-shadow(0 0 8px ${colour})`}>
      <Smd x={x} y={y} colour={colour} />
      <circle cx={x + 4} cy={y + 8.5} r="2.2" fill="#fff" />
    </g>
  );
}

function Header({ x, y, n, pitch = 16 }: Graphics["header"]): JSX.Element {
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

function Socket({ x, y, width, height }: Graphics["socket"]): JSX.Element {
  const d = `M${x + 0.3 * height} ${y + height / 2}h${width - 0.3 * height}`;
  return (
    <g>
      <rect class="epoxy" x={x} y={y} width={width} height={height} rx="2" />
      <path d={d} stroke="#000" stroke-width={0.4 * height} stroke-dasharray={`${0.4 * height} ${0.6 * height}`} />
    </g>
  );
}

function Usb({ x, y }: Graphics["usb"]): JSX.Element {
  return (
    <g transform={`translate(${x} ${y})`}>
      <rect class="shadow" y="3" width="46" height="44" rx="3" />
      <rect width="46" height="44" rx="3" fill="url(#metal)" />
      <path d="M12 10h18v5H12zM12 29h18v5H12z" fill="#555b64" />
    </g>
  );
}

function Traces({ d, n = 1, dx = 0, dy = 0 }: Graphics["traces"]): JSX.Element {
  return (
    <g class="traces">
      {count(n).map((index) => (
        <path key={index} d={d} transform={`translate(${index * dx} ${index * dy})`} />
      ))}
    </g>
  );
}

/** A line of no length with a round cap is a dot. */
function Vias({ points }: Graphics["vias"]): JSX.Element {
  const d = points.map(([x, y]) => `M${x} ${y}h0`).join("");
  return (
    <g stroke-linecap="round">
      <path d={d} stroke="#cdb06a" stroke-width="5.5" />
      <path d={d} stroke="#101114" stroke-width="2.4" />
    </g>
  );
}

function Silk({ x, y, size = 11, text }: Graphics["silk"]): JSX.Element {
  return (
    <text class="silk" x={x} y={y} font-size={size}>
      {text}
    </text>
  );
}

export function Group({ x, y, graphics, marking }: Graphics["group"] & Marking): JSX.Element {
  return (
    <g transform={`translate(${x} ${y})`}>
      {graphics.map(([kind, props]) => COMPONENTS[kind]({ ...props, marking } as never))}
    </g>
  );
}

const COMPONENTS: { readonly [Kind in keyof Graphics]: (props: Graphics[Kind] & Marking) => JSX.Element } = {
  rect: ({ marking: _, ...props }) => <rect {...props} />,
  circle: ({ x, y, r, fill, stroke }) => <circle cx={x} cy={y} r={r} fill={fill} stroke={stroke} />,
  dip: Dip,
  qfp: Qfp,
  crystal: Crystal,
  buzzer: Buzzer,
  receiver: Receiver,
  smd: Smd,
  glow: Glow,
  header: Header,
  socket: Socket,
  usb: Usb,
  traces: Traces,
  vias: Vias,
  silk: Silk,
  group: Group,
};
