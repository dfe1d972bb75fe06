import type { Board } from "../../hardware/board.ts";
import type { Graphic } from "../../hardware/drawing.ts";
import { STC89C52RC } from "../../hardware/mcs51/spec.ts";
import { Clock } from "../../hardware/parts/clock.ts";
import { Port } from "../../hardware/parts/port.ts";

/** A port's eight pins, with its name on the outer side. */
function header(text: string, x: number, y: number): Graphic[] {
  return [
    ["header", { x, y, n: 8 }],
    ["silk", { x: x + 64, y: y < 100 ? y - 6 : y + 30, text }],
  ];
}

/** A bare chip, with only a crystal and pull-ups on P0. Every other part is wired to it by its user. */
export const STC89C52: Board = {
  name: "stc89c52",
  title: { en: "Bare STC89C52", zh: "STC89C52 最小系统" },
  chip: STC89C52RC,
  crystalsHertz: [11_059_200, 12_000_000],
  wiring: [
    [
      { en: "P0", zh: "P0" },
      { en: "Has pull-up resistors", zh: "接有上拉电阻" },
    ],
  ],
  drawing: {
    width: 560,
    height: 210,
    colours: { mask: "#2a2c31", trace: "#44474f" },
    graphics: [
      ["traces", { d: "M452 96h22", n: 2, dy: 16 }],
      ["traces", { d: "M64 100h48", n: 2, dy: 10 }],
      ...header("P0.0–P0.7", 134, 32),
      ...header("P2.7–P2.0", 310, 32),
      ...header("P1.0–P1.7", 118, 162),
      ...header("P3.0–P3.7", 262, 162),
      ["rect", { x: 108, y: 55, width: 340, height: 100, rx: 5, fill: "#0d5c3f", stroke: "#ffffff24" }],
      ["dip", { x: 118, y: 67, pins: 40, pitch: 16, height: 76, name: "STC89C52RC", sub: "40I-PDIP40" }],
      ["crystal", { x: 472, y: 90 }],
      ["smd", { x: 484, y: 126, n: 2, step: 30, colour: "#b08a58" }],
      ["usb", { x: 0, y: 83 }],
      ["glow", { x: 66, y: 44, colour: "#ff4a35" }],
      ["silk", { x: 70, y: 75, size: 9, text: "PWR" }],
    ],
    places: {},
    keys: [],
  },
  wire: (clock = new Clock()) => ({
    clock,
    ports: Object.fromEntries(STC89C52RC.ports.map((name) => [name, new Port(0xff)])),
    keys: {},
  }),
};
