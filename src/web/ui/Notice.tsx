import type { ComponentChildren, JSX } from "preact";
import { t } from "../i18n/index.ts";
import { IconButton } from "./Icon.tsx";

interface Props {
  /** Whether it answers something that the player has just done, and so cannot wait for a pause. */
  readonly isAnswer?: boolean;
  readonly children: ComponentChildren;
  onDismiss(): void;
}

export function Notice({ isAnswer, children, onDismiss }: Props): JSX.Element {
  return (
    <div class="notice" data-answer={isAnswer}>
      <p>{children}</p>
      <IconButton icon="close" label={t.value.notices.dismiss} onClick={onDismiss} />
    </div>
  );
}
