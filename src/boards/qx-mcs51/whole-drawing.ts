// The board as the workbench shows it, with its keypad and its small chips.
import type { Drawing } from "../../hardware/drawing.ts";
import { keyLabels, keypadPlaces } from "../../hardware/keypad-drawing.ts";
import { DISPLAYS, DRAWING } from "./drawing.ts";

const ROW = DRAWING.keys.map((key) => ({ ...key, y: 476 }));
const KEYPAD = keypadPlaces(6, 494, 216);

export const WHOLE_DRAWING: Drawing = {
  ...DRAWING,
  graphics: [
    ["traces", { d: "M437 24h26l6 6h14", n: 6, dy: 6 }],
    ["traces", { d: "M380 530h52l16-16V196l16-16h22", n: 3, dx: 8, dy: 8 }],
    ["traces", { d: "M504 66v12l14 14v10", n: 8, dx: 8 }],
    ["traces", { d: "M590 190v40l-12 12v10", n: 8, dx: 8 }],
    ...DISPLAYS,
    ["dip", { x: 484, y: 32, pins: 20, pitch: 9, height: 28, name: "74HC573" }],
    ["dip", { x: 586, y: 32, pins: 20, pitch: 9, height: 28, name: "74HC573" }],
    ["silk", { x: 750, y: 70, size: 9, text: "D1–D8" }],
    ["header", { x: 496, y: 74, n: 20 }],
    ["rect", { x: 486, y: 96, width: 340, height: 100, rx: 5, fill: "#0d5c3f", stroke: "#ffffff24" }],
    ["dip", { x: 496, y: 108, pins: 40, pitch: 16, height: 76, name: "STC89C52RC", sub: "40I-PDIP40" }],
    ["crystal", { x: 766, y: 210 }],
    ["silk", { x: 802, y: 258, size: 15, text: "QX-MCS51" }],
    ["buzzer", { x: 798, y: 304, r: 28 }],
    ["silk", { x: 798, y: 350, size: 9, text: "BUZZER" }],
    ["silk", { x: 770, y: 398, size: 9, text: "LED10" }],
    ["glow", { x: 797, y: 368, colour: "#ff4a35" }],
    ["usb", { x: 816, y: 366 }],
    ["dip", { x: 756, y: 426, pins: 8, pitch: 12, height: 24, name: "24C02" }],
    ["receiver", { x: 834, y: 442 }],
    ["rect", { class: "outline", x: 484, y: 208, width: 262, height: 258, rx: 6 }],
    ...keyLabels(ROW, 13),
    ...keyLabels(KEYPAD, 10),
  ],
  places: {
    ...DRAWING.places,
    leds: { x: 688, y: 32, width: 124, height: 26 },
    dac: { x: 760, y: 366, width: 20, height: 20 },
  },
  keys: [...ROW, ...KEYPAD],
};
