// Finds I²C buses among any pins, by trying each pair. Not decoded: 10-bit addresses and the general call.
import { type Capture, isHighAfter, isHighAt, type Waveform } from "./capture.ts";
import { type Field, type Traffic, type Transfer, transferOf } from "./traffic.ts";

/** Eight bits and the acknowledgement. */
const BYTE_PULSES = 9;
/** The rest are reserved. A latch or chip select that frames some clock pulses reads as address 0. */
const [FIRST_ADDRESS, LAST_ADDRESS] = [0x08, 0x77];
/** An LED or a key on the bus's pins makes starts and stops with fewer pulses between them, which prove nothing. */
const TELLING_PULSES = 3;
/** Other traffic looks right now and then, by chance. */
const SOUND_PER_BROKEN = 2;
/** A pair this far behind is given up, so that a busy port's 56 pairs cost little. */
const HOPELESS_BROKEN = 100;

/** From a start to the next start or stop. */
interface Message {
  readonly startMicros: number;
  /** The places among the clock's edges of its first rise, and of the first edge after the message. */
  readonly firstRise: number;
  readonly endEdge: number;
  readonly end: "stop" | "start" | "still open";
  readonly endMicros: number;
  /** The data changed just as the clock rose, as two pins of a parallel bus do. */
  readonly lacksSetUp: boolean;
}

function pulsesOf({ firstRise, endEdge }: Message): number {
  return Math.ceil((endEdge - firstRise) / 2);
}

function* messagesOf(scl: Waveform, sda: Waveform): Generator<Message> {
  let [startMicros, firstRise, lacksSetUp] = [Number.NaN, -1, false];
  let passed = 0;
  const isTelling = (endEdge: number): boolean => firstRise >= 0 && endEdge - firstRise >= 2 * TELLING_PULSES - 1;
  for (let edge = 0; edge < sda.edges.length; edge++) {
    const micros = sda.edges[edge] as number;
    // A device answers at the very instant when the clock falls, so the clock's edge counts as the earlier.
    while (passed < scl.edges.length && (scl.edges[passed] as number) <= micros) passed++;
    if (!isHighAfter(scl, passed)) continue;
    if (scl.edges[passed - 1] === micros) {
      lacksSetUp = true;
      continue;
    }
    const end = isHighAfter(sda, edge + 1) ? "stop" : "start";
    if (isTelling(passed)) yield { startMicros, firstRise, endEdge: passed, end, endMicros: micros, lacksSetUp };
    [startMicros, firstRise, lacksSetUp] = [micros, end === "start" ? passed + 1 : -1, false];
  }
  const endEdge = scl.edges.length;
  if (isTelling(endEdge)) {
    yield { startMicros, firstRise, endEdge, end: "still open", endMicros: scl.edges.at(-1) as number, lacksSetUp };
  }
}

/** The address and the whole bytes after it. None, if it has no proper address. */
function bytesOf(message: Message, scl: Waveform, sda: Waveform): Field[] {
  const count = message.lacksSetUp ? 0 : Math.floor(pulsesOf(message) / BYTE_PULSES);
  const fields: Field[] = [];
  for (let index = 0; index < count; index++) {
    const rise = message.firstRise + 2 * BYTE_PULSES * index;
    let bits = 0;
    for (let pulse = 0; pulse < BYTE_PULSES; pulse++) {
      bits = (bits << 1) | Number(isHighAt(sda, scl.edges[rise + 2 * pulse] as number));
    }
    const fromMicros = scl.edges[rise - 1] as number;
    const toMicros = Math.min(scl.edges[rise + 2 * BYTE_PULSES - 1] ?? message.endMicros, message.endMicros);
    const endsRead = fields[0]?.kind === "read" && index === count - 1;
    const fault = bits & 1 && !endsRead ? "nack" : undefined;
    if (index > 0) fields.push({ kind: "byte", value: bits >> 1, fault, fromMicros, toMicros });
    else if (bits >> 2 < FIRST_ADDRESS || bits >> 2 > LAST_ADDRESS) break;
    else fields.push({ kind: bits & 2 ? "read" : "write", value: bits >> 2, fault, fromMicros, toMicros });
  }
  return fields;
}

/** A start or a stop takes one more pulse. Many lessons' code leaves out the one that ends a read. */
function hasWholeBytes(message: Message): boolean {
  return pulsesOf(message) % BYTE_PULSES <= 1;
}

/** A device that is there answers every byte, and one that is missing answers none. */
function isAnsweredAlike(bytes: readonly Field[]): boolean {
  return bytes[0]?.kind === "read" || bytes.slice(0, -1).every(({ fault }) => fault === bytes[0]?.fault);
}

function framed({ startMicros, end, endMicros }: Message, bytes: readonly Field[]): Transfer {
  const { fromMicros, toMicros } = transferOf(bytes);
  return transferOf([
    { kind: "start", fromMicros: startMicros, toMicros: fromMicros },
    ...bytes,
    ...(end === "stop" ? [{ kind: "stop", fromMicros: toMicros, toMicros: endMicros } as const] : []),
  ]);
}

/** None, unless the pair behaves as a bus. */
function transfersOn(scl: Waveform, sda: Waveform): Transfer[] {
  const transfers: Transfer[] = [];
  let [sound, broken] = [0, 0];
  for (const message of messagesOf(scl, sda)) {
    const bytes = bytesOf(message, scl, sda);
    if (bytes.length > 0) transfers.push(framed(message, bytes));
    // Setting up a shift register's pins can look like a start, and then all its traffic is one open message.
    if (message.end === "still open") break;
    if (bytes.length === 0 || !hasWholeBytes(message)) broken++;
    else if (isAnsweredAlike(bytes)) sound++;
    if (broken > sound + HOPELESS_BROKEN) break;
  }
  // So few pulses as one address has could be chance, unless the clock does little else.
  const isSlight = sound === 1 && transfers.every(({ fields }) => fields.every(({ kind }) => kind !== "byte"));
  if (isSlight && scl.edges.length > 4 * BYTE_PULSES) return [];
  return sound > SOUND_PER_BROKEN * broken ? transfers : [];
}

export function decodeI2c({ waveforms }: Capture): Traffic[] {
  const clocks = waveforms.filter(({ edges }) => edges.length >= 2 * BYTE_PULSES);
  return clocks.flatMap((scl) =>
    waveforms.flatMap((sda) => {
      const transfers = sda === scl ? [] : transfersOn(scl, sda);
      return transfers.length > 0 ? { protocol: "i2c", pin: sda.pin, clockPin: scl.pin, transfers } : [];
    }),
  );
}
