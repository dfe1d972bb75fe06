// The board as the game shows it, with only what the game uses.
import type { Drawing, Graphic, KeyPlace } from "../../hardware/drawing.ts";

const KEYS: readonly KeyPlace[] = ["ArrowLeft", "ArrowUp", "ArrowDown", "ArrowRight"].map((code, index) => ({
  name: `S${index + 2}`,
  code,
  x: 487 + 88 * index,
  y: 470,
  side: 74,
}));

/** The left of the board: under the digits and the matrix, the two shift registers. */
export const DISPLAYS: readonly Graphic[] = [
  ["traces", { d: "M84 520v-16l-12-12", n: 8, dx: 16 }],
  ["traces", { d: "M274 520v-16l12-12", n: 8, dx: 16 }],
  ["traces", { d: "M204 534h62", n: 3, dy: 8 }],
  ["rect", { class: "shadow", x: 35, y: 20, width: 403, height: 66, rx: 4 }],
  ["rect", { x: 33, y: 16, width: 404, height: 66, rx: 3, fill: "#e9e6dc" }],
  ["rect", { class: "shadow", x: 34, y: 96, width: 406, height: 404, rx: 5 }],
  ["rect", { x: 32, y: 91, width: 406, height: 406, rx: 4, fill: "#e9e6dc" }],
  ["dip", { x: 76, y: 522, pins: 16, pitch: 16, height: 38, name: "74HC595" }],
  ["dip", { x: 266, y: 522, pins: 16, pitch: 16, height: 38, name: "74HC595" }],
  ["silk", { x: 140, y: 581, text: "U2 COLUMNS" }],
  ["silk", { x: 330, y: 581, text: "U1 ROWS" }],
  ["smd", { x: 52, y: 530, colour: "#b08a58" }],
];

/** The right of the board: the chip and the keys. */
const REST: readonly Graphic[] = [
  ["traces", { d: "M437 24h26l6 6h14", n: 6, dy: 6 }],
  ["traces", { d: "M380 530h56l16-16V326l16-16h26l10-10v-20", n: 3, dx: 8, dy: 8 }],
  ["traces", { d: "M504 76v22l14 14v44", n: 8, dx: 8 }],
  ["traces", { d: "M672 76v12l-14 14v54", n: 4, dx: 8 }],
  ["traces", { d: "M524 484v-62l64-64v-62" }],
  ["traces", { d: "M612 484v-118l-10-10v-60" }],
  ["traces", { d: "M700 484v-34l-20-20h-36l-18-18v-52l-10-10v-54" }],
  ["traces", { d: "M788 484v-30l-34-34H652l-14-14v-50l-8-8v-52" }],
  ["traces", { d: "M536 296v32", n: 2, dx: 16 }],
  ["traces", { d: "M742 296v12l20 20" }],
  // biome-ignore format: points
  ["vias", { points: [[456, 120], [456, 136], [456, 152], [836, 430], [836, 446], [660, 318], [676, 318], [692, 318], [488, 440], [610, 110]] }],
  ["dip", { x: 484, y: 30, pins: 20, pitch: 14, height: 38, name: "74HC573" }],
  ["dip", { x: 648, y: 30, pins: 20, pitch: 14, height: 38, name: "74HC573" }],
  ["smd", { x: 700, y: 100, n: 8, step: 13, colour: "#e8e2c8" }],
  ["silk", { x: 750, y: 131, size: 9, text: "D1–D8" }],
  ["usb", { x: 816, y: 86 }],
  ["glow", { x: 812, y: 42, colour: "#ff4a35" }],
  ["silk", { x: 816, y: 73, size: 9, text: "PWR" }],
  ["header", { x: 496, y: 140, n: 20 }],
  ["header", { x: 496, y: 282, n: 20 }],
  ["rect", { x: 486, y: 164, width: 340, height: 110, rx: 5, fill: "#0d5c3f", stroke: "#ffffff24" }],
  ["dip", { x: 496, y: 178, pins: 40, pitch: 16, height: 82, name: "STC89C52RC", sub: "40I-PDIP40" }],
  ["crystal", { x: 508, y: 332 }],
  ["smd", { x: 520, y: 368, n: 2, step: 30, colour: "#b08a58" }],
  ["buzzer", { x: 786, y: 356, r: 34 }],
  ["silk", { x: 786, y: 409, size: 9, text: "BUZZER" }],
  ["silk", { x: 692, y: 362, size: 18, text: "QX-MCS51" }],
  ["smd", { x: 660, y: 376, n: 5, colour: "#1d1e21" }],
  ...KEYS.map(({ name, x, side }, pin): Graphic => ["silk", { x: x + side / 2, y: 566, text: `${name} P3.${pin}` }]),
];

export const DRAWING = {
  width: 860,
  height: 590,
  colours: { mask: "#14623d", trace: "#2a8a59", cap: "#26282d", ink: "#f2f4f7" },
  graphics: [...REST, ...DISPLAYS],
  places: {
    matrix: { x: 35, y: 94, width: 400, height: 400 },
    digits: { x: 35, y: 18, width: 400, height: 62 },
    leds: { x: 686, y: 94, width: 124, height: 26 },
  },
  keys: KEYS,
} satisfies Drawing;

/** For a narrow screen. */
export const DISPLAYS_ONLY: typeof DRAWING = { ...DRAWING, width: 470, graphics: [...DISPLAYS], keys: [] };
