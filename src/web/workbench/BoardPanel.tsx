import type { JSX } from "preact";
import { megahertz } from "../../catalog/boards.ts";
import { BUZZER_PINS } from "../../hardware/boards/prechin-a2.ts";
import { BOARDS, CRYSTALS_HERTZ } from "../../workbench/index.ts";
import { bench } from "./bench.ts";
import { Choice } from "./fields.tsx";
import { words } from "./words/index.ts";

export function BoardPanel(): JSX.Element {
  const text = words.value.setUp;
  const { board, crystalHertz, bounces, buzzerPin } = bench.options.value;
  return (
    <>
      <div class="row">
        <Choice
          label={text.crystal}
          values={CRYSTALS_HERTZ}
          value={crystalHertz}
          nameOf={(hertz) => `${megahertz(hertz)} MHz`}
          onChoose={(hertz) => bench.configure({ crystalHertz: hertz })}
        />
        {board === "prechin-a2" && (
          <Choice
            label={text.buzzer}
            values={BUZZER_PINS}
            value={buzzerPin}
            nameOf={(pin) => text.buzzerPins[pin]}
            onChoose={(pin) => bench.configure({ buzzerPin: pin })}
          />
        )}
      </div>
      <label class="choice">
        <input type="checkbox" checked={bounces} onChange={() => bench.configure({ bounces: !bounces })} />
        {text.bounce}
      </label>
      <h2>{text.wiring}</h2>
      <table class="wiring" aria-label={text.wiring}>
        {text.wires[board].map(([part, pins]) => (
          <tr key={part}>
            <th scope="row">{part}</th>
            <td>{pins}</td>
          </tr>
        ))}
      </table>
      <h2>{text.notModelled}</h2>
      <p>{text.missingParts(BOARDS[board].notModelled)}</p>
      <p>{text.missingFromChip}</p>
    </>
  );
}
