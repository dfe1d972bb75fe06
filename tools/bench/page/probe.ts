/** What the benchmark puts in a page before the page's own code. The page knows nothing of it. */
export interface Probe {
  /** Calls that drew on a canvas. */
  draws: number;
  /** For each real press: the frames until a canvas was drawn on. */
  readonly latencies: number[];
  /** Runs one frame at once, this long after the last. From then on real frames run nothing. */
  runFrame(gapMs: number): void;
  /** Sends keys before each real frame: `[code, isDown]` for each change. Resolves when they run out. */
  play(frames: readonly (readonly [code: string, isDown: boolean])[][]): Promise<void>;
  sendKey(code: string, isDown: boolean): void;
}

declare global {
  var probe: Probe;
}

/** Runs in the page. Each real frame is told that exactly a tick has passed, so a recorded game stays in step. */
export function installProbe(seed: number | undefined): void {
  const KEY_CODES: Record<string, number> = { ArrowLeft: 37, ArrowRight: 39, ArrowDown: 40, Space: 32 };
  const realFrame = requestAnimationFrame.bind(window);
  const callbacks = new Map<number, FrameRequestCallback>();
  let [lastId, nowMs, isManual] = [0, 0, false];
  let framesSincePress: number | undefined;
  let beforeFrame: (() => void) | undefined;

  const runCallbacks = (gapMs: number): void => {
    nowMs += gapMs;
    const due = [...callbacks.values()];
    callbacks.clear();
    for (const callback of due) callback(nowMs);
  };
  const onRealFrame = (): void => {
    if (isManual) return;
    realFrame(onRealFrame);
    beforeFrame?.();
    const { draws } = probe;
    runCallbacks(1000 / 60);
    if (framesSincePress === undefined) return;
    framesSincePress++;
    if (probe.draws === draws) return;
    probe.latencies.push(framesSincePress);
    framesSincePress = undefined;
  };
  realFrame(onRealFrame);
  window.requestAnimationFrame = (callback) => {
    callbacks.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => callbacks.delete(id);

  for (const type of ["keydown", "pointerdown"]) {
    addEventListener(type, ({ isTrusted }) => {
      if (isTrusted) framesSincePress = 0;
    });
  }
  for (const name of ["drawImage", "putImageData", "fillRect", "clearRect"] as const) {
    const draw = CanvasRenderingContext2D.prototype[name] as (...args: unknown[]) => void;
    CanvasRenderingContext2D.prototype[name] = function (...args: unknown[]) {
      probe.draws++;
      draw.apply(this, args);
    };
  }
  if (seed !== undefined) crypto.getRandomValues = (array) => (array as unknown as Uint32Array).fill(seed) as never;

  globalThis.probe = {
    draws: 0,
    latencies: [],
    runFrame: (gapMs) => {
      isManual = true;
      runCallbacks(gapMs);
    },
    sendKey: (code, isDown) => {
      const init = { code, keyCode: KEY_CODES[code] ?? code.charCodeAt(3), bubbles: true, cancelable: true };
      document.body.dispatchEvent(new KeyboardEvent(isDown ? "keydown" : "keyup", init));
    },
    play: (frames) =>
      new Promise((resolve) => {
        let index = 0;
        beforeFrame = () => {
          console.timeStamp("frame");
          for (const [code, isDown] of frames[index++] ?? []) probe.sendKey(code, isDown);
          if (index < frames.length) return;
          beforeFrame = undefined;
          resolve();
        };
      }),
  };
}
