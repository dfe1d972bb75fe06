import type { CSSProperties, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  readonly label: string;
  /** In the canvas's own pixels. */
  readonly width: number;
  readonly height: number;
  readonly class?: string;
  readonly style?: CSSProperties;
  /** A canvas is blank when it appears and after every change of size, so its painter is told of both. */
  readonly painter: { attach(canvas: HTMLCanvasElement): void };
  onClick?(): void;
}

export function Canvas({ label, width, height, painter, ...rest }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [pixelsWide, pixelsHigh] = [Math.max(1, Math.round(width)), Math.max(1, Math.round(height))];
  useLayoutEffect(() => painter.attach(canvas.current as HTMLCanvasElement), [painter, pixelsWide, pixelsHigh]);
  return <canvas ref={canvas} role="img" aria-label={label} width={pixelsWide} height={pixelsHigh} {...rest} />;
}

/** A picture drawn once, to be copied many times. */
export function sprite(
  width: number,
  height: number,
  draw: (context: CanvasRenderingContext2D) => void,
): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: Math.ceil(width),
    height: Math.ceil(height),
  });
  draw(canvas.getContext("2d") as CanvasRenderingContext2D);
  return canvas;
}
