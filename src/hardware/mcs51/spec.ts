// What every board with this chip says of it. It loads none of the emulator.
import type { Words } from "../board.ts";
import type { ChipSpec } from "../chip.ts";

export const STC89C52RC: ChipSpec = {
  name: "STC89C52RC",
  family: "mcs51",
  flashBytes: 0x2000,
  ports: ["P0", "P1", "P2", "P3", "P4"],
  pinsPerPort: 8,
  addressDigits: 4,
  notModelled: {
    en: "6T mode, INT2 and INT3, the external bus and the bootloader",
    zh: "6T 模式、INT2 和 INT3、外部总线和引导程序",
  },
};

export function stcFlashingSteps(file: string): string[] {
  return [
    "To flash it, start one of these, and then switch the board off and on:",
    "  STC-ISP: choose the chip STC89C52RC and the CH340's COM port, open the file, and click Download",
    `  stcgal -P stc89 -p PORT ${file}   (newer chips need -P stc89a)`,
  ];
}

export const STC_FLASHING_HINT: Words = {
  en: "In STC-ISP, choose STC89C52RC and the CH340's COM port, open the file and click Download. Then switch the board off and on.",
  zh: "在 STC-ISP 中选择 STC89C52RC 和 CH340 的串口，打开文件并点“下载”，然后给开发板断电再上电。",
};
