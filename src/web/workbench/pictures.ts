import { DIGITS_ART, type LedArt, LedCanvas, MATRIX_ART } from "../pcb/leds.ts";
import { sprite } from "../ui/Canvas.tsx";
import { datedName, download } from "../ui/download.ts";
import type { Lights } from "./lights.ts";

const SIDE = 800;
const DIGITS_HEIGHT = 124;
const GAP = 16;

export function savePicture(what: string, canvas: HTMLCanvasElement): void {
  canvas.toBlob((png) => png && download(datedName(what, "png"), png));
}

function draw(art: LedArt, light: readonly number[], height: number): HTMLCanvasElement {
  return sprite(SIDE, height, ({ canvas }) => {
    const leds = new LedCanvas(art);
    leds.attach(canvas);
    leds.show(light);
  });
}

/** The digits over the matrix, as they look now, at a size for print. */
export function displayPicture({ eyes }: Lights): HTMLCanvasElement {
  return sprite(SIDE, DIGITS_HEIGHT + GAP + SIDE, (context) => {
    context.fillStyle = "#e9e6dc";
    context.fillRect(0, DIGITS_HEIGHT, SIDE, GAP);
    context.drawImage(draw(DIGITS_ART, eyes.digits.light, DIGITS_HEIGHT), 0, 0);
    context.drawImage(draw(MATRIX_ART, eyes.matrix.light, SIDE), 0, DIGITS_HEIGHT + GAP);
  });
}
