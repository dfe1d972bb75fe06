import { computed } from "@preact/signals";
import { strToU8, zipSync } from "fflate";
import type { JSX } from "preact";
import { megahertz } from "../../catalog/boards.ts";
import { FIRMWARE, type Firmware as Image } from "../../catalog/catalog.ts";
import { language } from "../i18n/index.ts";
import { download } from "../ui/download.ts";
import { view } from "../ui/route.ts";
import "./dialogs.css";

// Apart from the page's words, so that they load with their dialog.

interface FirmwareWords {
  readonly intro: string;
  readonly boards: Readonly<Record<string, string>>;
  readonly crystal: (megahertz: string) => string;
  readonly hex: string;
  readonly source: string;
  readonly flashing: Readonly<Record<"mcs51" | "stm32", string>>;
  readonly caveat: string;
}

const en: FirmwareWords = {
  intro:
    "Flash a HEX file, and your own board plays this game. The C source builds on its own, and its README says how.",
  boards: { "qx-mcs51": "QX-MCS51", "prechin-a2": "PRECHIN A2", "explorer-f407": "ALIENTEK Explorer STM32F407" },
  crystal: (megahertz) => `${megahertz} MHz crystal`,
  hex: "HEX file",
  source: "C source",
  flashing: {
    mcs51:
      "In STC-ISP, choose STC89C52RC and the CH340's COM port, open the file and click Download. Then switch the board off and on. On a PRECHIN, put the jumper J24 (or JOE) at GND.",
    stm32:
      "Flash it with FlyMcu on the CH340's COM port, or with an ST-Link, and press RESET. It needs the 4.3 inch panel, with an NT35510.",
  },
  caveat: "The images are verified in emulation, and not yet on a physical board.",
};

const zh: FirmwareWords = {
  intro: "把 HEX 文件烧进去，你自己的开发板就能玩这个游戏。C 源码可以独立编译，步骤见其中的 README。",
  boards: { "qx-mcs51": "清翔 QX-MCS51", "prechin-a2": "普中 A2", "explorer-f407": "正点原子探索者 STM32F407" },
  crystal: (megahertz) => `${megahertz} MHz 晶振`,
  hex: "HEX 文件",
  source: "C 源码",
  flashing: {
    mcs51:
      "在 STC-ISP 中选择 STC89C52RC 和 CH340 的串口，打开文件并点“下载”，然后给开发板断电再上电。普中开发板的 J24（或 JOE）跳线帽要接 GND。",
    stm32: "用 FlyMcu 经 CH340 串口烧录，或用 ST-Link 烧录，然后按 RESET。需要 NT35510 驱动的 4.3 寸屏。",
  },
  caveat: "这些固件只在模拟器中验证过，还没有在实物开发板上运行过。",
};

export const firmwareWords = computed<FirmwareWords>(() => ({ en, zh })[language.value]);

const LCD_BOARD = "explorer-f407";

function saveSource({ folderName, source }: Image): void {
  const files = Object.entries(source).map(([path, text]) => [`${folderName}/${path}`, strToU8(text)]);
  download(`${folderName}.zip`, new Blob([zipSync(Object.fromEntries(files)).slice()]));
}

function Downloads({ image }: { image: Image }): JSX.Element {
  const text = firmwareWords.value;
  const [board, crystal] = [text.boards[image.board], text.crystal(megahertz(image.crystalHertz))];
  return (
    <fieldset class="actions firmware" aria-label={`${board}, ${crystal}`}>
      <p>
        <b>{board}</b> <span class="hint">{crystal}</span>
      </p>
      <button type="button" class="button primary" onClick={() => download(image.fileName, new Blob([image.hex]))}>
        {text.hex}
      </button>
      <button type="button" class="button" onClick={() => saveSource(image)}>
        {text.source}
      </button>
    </fieldset>
  );
}

/** The images for the boards that play this view's game. */
export function Firmware(): JSX.Element {
  const text = firmwareWords.value;
  const isLcd = view.value === "lcd";
  return (
    <div class="form">
      <p>{text.intro}</p>
      {FIRMWARE.filter(({ board }) => (board === LCD_BOARD) === isLcd).map((image) => (
        <Downloads key={image.fileName} image={image} />
      ))}
      <p>{text.flashing[isLcd ? "stm32" : "mcs51"]}</p>
      <p class="hint">{text.caveat}</p>
    </div>
  );
}
