import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { CELL_PIXELS } from "../../programs/lcd-layout.ts";
import type { Room } from "../game/GameLayout.tsx";
import type { GameRunner } from "../game/runner.ts";
import { t } from "../i18n/index.ts";
import { BoardKey } from "../pcb/BoardKey.tsx";
import { at, Pcb } from "../pcb/Pcb.tsx";
import { Silk } from "../pcb/parts.tsx";
import { Canvas } from "../ui/Canvas.tsx";
import type { LcdDisplay } from "./display.ts";
import { ExplorerArt } from "./ExplorerArt.tsx";
import { type Crop, LOW, NARROW, SHORT, WHOLE } from "./panel-canvas.ts";

// A unit is one pixel of the panel.
const STRIP_WIDTH = 214;
const KEY_SIDE = 64;
const MIN_CELL = 18;

/** From the strip's left, and up from the board's foot. */
const KEYS = [
  { name: "KEY_UP", button: "ccw", x: 75, up: 190 },
  { name: "KEY2", button: "left", x: 6, up: 104 },
  { name: "KEY1", button: "down", x: 75, up: 104 },
  { name: "KEY0", button: "right", x: 144, up: 104 },
] as const;

interface Fit {
  readonly crop: Crop;
  readonly hasStrip: boolean;
  readonly margin: number;
  readonly width: number;
  readonly height: number;
  readonly scale: number;
}

function fitIn(room: Room, crop: Crop, hasStrip: boolean): Fit {
  const margin = hasStrip ? 30 : 4;
  const width = crop.width + (hasStrip ? margin + 12 + STRIP_WIDTH : 2 * margin);
  const height = crop.height + 2 * margin;
  // A whole number of the screen's pixels to a cell, so that every cell's thin outline looks the same.
  const cell = CELL_PIXELS * devicePixelRatio;
  const scale = Math.floor(cell * Math.min(room.width / width, room.height / height)) / cell;
  return { crop, hasStrip, margin, width, height, scale };
}

/** As much of the board as leaves the cells big enough, or else whatever leaves them biggest. */
function bestFit(room: Room): Fit {
  const withStrip = room.layout === "wide" ? [fitIn(room, WHOLE, true), fitIn(room, SHORT, true)] : [];
  const bare = [WHOLE, SHORT, NARROW, LOW].map((crop) => fitIn(room, crop, false));
  const biggest = bare.reduce((best, next) => (next.scale > best.scale ? next : best));
  return withStrip.find(({ scale }) => scale * CELL_PIXELS >= MIN_CELL) ?? withStrip[1] ?? biggest;
}

interface Props {
  readonly runner: GameRunner;
  readonly display: LcdDisplay;
  readonly room: Room;
}

export function ExplorerBoard({ runner, display, room }: Props): JSX.Element {
  const { crop, hasStrip, margin, width, height, scale } = bestFit(room);
  const painter = useMemo(
    () => ({ attach: (canvas: HTMLCanvasElement) => display.panel.attach(canvas, crop) }),
    [crop],
  );
  const stripX = width - STRIP_WIDTH - 2;
  const keys = hasStrip ? KEYS : [];
  const art = hasStrip && (
    <>
      <g transform={`translate(${stripX})`}>
        <ExplorerArt height={height} />
        {keys.map(({ name, x, up }) => (
          <Silk key={name} x={x + KEY_SIDE / 2} y={height - up + KEY_SIDE + 16} size={10}>
            {name}
          </Silk>
        ))}
      </g>
      <rect class="shadow" x={margin - 6} y={margin - 2} width={crop.width + 17} height={crop.height + 16} rx="5" />
      <rect x={margin - 8} y={margin - 8} width={crop.width + 16} height={crop.height + 16} rx="4" fill="url(#metal)" />
      <rect x={margin - 5} y={margin - 5} width={crop.width + 10} height={crop.height + 10} rx="2" fill="#050608" />
      <Silk x={margin + crop.width / 2} y={height - 6} size={10}>
        4.3" TFT LCD 480 × 800 NT35510
      </Silk>
    </>
  );
  const density = scale * devicePixelRatio;
  return (
    <Pcb class="explorer" width={width} height={height} scale={scale} hasHoles={hasStrip} art={art}>
      <Canvas
        label={t.value.board.lcd}
        class={density >= 2 || density === 1 ? "panel sharp" : "panel"}
        painter={painter}
        width={crop.width}
        height={crop.height}
        style={at(margin, margin, crop.width, crop.height)}
        onClick={() => runner.tap("other")}
      />
      {keys.map(({ name, button, x, up }) => (
        <BoardKey
          key={name}
          runner={runner}
          name={name}
          button={button}
          style={at(stripX + x, height - up, KEY_SIDE, KEY_SIDE)}
          onChange={(isDown) => display.presser.set(display.board.keys[name], isDown)}
        />
      ))}
    </Pcb>
  );
}
