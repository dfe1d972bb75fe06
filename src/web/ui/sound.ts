import { effect } from "@preact/signals";
import { settings } from "../storage/settings.ts";

interface Output {
  readonly context: AudioContext;
  readonly master: GainNode;
}

let output: Output | undefined;

/** A browser keeps silent any audio set up before a gesture, so call this on each one. */
export function unlockSound(): void {
  if (navigator.userActivation?.hasBeenActive === false) return;
  output ??= createOutput();
  if (output.context.state !== "running") void output.context.resume();
}

export function listenForGesture(): void {
  // Not on a key's way down, where opening the device would delay the move.
  for (const type of ["keyup", "pointerup", "touchend"]) addEventListener(type, unlockSound, { capture: true });
}

function createOutput(): Output {
  const context = new AudioContext();
  const master = new GainNode(context);
  master.connect(context.destination);
  effect(() => {
    const { muted, volume } = settings.value;
    // Squared, because the ear hears ratios.
    master.gain.value = muted ? 0 : (volume / 100) ** 2;
  });
  return { context, master };
}

export interface Tone {
  readonly hertz: number;
  /** The pitch that it slides to. */
  readonly toHertz?: number;
  readonly seconds: number;
  readonly delaySeconds?: number;
  readonly gain?: number;
}

interface Voice {
  readonly pitch: AudioParam;
  readonly level: AudioParam;
}

/** An oscillator that never stops, and is silent until its level is raised. */
function createVoice({ context, master }: Output, type: OscillatorType): Voice {
  const oscillator = new OscillatorNode(context, { type });
  const envelope = new GainNode(context, { gain: 0 });
  oscillator.connect(envelope).connect(master);
  oscillator.start();
  return { pitch: oscillator.frequency, level: envelope.gain };
}

/** When each voice falls silent. They are reused, because new nodes took a fifth of a hard drop's frame. */
const silentAt = new Map<Voice, number>();

/** A voice is caught anywhere in its wave, and would click if it came in at once. */
const ATTACK_SECONDS = 0.003;

export function playTone({ hertz, toHertz, seconds, delaySeconds = 0, gain = 0.4 }: Tone): void {
  const { muted, volume } = settings.peek();
  if (output?.context.state !== "running" || muted || volume === 0) return;
  const start = output.context.currentTime + delaySeconds;
  const end = start + seconds;
  const voice = [...silentAt].find(([, time]) => time < start)?.[0] ?? createVoice(output, "triangle");
  silentAt.set(voice, end);
  voice.pitch.setValueAtTime(hertz, start);
  if (toHertz) voice.pitch.exponentialRampToValueAtTime(toHertz, end);
  voice.level
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(gain, start + ATTACK_SECONDS)
    .exponentialRampToValueAtTime(0.001, end)
    .setValueAtTime(0, end);
}

/** A buzzer is asked every tick whether it sounds. If the ticks stop, as in a hidden tab, it stops after this. */
const BUZZ_SECONDS = 0.1;
const BUZZER_HERTZ = 2300;

let buzzer: Voice | undefined;
let wasBuzzing = false;

/** Call on every tick with the state of a board's buzzer. */
export function buzz(isSounding: boolean, hertz = BUZZER_HERTZ): void {
  if (!output || !(isSounding || wasBuzzing)) return;
  buzzer ??= createVoice(output, "square");
  const now = output.context.currentTime;
  if (isSounding) buzzer.pitch.value = hertz;
  buzzer.level
    .cancelScheduledValues(now)
    .setValueAtTime(isSounding ? 0.12 : 0, now)
    .setValueAtTime(0, now + BUZZ_SECONDS);
  wasBuzzing = isSounding;
}
