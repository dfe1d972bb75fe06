import type { Drawing, KeyPlace } from "../../hardware/drawing.ts";
import { keyLabels, keypadPlaces } from "../../hardware/keypad-drawing.ts";

const ROW: readonly KeyPlace[] = ["ArrowLeft", "ArrowUp", "ArrowDown", "ArrowRight"].map((code, index) => ({
  name: `K${index + 1}`,
  code,
  x: 487 + 88 * index,
  y: 476,
  side: 74,
}));

const KEYPAD = keypadPlaces(1, 494, 216);

export const DRAWING: Drawing = {
  width: 860,
  height: 590,
  colours: { mask: "#173a70", trace: "#2c5aa3", cap: "#26282d", ink: "#f2f4f7" },
  graphics: [
    ["traces", { d: "M84 520v-16l-12-12", n: 8, dx: 16 }],
    ["traces", { d: "M437 24h30l10 10v50l14 14h8", n: 5, dy: 8, dx: -6 }],
    ["traces", { d: "M437 150h20l14-14h28", n: 8, dy: 7 }],
    ["traces", { d: "M590 190v40l-12 12v10", n: 8, dx: 8 }],
    ["traces", { d: "M204 536h20l12-12v-16h206l16-16V230l30-30h30v-10", n: 3, dx: 6, dy: 6 }],
    ["rect", { class: "shadow", x: 35, y: 20, width: 403, height: 66, rx: 4 }],
    ["rect", { x: 33, y: 16, width: 404, height: 66, rx: 3, fill: "#e9e6dc" }],
    ["rect", { class: "shadow", x: 34, y: 96, width: 406, height: 404, rx: 5 }],
    ["rect", { x: 32, y: 91, width: 406, height: 406, rx: 4, fill: "#e9e6dc" }],
    ["dip", { x: 76, y: 522, pins: 16, pitch: 16, height: 38, name: "74HC595" }],
    ["silk", { x: 140, y: 581, text: "ROWS" }],
    ["dip", { x: 230, y: 532, pins: 16, pitch: 10, height: 26, name: "74HC138" }],
    ["silk", { x: 270, y: 581, text: "DIGITS" }],
    ["dip", { x: 324, y: 532, pins: 16, pitch: 10, height: 26, name: "XPT2046" }],
    ["silk", { x: 364, y: 581, text: "ADC" }],
    ["dip", { x: 418, y: 532, pins: 8, pitch: 13, height: 26, name: "DS1302" }],
    ["silk", { x: 444, y: 581, text: "CLOCK" }],
    ["dip", { x: 756, y: 432, pins: 8, pitch: 12, height: 24, name: "24C02" }],
    ["receiver", { x: 836, y: 456 }],
    ["silk", { x: 570, y: 48, size: 18, text: "PRECHIN A2" }],
    ["header", { x: 496, y: 74, n: 20 }],
    ["rect", { x: 486, y: 96, width: 340, height: 100, rx: 5, fill: "#0d5c3f", stroke: "#ffffff24" }],
    ["dip", { x: 496, y: 108, pins: 40, pitch: 16, height: 76, name: "STC89C52RC", sub: "40I-PDIP40" }],
    ["crystal", { x: 766, y: 210 }],
    ["smd", { x: 778, y: 244, n: 2, step: 30, colour: "#b08a58" }],
    ["buzzer", { x: 798, y: 312, r: 30 }],
    ["silk", { x: 798, y: 361, size: 9, text: "BUZZER" }],
    ["usb", { x: 816, y: 392 }],
    ["glow", { x: 786, y: 400, colour: "#ff4a35" }],
    ["rect", { class: "outline", x: 484, y: 208, width: 262, height: 258, rx: 6 }],
    // biome-ignore format: points
    ["vias", { points: [[464, 250], [464, 266], [764, 380], [764, 396]] }],
    ...keyLabels(ROW, 13),
    ...keyLabels(KEYPAD, 10),
  ],
  places: {
    matrix: { x: 35, y: 94, width: 400, height: 400 },
    digits: { x: 35, y: 18, width: 400, height: 62 },
    leds: { x: 686, y: 26, width: 124, height: 26 },
  },
  keys: [...ROW, ...KEYPAD],
};
