import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { DISPLAYS_ONLY, DRAWING } from "../../boards/qx-mcs51/drawing.ts";
import type { ButtonName } from "../../engine/index.ts";
import type { Key } from "../../hardware/parts/key.ts";
import { GameLayout, type Room } from "../game/GameLayout.tsx";
import { Prompt } from "../game/Prompt.tsx";
import { type GameRunner, runnerOf, useRunner } from "../game/runner.ts";
import { t } from "../i18n/index.ts";
import { BoardKey } from "../pcb/BoardKey.tsx";
import { at, Pcb } from "../pcb/Pcb.tsx";
import { Canvas } from "../ui/Canvas.tsx";
import { isExplaining } from "../ui/route.ts";
import { MatrixDisplay } from "./display.ts";
import { ScanSheet } from "./ScanSheet.tsx";
import "./matrix.css";

/** What the program makes of each key, from the left. */
const BUTTONS = ["left", "cw", "down", "right"] as const;

interface BoardProps {
  readonly runner: GameRunner;
  readonly display: MatrixDisplay;
  readonly room: Room;
}

function QxBoard({ runner, display, room }: BoardProps): JSX.Element {
  const text = t.value.board;
  const drawing = room.layout === "wide" ? DRAWING : DISPLAYS_ONLY;
  const { matrix, digits } = drawing.places;
  const scale = Math.min(room.width / drawing.width, room.height / drawing.height);
  const pixels = scale * devicePixelRatio;
  return (
    <Pcb class="qx" drawing={drawing} scale={scale} crystal="11.0592">
      <Canvas
        label={text.matrix}
        painter={display.matrix}
        width={matrix.width * pixels}
        height={matrix.height * pixels}
        style={at(matrix)}
        onClick={() => runner.tap("other")}
      />
      <Canvas
        label={text.digits}
        painter={display.digits}
        width={digits.width * pixels}
        height={digits.height * pixels}
        style={at(digits)}
      />
      {drawing.keys.map((key, index) => (
        <BoardKey
          key={key.name}
          runner={runner}
          name={key.name}
          button={BUTTONS[index] as ButtonName}
          style={at(key)}
          onChange={(isDown) => display.presser.set(display.board.keys[key.name] as Key, isDown)}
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
