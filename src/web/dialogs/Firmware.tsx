import { strToU8, zipSync } from "fflate";
import type { JSX } from "preact";
import { megahertz } from "../../catalog/boards.ts";
import { FIRMWARE, type Firmware as Image } from "../../catalog/catalog.ts";
import { firmwareWords } from "../i18n/firmware.ts";
import { download } from "../shell/files.ts";
import { view } from "../shell/route.ts";
import "./dialogs.css";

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
