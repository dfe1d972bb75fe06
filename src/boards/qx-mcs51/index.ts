import type { Board } from "../../hardware/board.ts";
import { STC_FLASHING_HINT, STC89C52RC, stcFlashingSteps } from "../../hardware/mcs51/spec.ts";
import { DRAWING } from "./drawing.ts";
import { createQxBoard, SHIFT_PINS } from "./wiring.ts";

export const QX_MCS51: Board = {
  name: "qx-mcs51",
  title: { en: "QX-MCS51", zh: "清翔 QX-MCS51" },
  chip: STC89C52RC,
  crystalsHertz: [11_059_200, 12_000_000],
  sockets: {
    lcd1602: {
      pins: { rs: "P3.5", rw: "P3.6", e: "P3.4", data: "P0" },
      place: { x: 484, y: 1, width: 208, height: 13 },
    },
  },
  shiftPins: SHIFT_PINS,
  wiring: [
    [
      { en: "Matrix", zh: "点阵" },
      {
        en: "Two 74HC595: data P3.4, shift P3.5, latch P3.6. Send the columns (0 is on), then the rows (1 is on)",
        zh: "两片 74HC595：数据 P3.4，移位 P3.5，锁存 P3.6。先发列（0 为亮），再发行（1 为亮）",
      },
    ],
    [
      { en: "Keys", zh: "按键" },
      { en: "S2 to S5 on P3.0 to P3.3, low when pressed", zh: "S2 到 S5 接 P3.0 到 P3.3，按下为低电平" },
    ],
    [
      { en: "Digits", zh: "数码管" },
      {
        en: "Two 74HC573 on P0: P2.6 latches the segments, P2.7 the digits",
        zh: "两片 74HC573 接 P0：P2.6 锁存段选，P2.7 锁存位选",
      },
    ],
    [
      { en: "LEDs", zh: "LED" },
      { en: "P1, lit when low", zh: "P1，低电平点亮" },
    ],
    [
      { en: "Buzzer", zh: "蜂鸣器" },
      { en: "P2.3, sounds when low", zh: "P2.3，低电平发声" },
    ],
  ],
  notModelled: [
    "24C02",
    "DS18B20",
    "DS1302",
    { en: "IR receiver", zh: "红外接收头" },
    "PCF8591",
    { en: "keypad", zh: "矩阵键盘" },
  ],
  drawing: DRAWING,
  firmware: {
    rules: "matrix",
    folders: ["core", "mcs51", "qx-mcs51"],
    crystalsHertz: [11_059_200],
    keys: { left: "S2", turn: "S3", down: "S4", right: "S5" },
    usesDigits: true,
    flashingSteps: stcFlashingSteps,
    flashingHints: [STC_FLASHING_HINT],
  },
  wire: createQxBoard,
};
