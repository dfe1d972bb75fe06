import type { ComponentChildren, JSX } from "preact";
import { t } from "../i18n/index.ts";
import { KeyButton } from "./KeyCard.tsx";
import type { GameRunner } from "./runner.ts";

interface Props {
  readonly runner: GameRunner;
  /** More choices, for while no game runs. */
  readonly children?: ComponentChildren;
}

/** Tells a board's player where they are and what to do next, since the board's own display may have no words. */
export function Prompt({ runner, children }: Props): JSX.Element {
  const text = t.value;
  const { kind } = runner.activity.value;
  const screen = runner.screen.value;
  const last = runner.player.last.value;
  const start = (): void => runner.tap("restart");

  if (kind === "watch") return <Words heading={text.replay.label} isAside />;
  if (kind === "demo") {
    return (
      <Words heading={text.prompt.demo} isBadge>
        <KeyButton label={text.prompt.play} isPrimary onClick={() => runner.tap("start")} />
      </Words>
    );
  }
  switch (screen) {
    case "title":
      return (
        <Words heading={matchMedia("(pointer: coarse)").matches ? text.prompt.titleTouch : text.prompt.title}>
          <KeyButton label={text.prompt.play} isPrimary onClick={start} />
          {children}
        </Words>
      );
    case "paused":
      return (
        <Words heading={text.prompt.paused} note={runner.player.isPractice ? text.prompt.practice : undefined}>
          <KeyButton label={text.resume} control="pause" isPrimary onClick={() => runner.tap("pause")} />
          {children}
        </Words>
      );
    case "over":
      return (
        <Words heading={`${text.prompt.over}: ${runner.scene.game.score}`}>
          <KeyButton label={text.prompt.again} isPrimary onClick={start} />
          {last && <KeyButton label={text.replay.watch} onClick={() => runner.watch(last.replay)} />}
          {children}
        </Words>
      );
    default:
      return <Words heading={text.keys} note={text.prompt.boardKeys} isAside />;
  }
}

interface WordsProps {
  readonly heading: string;
  readonly note?: string;
  /** Left out where it would have to lie over the display. */
  readonly isAside?: boolean;
  /** Over the display, only its heading shows, small and out of the way. */
  readonly isBadge?: boolean;
  readonly children?: ComponentChildren;
}

function Words({ heading, note, isAside, isBadge, children }: WordsProps): JSX.Element {
  return (
    <div class="prompt" data-aside={isAside} data-badge={isBadge}>
      <h2 aria-live="polite">{heading}</h2>
      {note && <p>{note}</p>}
      {children}
    </div>
  );
}
