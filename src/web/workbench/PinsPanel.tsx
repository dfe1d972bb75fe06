import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Workbench } from "../../workbench/index.ts";
import { Bits } from "../explain/Sheet.tsx";
import { sprite } from "../ui/Canvas.tsx";
import { datedName, download } from "../ui/download.ts";
import { bench, readInstruments } from "./bench.ts";
import { Action, Choice } from "./fields.tsx";
import { savePicture } from "./pictures.ts";
import { drawTrace, duration, type TraceView, traceHeight } from "./trace-picture.ts";
import { words } from "./words/index.ts";

const PORTS = [0, 1, 2, 3];
const SPANS_MICROS = [50, 100, 250, 500, 1000, 2500, 5000, 10_000, 25_000, 50_000, 100_000, 250_000, 1_000_000];
/** The slider looks back this many screens, in tenths of one. */
const SCREENS_BACK = 20;
const PICTURE_WIDTH = 900;
const PICTURE_SCALE = 2;

const ports = signal([3]);
const spanMicros = signal(2500);
const screensBack = signal(0);
// Each stop shows the moment of the stop.
bench.stops.subscribe(() => {
  screensBack.value = 0;
});

function viewOf({ trace, micros, board }: Workbench): TraceView {
  const span = spanMicros.value;
  const toMicros = micros - (bench.isPaused.value ? screensBack.value * span : 0);
  const fromMicros = toMicros - span;
  return {
    changes: trace.changes(fromMicros).filter((change) => change.micros <= toMicros),
    fromMicros,
    spanMicros: span,
    pins: ports.value.flatMap((port) => Array.from({ length: 8 }, (_, pin) => 8 * port + pin)),
    shiftPins: board.shiftPins,
  };
}

function Trace(): JSX.Element {
  const element = useRef<HTMLCanvasElement>(null);
  const view = viewOf(readInstruments());
  const height = traceHeight(view);
  useLayoutEffect(() => {
    const canvas = element.current as HTMLCanvasElement;
    Object.assign(canvas, { width: canvas.clientWidth * devicePixelRatio, height: height * devicePixelRatio });
    drawTrace(canvas.getContext("2d") as CanvasRenderingContext2D, view, devicePixelRatio);
  });
  return (
    <canvas
      class="trace"
      ref={element}
      role="img"
      aria-label={words.value.pins.trace}
      style={{ height: `${height}px` }}
    />
  );
}

function saveTracePicture(): void {
  const view = viewOf(bench.workbench);
  const [width, height] = [PICTURE_SCALE * PICTURE_WIDTH, PICTURE_SCALE * traceHeight(view)];
  savePicture(
    "trace",
    sprite(width, height, (context) => drawTrace(context, view, PICTURE_SCALE)),
  );
}

function ShiftRegisters(): JSX.Element {
  const text = words.value.pins;
  return (
    <div class="shift-registers">
      {readInstruments().board.shiftRegisters.map(({ drives, register }) => (
        <figure key={drives}>
          <figcaption>{text.drives[drives]}</figcaption>
          <div class="labelled">
            <span>{text.stages}</span>
            <Bits value={register.stages} width={8} />
          </div>
          <div class="labelled">
            <span>{text.outputs}</span>
            <Bits value={register.outputs} width={8} />
          </div>
        </figure>
      ))}
    </div>
  );
}

export function PinsPanel(): JSX.Element {
  const text = words.value.pins;
  const isPaused = bench.isPaused.value;
  const togglePort = (port: number): void => {
    ports.value = PORTS.filter((each) => ports.value.includes(each) !== (each === port));
  };
  return (
    <>
      <h2>{text.shiftRegisters}</h2>
      <ShiftRegisters />
      <h2>{text.trace}</h2>
      <div class="row">
        {PORTS.map((port) => (
          <label key={port} class="choice">
            <input type="checkbox" checked={ports.value.includes(port)} onChange={() => togglePort(port)} />P{port}
          </label>
        ))}
        <Choice
          label={text.span}
          values={SPANS_MICROS}
          value={spanMicros.value}
          nameOf={duration}
          onChoose={(span) => {
            spanMicros.value = span;
          }}
        />
      </div>
      <Trace />
      <label class="row choice">
        {isPaused ? text.lookBack : text.pauseToLookBack}
        <input
          type="range"
          min={-SCREENS_BACK}
          max={0}
          step={0.1}
          disabled={!isPaused}
          value={isPaused ? -screensBack.value : 0}
          onInput={({ currentTarget }) => {
            screensBack.value = -currentTarget.valueAsNumber;
          }}
        />
      </label>
      <div class="row">
        <Action label={words.value.savePicture} onClick={saveTracePicture} />
        <Action
          label={text.saveVcd}
          onClick={() => download(datedName("trace", "vcd"), new Blob([bench.workbench.vcd()]))}
        />
      </div>
    </>
  );
}
