import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { GameLayout, type Room } from "../game/GameLayout.tsx";
import { Prompt } from "../game/Prompt.tsx";
import { type GameRunner, runnerOf, useRunner } from "../game/runner.ts";
import { t } from "../i18n/index.ts";
import { BoardKey } from "../pcb/BoardKey.tsx";
import { at, Pcb } from "../pcb/Pcb.tsx";
import { Silk } from "../pcb/parts.tsx";
import { Canvas } from "../ui/Canvas.tsx";
import { isExplaining } from "../ui/route.ts";
import { MatrixDisplay } from "./display.ts";
import { QxChipArt, QxDisplayArt } from "./QxArt.tsx";
import { ScanSheet } from "./ScanSheet.tsx";
import "./matrix.css";

const WHOLE_WIDTH = 860;
const CROPPED_WIDTH = 470;
const HEIGHT = 590;
const KEY_SIDE = 74;

const KEYS = [
  { name: "S2", button: "left", x: 487 },
  { name: "S3", button: "cw", x: 575 },
  { name: "S4", button: "down", x: 663 },
  { name: "S5", button: "right", x: 751 },
] as const;

interface BoardProps {
  readonly runner: GameRunner;
  readonly display: MatrixDisplay;
  readonly room: Room;
}

function QxBoard({ runner, display, room }: BoardProps): JSX.Element {
  const text = t.value.board;
  const isWhole = room.layout === "wide";
  const width = isWhole ? WHOLE_WIDTH : CROPPED_WIDTH;
  const scale = Math.min(room.width / width, room.height / HEIGHT);
  const pixels = scale * devicePixelRatio;
  const keys = isWhole ? KEYS : [];
  const art = (
    <>
      {isWhole && <QxChipArt />}
      <QxDisplayArt />
      {keys.map(({ name, x }, pin) => (
        <Silk key={name} x={x + KEY_SIDE / 2} y={566}>{`${name} P3.${pin}`}</Silk>
      ))}
    </>
  );
  return (
    <Pcb class="qx" width={width} height={HEIGHT} scale={scale} hasHoles art={art}>
      <Canvas
        label={text.matrix}
        painter={display.matrix}
        width={400 * pixels}
        height={400 * pixels}
        style={at(35, 94, 400, 400)}
        onClick={() => runner.tap("other")}
      />
      <Canvas
        label={text.digits}
        painter={display.digits}
        width={400 * pixels}
        height={62 * pixels}
        style={at(35, 18, 400, 62)}
      />
      {keys.map(({ name, button, x }) => (
        <BoardKey
          key={name}
          runner={runner}
          name={name}
          button={button}
          style={at(x, 470, KEY_SIDE, KEY_SIDE)}
          onChange={(isDown) => display.presser.set(display.board.keys[name], isDown)}
        />
      ))}
    </Pcb>
  );
}

export function MatrixView(): JSX.Element {
  const runner = runnerOf("matrix");
  const display = useMemo(() => new MatrixDisplay(() => isExplaining.peek() && !runner.isRunning.peek()), []);
  useRunner(runner, display);
  const isOpen = isExplaining.value;
  useEffect(() => (isOpen ? runner.pause() : runner.refresh()), [isOpen]);
  return (
    <GameLayout
      runner={runner}
      hasKeys
      prompt={<Prompt runner={runner} />}
      panel={isOpen && <ScanSheet runner={runner} display={display} />}
    >
      {(room) => <QxBoard runner={runner} display={display} room={room} />}
    </GameLayout>
  );
}
