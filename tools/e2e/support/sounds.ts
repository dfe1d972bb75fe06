import type { Page } from "@playwright/test";

interface Heard {
  contexts: AudioContext[];
  /** The node that feeds the speakers. */
  master?: GainNode;
  /** The last 0.7 s or so of what it fed them. */
  recent?: AnalyserNode;
  oscillators: number;
  /** Counted by their attacks. */
  tones: number;
  /** The gain after the square wave, which is the buzzer, as last set for the present moment. */
  buzzerGain: number;
}

declare global {
  var heard: Heard;
}

/** Watches what the page does with Web Audio, which goes on working. Call before it loads. */
export async function listen(page: Page): Promise<void> {
  await page.addInitScript(() => {
    globalThis.heard = { contexts: [], oscillators: 0, tones: 0, buzzerGain: 0 };
    globalThis.AudioContext = new Proxy(AudioContext, {
      construct(Real) {
        const context = new Real();
        heard.contexts.push(context);
        return context;
      },
    });
    const { connect } = AudioNode.prototype;
    AudioNode.prototype.connect = function (this: AudioNode, target: GainNode) {
      if (target instanceof AudioDestinationNode) {
        heard.master = this as GainNode;
        heard.recent = this.connect(new AnalyserNode(this.context, { fftSize: 32768 })) as AnalyserNode;
      }
      if (this instanceof OscillatorNode) heard.oscillators++;
      if (this instanceof OscillatorNode && this.type === "square") watchBuzzer(target.gain, this.context);
      return Reflect.apply(connect, this, [target]);
    } as never;
    const { linearRampToValueAtTime } = AudioParam.prototype;
    AudioParam.prototype.linearRampToValueAtTime = function (value, time) {
      heard.tones++;
      return linearRampToValueAtTime.call(this, value, time);
    };

    function watchBuzzer(gain: AudioParam, context: BaseAudioContext): void {
      gain.setValueAtTime = (value, time) => {
        // The page also books a silence for a tenth of a second on, in case its ticks stop.
        if (time <= context.currentTime) heard.buzzerGain = value;
        return AudioParam.prototype.setValueAtTime.call(gain, value, time);
      };
    }
  });
}

/** The largest sample that the speakers were lately given. */
export function loudness(page: Page): Promise<number> {
  return page.evaluate(() => {
    const samples = new Float32Array(heard.recent?.fftSize ?? 0);
    heard.recent?.getFloatTimeDomainData(samples);
    return Math.max(...samples.map(Math.abs));
  });
}
