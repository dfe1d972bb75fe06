import type { Board } from "../../hardware/board.ts";
import { PANEL_HEIGHT, PANEL_WIDTH } from "../../hardware/parts/nt35510.ts";
import { drawExplorer } from "./drawing.ts";
import { createExplorerBoard } from "./wiring.ts";

export const EXPLORER_F407: Board = {
  name: "explorer-f407",
  title: { en: "ALIENTEK Explorer STM32F407", zh: "正点原子探索者 STM32F407" },
  chip: {
    name: "STM32F407ZGT6",
    family: "stm32",
    flashBytes: 0x10_0000,
    ports: ["PA", "PB", "PE", "PF"],
    pinsPerPort: 16,
    addressDigits: 8,
  },
  crystalsHertz: [8_000_000],
  sockets: { "24c02": { pins: { scl: "PB.8", sda: "PB.9" } } },
  soldered: ["24c02"],
  drawing: drawExplorer({ width: PANEL_WIDTH, height: PANEL_HEIGHT }),
  firmware: {
    rules: "lcd",
    folders: ["core", "explorer-f407"],
    crystalsHertz: [8_000_000],
    keys: { left: "KEY2", turn: "KEY_UP", down: "KEY1", right: "KEY0" },
    flashingSteps: (file) => [
      "To flash it, use one of these, and then press RESET:",
      "  FlyMcu, on the CH340's COM port: choose DTR low to reset and RTS high for the bootloader, and open the file",
      "  An ST-Link: open the file in STM32CubeProgrammer, and click Download",
      `  stm32flash -w ${file} -v PORT   (first move B0 to 3.3 V and press RESET; then move it back)`,
      "It needs the 4.3 inch panel, with an NT35510.",
    ],
    flashingHints: [
      {
        en: "Flash it with FlyMcu on the CH340's COM port, or with an ST-Link, and press RESET. It needs the 4.3 inch panel, with an NT35510.",
        zh: "用 FlyMcu 经 CH340 串口烧录，或用 ST-Link 烧录，然后按 RESET。需要 NT35510 驱动的 4.3 寸屏。",
      },
    ],
  },
  wire: createExplorerBoard,
};
