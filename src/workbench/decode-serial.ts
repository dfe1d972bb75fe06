// Reads the bytes on the serial port's pins. The levels alone do not say where a frame begins in an unbroken stream,
// or what is a key on the same pin, so the times and rates come from the port.
import type { ChipSpec, Uart } from "../hardware/chip.ts";
import { type Capture, isHighAt, type Waveform } from "./capture.ts";
import { type Field, type Traffic, type Transfer, transferOf } from "./traffic.ts";

const DIRECTIONS = ["received", "sent"] as const;
type Direction = (typeof DIRECTIONS)[number];

export const SERIAL_PINS: Readonly<Partial<Record<ChipSpec["family"], Record<Direction, string>>>> = {
  mcs51: { received: "P3.0", sent: "P3.1" },
};

/** With the start bit and the stop bit. */
const [SHORT_FRAME_BITS, LONG_FRAME_BITS] = [10, 11];
/** A transfer ends at a longer pause than this, at the end of a line, or where it would be too long to read. */
const PAUSE_BITS = 20;
const LINE_FEED = 0x0a;
const TRANSFER_BYTES = 24;

interface Frame {
  /** When its stop bit begins. */
  readonly stopMicros: number;
  readonly bitMicros: number;
  /** Unknown for a frame that was sent. */
  readonly bits?: number;
}

/** Stands between a serial port and its terminal, and notes when each frame passes. */
export class SerialTap implements Uart {
  onByte: Uart["onByte"] = () => {};
  readonly frames: Readonly<Record<Direction, Frame[]>> = { received: [], sent: [] };
  readonly #uart: Uart;
  readonly #clock: { readonly micros: number };
  readonly #capacity: number;

  /** It keeps at least the last `capacity` frames each way. */
  constructor(uart: Uart, clock: { readonly micros: number }, capacity: number) {
    this.#uart = uart;
    this.#clock = clock;
    this.#capacity = capacity;
    uart.onByte = (byte, baud) => {
      this.#note("sent", { stopMicros: clock.micros, bitMicros: 1e6 / baud });
      this.onByte(byte, baud);
    };
  }

  expectedFrame(): ReturnType<Uart["expectedFrame"]> {
    return this.#uart.expectedFrame();
  }

  driveReceivePin(high: boolean): void {
    const { micros } = this.#clock;
    const isStart = !high && micros > (this.frames.received.at(-1)?.stopMicros ?? -1);
    const frame = isStart && this.expectedFrame();
    if (frame) this.#note("received", { ...frame, stopMicros: micros + (frame.bits - 1) * frame.bitMicros });
    this.#uart.driveReceivePin(high);
  }

  #note(direction: Direction, frame: Frame): void {
    const frames = this.frames[direction];
    if (frames.push(frame) > 2 * this.#capacity) frames.splice(0, this.#capacity);
  }
}

/** What the pin carried, which is not what was meant if something else held it low. */
function characterOf(frame: Frame, waveform: Waveform, capture: Capture): Field | undefined {
  const { stopMicros, bitMicros } = frame;
  const isHighIn = (bitsBeforeStop: number): boolean =>
    isHighAt(waveform, stopMicros + (0.5 - bitsBeforeStop) * bitMicros);
  // Where a long frame has its start bit, a short one has the idle line or the stop bit before it.
  const bits = frame.bits ?? (isHighIn(LONG_FRAME_BITS - 1) ? SHORT_FRAME_BITS : LONG_FRAME_BITS);
  const fromMicros = stopMicros - (bits - 1) * bitMicros;
  if (fromMicros + bitMicros / 2 < capture.fromMicros || stopMicros > capture.toMicros) return undefined;
  let value = 0;
  for (let bit = 0; bit < 8; bit++) value |= Number(isHighIn(bits - 2 - bit)) << bit;
  const isStopBitOver = stopMicros + bitMicros / 2 <= capture.toMicros;
  const fault = isStopBitOver && !isHighIn(0) ? "framing" : undefined;
  return { kind: "character", value, fault, fromMicros, toMicros: stopMicros + bitMicros };
}

function transfersOf(frames: readonly Frame[], waveform: Waveform, capture: Capture): Transfer[] {
  const runs: { bitMicros: number; fields: Field[] }[] = [];
  for (const frame of frames) {
    const field = frame.stopMicros > capture.fromMicros && characterOf(frame, waveform, capture);
    if (!field) continue;
    const { bitMicros } = frame;
    const run = runs.at(-1);
    const last = run?.fields.at(-1);
    const follows = last && last.value !== LINE_FEED && field.fromMicros - last.toMicros <= PAUSE_BITS * bitMicros;
    if (follows && run?.bitMicros === bitMicros && run.fields.length < TRANSFER_BYTES) run.fields.push(field);
    else runs.push({ bitMicros, fields: [field] });
  }
  return runs.map(({ bitMicros, fields }) => ({ ...transferOf(fields), baud: 1e6 / bitMicros }));
}

export function decodeSerial(capture: Capture, { frames }: SerialTap, { family }: ChipSpec): Traffic[] {
  return DIRECTIONS.flatMap((protocol) => {
    const waveform = capture.waveforms.find(({ pin }) => pin === SERIAL_PINS[family]?.[protocol]);
    const transfers = waveform ? transfersOf(frames[protocol], waveform, capture) : [];
    return waveform && transfers.length > 0 ? { protocol, pin: waveform.pin, transfers } : [];
  });
}
