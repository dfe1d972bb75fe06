import type { ComponentChildren, JSX } from "preact";
import type { Rules } from "../../engine/index.ts";
import type { Control } from "../../session/scene.ts";
import { t } from "../i18n/index.ts";
import { labelsFor } from "../input/keyboard.ts";
import { hasHalfTurn } from "../input/TouchPad.tsx";

interface Props {
  readonly rules: Rules;
  /** While a replay is on, the same keys work that. */
  readonly isWatching: boolean;
  readonly children: ComponentChildren;
}

/** The keyboard's keys for these rules, as they are now bound. */
export function KeyCard({ rules, isWatching, children }: Props): JSX.Element {
  const { controls, move, keys, replay } = t.value;
  const row = (name: string, ...bound: Control[]): JSX.Element => (
    <div>
      <dt>{name}</dt>
      <dd>
        {labelsFor(...bound).map((label) => (
          <kbd key={label}>{label}</kbd>
        ))}
      </dd>
    </div>
  );
  const otherTurn = rules.turnKey === "cw" ? "ccw" : "cw";
  return (
    <section class="card" aria-label={keys}>
      {children}
      <dl>
        {isWatching ? (
          <>
            {row(replay.back, "left")}
            {row(replay.forward, "right")}
          </>
        ) : (
          <>
            {row(move, "left", "right")}
            {row(controls[rules.turnKey], "turn", rules.turnKey)}
            {row(controls[otherTurn], otherTurn)}
            {hasHalfTurn(rules) && row(controls.half, "half")}
            {row(controls.down, "down")}
            {row(controls.drop, "drop")}
            {rules.hold && row(controls.hold, "hold")}
          </>
        )}
        {row(controls.pause, "pause")}
        {row(controls.restart, "restart")}
      </dl>
    </section>
  );
}

interface KeyButtonProps {
  readonly label: string;
  /** The control whose key does the same, to show beside the label. */
  readonly control?: Control;
  readonly isPrimary?: boolean;
  onClick(): void;
}

/** A button that names the key which does the same. */
export function KeyButton({ label, control, isPrimary, onClick }: KeyButtonProps): JSX.Element {
  const key = control && labelsFor(control)[0];
  return (
    <button type="button" class={isPrimary ? "button primary" : "button"} onClick={onClick}>
      {label}
      {key && <kbd>{key}</kbd>}
    </button>
  );
}
