import type { JSX } from "preact";
import { REMOTE_KEYS, type RemoteKey } from "../../hardware/parts/remote.ts";
import { BOARD_WORDS } from "../i18n/board-words.ts";
import { inLanguage, t } from "../i18n/index.ts";
import { HoldButton } from "../input/HoldButton.tsx";
import { Icon, type IconName } from "../ui/Icon.tsx";
import type { LcdDisplay } from "./display.ts";

interface Props {
  readonly display: LcdDisplay;
}

/** The keys that the game uses, with what is printed on them. */
const USED = {
  POWER: { icon: "power", control: "restart" },
  UP: { icon: "up", control: "turn" },
  LEFT: { icon: "left", control: "left" },
  PLAY: { icon: "play", control: "pause" },
  RIGHT: { icon: "right", control: "right" },
  DOWN: { icon: "down", control: "down" },
  0: { icon: undefined, control: "drop" },
} as const satisfies Partial<Record<RemoteKey, { icon: IconName | undefined; control: string }>>;

function RemoteButton({ display, name, class: kind }: Props & { name: RemoteKey; class: string }): JSX.Element {
  const { remote } = display.board;
  const use = name in USED ? USED[name as keyof typeof USED] : undefined;
  return (
    <HoldButton
      class={`${kind} remote-${use?.control ?? "unused"}`}
      label={inLanguage(BOARD_WORDS).remoteKey(name)}
      onChange={(isDown) => (isDown ? remote.press(name) : remote.release(name))}
    >
      <b data-long={name.length > 1}>{use?.icon ? <Icon name={use.icon} /> : name}</b>
      {use && <span>{t.value.controls[use.control]}</span>}
    </HoldButton>
  );
}

function Emitter({ display }: Props): JSX.Element {
  return <i class="emitter" data-on={display.isSending.value} />;
}

/** The whole remote, lying beside the board. */
export function Remote({ display }: Props): JSX.Element {
  return (
    <section class="remote" aria-label={inLanguage(BOARD_WORDS).remote}>
      <Emitter display={display} />
      {REMOTE_KEYS.map(([name]) => (
        <RemoteButton key={name} display={display} name={name} class={`remote-key key-${name.toLowerCase()}`} />
      ))}
    </section>
  );
}

/** For a small screen: the keys that play, where the touch buttons were. POWER would be one slip from any of them. */
export function RemotePad({ display }: Props): JSX.Element {
  const key = (name: RemoteKey, place = ""): JSX.Element => (
    <RemoteButton display={display} name={name} class={`pad-button ${place}`} />
  );
  return (
    <>
      <div class="pad pad-moves">
        {key("LEFT", "pad-left")}
        {key("RIGHT", "pad-right")}
        {key("DOWN", "pad-down")}
      </div>
      <div class="pad pad-turns">
        {key("PLAY")}
        {key("UP")}
        {key("0", "pad-drop")}
      </div>
    </>
  );
}
