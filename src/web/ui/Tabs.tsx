import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import "./tabs.css";

interface Props {
  readonly label: string;
  readonly names: readonly string[];
  /** The index of the chosen name. */
  readonly chosen: Signal<number>;
}

/** Radio buttons that look like tabs, so that the arrow keys work them. */
export function Tabs({ label, names, chosen }: Props): JSX.Element {
  return (
    <fieldset class="tabs" aria-label={label}>
      {names.map((name, index) => (
        <label key={index}>
          <input
            type="radio"
            name="tab"
            checked={index === chosen.value}
            onChange={() => {
              chosen.value = index;
            }}
          />
          {name}
        </label>
      ))}
    </fieldset>
  );
}
