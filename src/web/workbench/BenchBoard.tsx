import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { megahertz } from "../../hardware/board.ts";
import type { Drawing, Graphic, Rect } from "../../hardware/drawing.ts";
import { type PartName, PLUG_INS, type PlugInName, plugInsFor, type Workbench } from "../../workbench/index.ts";
import { at, Pcb } from "../pcb/Pcb.tsx";
import { Canvas } from "../ui/Canvas.tsx";
import { DrawnKeys, KeyPad } from "./BoardKeys.tsx";
import { bench } from "./bench.ts";
import { displayOf } from "./displays.ts";
import { words } from "./words/index.ts";

/** The workbench, for a component that should render again when its board or its parts change. */
function readBoard(): Workbench {
  void bench.options.value;
  return bench.workbench;
}

/** The parts that are plugged in, each with the place of its own small board. */
function modulesOn({ board, parts }: Workbench): (Rect & { name: PlugInName })[] {
  return plugInsFor(board).flatMap((name) => {
    const socket = board.sockets?.[name]?.place;
    const { width, height, places } = PLUG_INS[name].drawing;
    return socket && parts.has(name)
      ? { name, x: socket.x - places.contacts.x, y: socket.y - places.contacts.y, width, height }
      : [];
  });
}

/** Where each picture is, in the board's units. */
export function picturePlaces(workbench: Workbench): (Rect & { name: PartName })[] {
  const onBoard = Object.entries(workbench.board.drawing.places).map(([name, place]) => ({
    ...place,
    name: name as PartName,
  }));
  const screens = modulesOn(workbench).map(({ name, x, y }) => {
    const { screen } = PLUG_INS[name].drawing.places;
    return { ...screen, name, x: x + screen.x, y: y + screen.y };
  });
  return [...onBoard, ...screens];
}

/** The smallest rectangle round the board and all that is plugged into it. */
function boundsOf(workbench: Workbench): Rect {
  const all: Rect[] = [{ ...workbench.board.drawing, x: 0, y: 0 }, ...modulesOn(workbench)];
  const [x, y] = [Math.min(...all.map((each) => each.x)), Math.min(...all.map((each) => each.y))];
  const width = Math.max(...all.map((each) => each.x + each.width)) - x;
  return { x, y, width, height: Math.max(...all.map((each) => each.y + each.height)) - y };
}

function withSockets({ board: { drawing, sockets = {} } }: Workbench): Drawing {
  const graphics = Object.entries(sockets).flatMap(([name, { place }]): Graphic[] => [
    ["socket", place],
    ["silk", { x: place.x + place.width + 32, y: place.y + place.height - 2, size: 10, text: name.toUpperCase() }],
  ]);
  return { ...drawing, graphics: [...drawing.graphics, ...graphics] };
}

function Board({ scale }: { scale: number }): JSX.Element {
  const workbench = readBoard();
  const { board, chip, parts } = workbench;
  const bounds = boundsOf(workbench);
  const offset = { marginLeft: `${-bounds.x * scale}px`, marginTop: `${-bounds.y * scale}px` };
  return (
    <div class="assembly" style={{ width: `${bounds.width * scale}px`, height: `${bounds.height * scale}px` }}>
      <Pcb drawing={withSockets(workbench)} scale={scale} crystal={megahertz(chip.crystalHertz)} style={offset}>
        {modulesOn(workbench).map(({ name, x, y }) => (
          <Pcb
            key={name}
            drawing={PLUG_INS[name].drawing}
            scale={scale}
            style={{ position: "absolute", left: `${x * scale}px`, top: `${y * scale}px` }}
          />
        ))}
        {picturePlaces(workbench).map(({ name, ...place }) => {
          const part = parts.get(name);
          const display = part && displayOf(part);
          // Dots a few pixels wide look even only if they are drawn larger and then scaled down.
          const pixels = scale * Math.max(devicePixelRatio, part?.picture?.kind === "dots" ? 2 : 0);
          return (
            display && (
              <Canvas
                key={name}
                label={words.value.parts[name]}
                painter={display}
                width={place.width * pixels}
                height={place.height * pixels}
                style={at(place)}
              />
            )
          );
        })}
        <DrawnKeys board={board} />
      </Pcb>
    </div>
  );
}

/** The board, as large as its room allows. */
export function BenchBoard(): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const size = useSignal({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const room = element.current as HTMLElement;
    const observer = new ResizeObserver(() => {
      size.value = { width: room.clientWidth, height: room.clientHeight };
    });
    observer.observe(room);
    return () => observer.disconnect();
  }, []);
  const { width, height } = boundsOf(readBoard());
  const scale = Math.min(size.value.width / width, size.value.height / height);
  return (
    <div class="board-and-keys">
      <div class="bench-board" ref={element} style={`--shape:${width / height}`}>
        {scale > 0 && <Board scale={scale} />}
      </div>
      <KeyPad board={bench.workbench.board} />
    </div>
  );
}

/** A switch for each socket. */
export function PlugIns(): JSX.Element {
  const text = words.value;
  const { plugIns } = bench.options.value;
  const toggle = (name: PlugInName): void => {
    bench.configure({ plugIns: plugIns.includes(name) ? plugIns.filter((each) => each !== name) : [...plugIns, name] });
  };
  return (
    <div class="plug-ins">
      {plugInsFor(bench.workbench.board).map((name) => (
        <label key={name} class="button">
          <input type="checkbox" checked={plugIns.includes(name)} onChange={() => toggle(name)} />
          {text.plugIn(text.parts[name])}
        </label>
      ))}
    </div>
  );
}
