import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { TouchPad } from "../input/TouchPad.tsx";
import { isExplaining } from "../ui/route.ts";
import { KeyCard } from "./KeyCard.tsx";
import { ReplayBar } from "./ReplayBar.tsx";
import type { GameRunner } from "./runner.ts";
import "./game-layout.css";

/** `wide` has a card of keys. The other two have touch buttons instead: below the display, or on both sides. */
export type Layout = "wide" | "portrait" | "landscape";

/** The room for the display, in CSS pixels. */
export interface Room {
  readonly layout: Layout;
  readonly width: number;
  readonly height: number;
}

interface Props {
  readonly runner: GameRunner;
  readonly children: (room: Room) => ComponentChildren;
  /** What to do next: on the card of keys, or over the display. */
  readonly prompt?: ComponentChildren;
  /** The "how it works" panel, if it is open. */
  readonly panel?: ComponentChildren;
  /** Something to lie beside the board in the wide layout. */
  readonly beside?: ComponentChildren;
  /** Replaces the usual touch buttons. */
  readonly pad?: ComponentChildren;
  /** Whether the view has keys of its own for a finger, so that a laptop's touch screen needs no buttons. */
  readonly hasKeys?: boolean;
}

const WIDE = { width: 1000, height: 480 };
const CARD_WIDTH = 240;
const PANEL_WIDTH = 390;
const BESIDE_WIDTH = 196;
const GAP = 12;
const PAD_WIDTH = 128;

const isTouchDevice = matchMedia("(pointer: coarse)").matches;
const wasTouched = signal(false);
addEventListener("pointerdown", ({ pointerType }) => {
  wasTouched.value ||= pointerType === "touch";
});

/** Touch buttons are 60 pixels high, and more where a phone has room to spare. */
function padRowHeight(layout: Layout, height: number): number {
  return layout === "portrait" ? Math.max(60, Math.min(84, Math.floor((height - 540) / 2))) : 68;
}

function roomOf(layout: Layout, width: number, height: number, { panel, beside, runner }: Props): Room {
  if (layout === "wide") {
    const taken = (panel ? PANEL_WIDTH : CARD_WIDTH) + (beside ? BESIDE_WIDTH + GAP : 0) + 3 * GAP;
    return { layout, width: width - taken, height: height - GAP };
  }
  const hasPad = runner.activity.value.kind !== "watch";
  if (layout === "portrait") {
    const below = panel ? 0.58 * height : hasPad ? 2 * padRowHeight(layout, height) + 13 : 0;
    return { layout, width: width - 8, height: height - below - 6 };
  }
  return { layout, width: width - (panel ? PANEL_WIDTH : hasPad ? 2 * PAD_WIDTH : 0) - 20, height: height - 6 };
}

/** Lays out a view's display with what surrounds it, so that all fits the window with no scrolling. */
export function GameLayout(props: Props): JSX.Element {
  const { runner, children, prompt, panel, beside, pad, hasKeys } = props;
  const element = useRef<HTMLDivElement>(null);
  const size = useSignal({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const box = element.current as HTMLElement;
    const measure = (): void => {
      size.value = { width: box.clientWidth, height: box.clientHeight };
    };
    const observer = new ResizeObserver(measure);
    observer.observe(box);
    measure();
    return () => observer.disconnect();
  }, []);

  const { width, height } = size.value;
  const wantsPad = isTouchDevice || (!hasKeys && wasTouched.value);
  const isWide = !wantsPad && width >= WIDE.width && innerHeight >= WIDE.height;
  const layout: Layout = isWide ? "wide" : width < innerHeight ? "portrait" : "landscape";
  const activity = runner.activity.value;

  // On a small screen the panel takes the buttons' place, so it and a game take turns.
  const sharesRoom = Boolean(panel) && !isWide;
  useEffect(() => {
    if (!sharesRoom) return undefined;
    runner.pause();
    return runner.isRunning.subscribe((isRunning) => {
      if (isRunning && runner.activity.peek().kind === "play") isExplaining.value = false;
    });
  }, [sharesRoom]);

  const sizes = `--pad-row:${padRowHeight(layout, height)}px;--pad:${PAD_WIDTH}px;--card:${CARD_WIDTH}px;--panel:${PANEL_WIDTH}px;--beside:${BESIDE_WIDTH}px`;
  return (
    <>
      <div class="layout" ref={element} data-layout={layout} data-panel={Boolean(panel)} style={sizes}>
        {panel}
        {isWide && !panel && (
          <KeyCard rules={runner.rules} isWatching={activity.kind === "watch"}>
            {prompt}
          </KeyCard>
        )}
        <div class="display">
          {width > 0 && children(roomOf(layout, width, height, props))}
          {!isWide && !panel && prompt}
        </div>
        {isWide && beside}
        {!isWide && !panel && activity.kind !== "watch" && (pad || <TouchPad rules={runner.rules} controls={runner} />)}
      </div>
      {activity.kind === "watch" && <ReplayBar runner={runner} viewer={activity.session} />}
    </>
  );
}
