import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Workbench } from "../../workbench/index.ts";
import { Bits } from "../explain/Sheet.tsx";
import { sprite } from "../ui/Canvas.tsx";
import { datedName, download } from "../ui/download.ts";
import { bench, readInstruments } from "./bench.ts";
import { Action, Choice, savePicture } from "./fields.tsx";
import { drawTrace, duration, type Lane, type TraceView, traceHeight } from "./trace-picture.ts";
import { words } from "./words/index.ts";

const SPANS_MICROS = [50, 100, 250, 500, 1000, 2500, 5000, 10_000, 25_000, 50_000, 100_000, 250_000, 1_000_000];
/** The slider looks back this many screens, in tenths of one. */
const SCREENS_BACK = 20;
const PICTURE_WIDTH = 900;
const PICTURE_SCALE = 2;

/** The names of the ports on show. Until the student chooses, it is the last. */
const chosenPorts = signal<readonly string[] | undefined>(undefined);
const spanMicros = signal(2500);
const screensBack = signal(0);
// Each stop shows the moment of the stop.
bench.stops.subscribe(() => {
  screensBack.value = 0;
});

function shownPorts({ trace }: Workbench): string[] {
  const chosen = chosenPorts.value ?? trace.ports.slice(-1);
  return trace.ports.filter((name) => chosen.includes(name));
}

function lanesOf(workbench: Workbench): Lane[] {
  const { board, trace } = workbench;
  const roles = new Map(Object.entries(board.shiftPins ?? {}).map(([role, pin]) => [pin, role.toUpperCase()]));
  return shownPorts(workbench).flatMap((name) =>
    Array.from({ length: board.chip.pinsPerPort }, (_, pin) => ({
      label: `${name}.${pin} ${roles.get(`${name}.${pin}`) ?? ""}`,
      port: trace.ports.indexOf(name),
      pin,
    })),
  );
}

function viewOf(workbench: Workbench): TraceView {
  const { trace, micros } = workbench;
  const span = spanMicros.value;
  const toMicros = micros - (bench.isPaused.value ? screensBack.value * span : 0);
  const fromMicros = toMicros - span;
  const recording = trace.since(fromMicros);
  return {
    recording: { ...recording, changes: [...recording.changes] },
    fromMicros,
    spanMicros: span,
    lanes: lanesOf(workbench),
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
      {readInstruments().circuit.shiftRegisters?.map(({ drives, register }) => (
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
  void bench.options.value;
  const { trace, circuit } = bench.workbench;
  const shown = shownPorts(bench.workbench);
  const togglePort = (port: string): void => {
    chosenPorts.value = trace.ports.filter((each) => shown.includes(each) !== (each === port));
  };
  return (
    <>
      {circuit.shiftRegisters && <h2>{text.shiftRegisters}</h2>}
      <ShiftRegisters />
      <h2>{text.trace}</h2>
      <div class="row">
        {trace.ports.map((port) => (
          <label key={port} class="choice">
            <input type="checkbox" checked={shown.includes(port)} onChange={() => togglePort(port)} />
            {port}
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
          onClick={() => download(datedName("trace", "vcd"), new Blob([...bench.workbench.vcd()]))}
        />
      </div>
    </>
  );
}
