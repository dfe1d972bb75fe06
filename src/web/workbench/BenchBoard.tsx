import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { megahertz } from "../../catalog/boards.ts";
import type { BoardName } from "../../workbench/index.ts";
import { t } from "../i18n/index.ts";
import { HoldButton } from "../input/HoldButton.tsx";
import { labelOf } from "../input/keyboard.ts";
import { QxChipArt, QxDisplayArt } from "../matrix/QxArt.tsx";
import { at, Pcb } from "../pcb/Pcb.tsx";
import { Silk } from "../pcb/parts.tsx";
import { Canvas } from "../ui/Canvas.tsx";
import { Icon } from "../ui/Icon.tsx";
import { bench } from "./bench.ts";
import { heldCodes, KEY_CODES, setKey } from "./keys.ts";
import { PrechinArt } from "./PrechinArt.tsx";
import { words } from "./words/index.ts";
import "../matrix/matrix.css";

const WIDTH = 860;
const HEIGHT = 590;
const ARROWS = ["left", "up", "down", "right"] as const;
const ROW_KEYS = ARROWS.length;
const KEYPAD_SIDE = 4;

/** Where the eight LEDs are. */
const LED_PLACES: Readonly<Record<BoardName, readonly [x: number, y: number]>> = {
  "qx-mcs51": [686, 94],
  "prechin-a2": [686, 26],
};

/** The row of four, then the keypad. */
function keyPlace(index: number): { x: number; y: number; side: number } {
  if (index < ROW_KEYS) return { x: 487 + 88 * index, y: 476, side: 74 };
  const pad = index - ROW_KEYS;
  return { x: 494 + 64 * (pad % KEYPAD_SIDE), y: 216 + 62 * Math.floor(pad / KEYPAD_SIDE), side: 46 };
}

function BenchKey({ name, index }: { name: string; index: number }): JSX.Element {
  const { x, y, side } = keyPlace(index);
  const code = KEY_CODES[index] as string;
  const arrow = ARROWS[index];
  return (
    <HoldButton
      class="tact"
      style={at(x, y, side, side)}
      label={name}
      isLit={heldCodes.value.includes(code)}
      onChange={(isDown) => setKey(index, isDown)}
    >
      <span>{arrow ? <Icon name={arrow} /> : labelOf({ code })}</span>
    </HoldButton>
  );
}

function Board({ scale }: { scale: number }): JSX.Element {
  const { board, crystalHertz } = bench.options.value;
  const { matrix, digits, leds } = bench.lights.canvases;
  const names = Object.keys(bench.workbench.board.keys);
  const [ledsX, ledsY] = LED_PLACES[board];
  const crystal = megahertz(crystalHertz);
  const canvas = (label: string, painter: typeof matrix, ...box: Parameters<typeof at>): JSX.Element => {
    const pixels = scale * devicePixelRatio;
    return (
      <Canvas label={label} painter={painter} width={box[2] * pixels} height={box[3] * pixels} style={at(...box)} />
    );
  };
  const art = (
    <>
      {board === "qx-mcs51" ? (
        <>
          <QxChipArt crystal={crystal} />
          <QxDisplayArt />
        </>
      ) : (
        <PrechinArt crystal={crystal} />
      )}
      {names.map((name, index) => {
        const { x, y, side } = keyPlace(index);
        return (
          <Silk key={name} x={x + side / 2} y={y + 1.24 * side} size={index < ROW_KEYS ? 13 : 10}>
            {name}
          </Silk>
        );
      })}
    </>
  );
  return (
    <Pcb
      class={board === "qx-mcs51" ? "qx" : "qx prechin"}
      width={WIDTH}
      height={HEIGHT}
      scale={scale}
      hasHoles
      art={art}
    >
      {canvas(t.value.board.matrix, matrix, 35, 94, 400, 400)}
      {canvas(words.value.digits, digits, 35, 18, 400, 62)}
      {canvas(words.value.leds, leds, ledsX, ledsY, 124, 26)}
      {names.map((name, index) => (
        <BenchKey key={`${board} ${name}`} name={name} index={index} />
      ))}
    </Pcb>
  );
}

/** The board, as large as its room allows. */
export function BenchBoard(): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const scale = useSignal(0);
  useLayoutEffect(() => {
    const room = element.current as HTMLElement;
    const observer = new ResizeObserver(() => {
      scale.value = Math.min(room.clientWidth / WIDTH, room.clientHeight / HEIGHT);
    });
    observer.observe(room);
    return () => observer.disconnect();
  }, []);
  return (
    <div class="bench-board" ref={element}>
      {scale.value > 0 && <Board scale={scale.value} />}
    </div>
  );
}
