import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Memory } from "../../hardware/chip.ts";
import {
  CHOSEN_TYPES,
  formatValue,
  readValue,
  type TypeName,
  type Variable,
  variablesOf,
} from "../../workbench/index.ts";
import { hex } from "../explain/Sheet.tsx";
import { bench, readInstruments } from "./bench.ts";
import { Action, Choice } from "./fields.tsx";
import { chosenTypes } from "./view-state.ts";
import { words } from "./words/index.ts";

const ROW_BYTES = 16;
const SPACE_LETTERS = { data: "D", bit: "B", xdata: "X", sfr: "D", code: "C" };

/** The place of the memory on show among the chip's. */
const chosen = signal(0);

/** Bytes that changed since the last reading are marked, and so is the top of the stack. */
function Dump({ memory }: { memory: Memory }): JSX.Element {
  const { chip } = readInstruments();
  const bytes = [...memory.bytes];
  const last = useRef(bytes);
  const before = last.current;
  last.current = bytes;
  const stackTop = memory.holdsStack ? chip.registers().stackPointer - memory.start : -1;
  const columns = Array.from({ length: ROW_BYTES }, (_, column) => column);
  const rows = Array.from({ length: bytes.length / ROW_BYTES }, (_, row) => row * ROW_BYTES);
  const classOf = (at: number): string | undefined => {
    if (at === stackTop) return "stack-top";
    if (bytes[at] !== before[at]) return "changed";
    return bytes[at] === 0 ? "zero" : undefined;
  };
  return (
    <table class="dump" aria-label={memory.name}>
      <tr>
        <td />
        {columns.map((column) => (
          <th key={column} scope="col">
            {hex(column, 1)}
          </th>
        ))}
      </tr>
      {rows.map((row) => (
        <tr key={row}>
          <th scope="row">{hex(memory.start + row, 2)}</th>
          {columns.map((column) => (
            <td key={column} class={classOf(row + column)}>
              {hex(bytes[row + column] as number, 2)}
            </td>
          ))}
        </tr>
      ))}
    </table>
  );
}

function VariableRow({ variable }: { variable: Variable }): JSX.Element {
  const { chip, symbols } = readInstruments();
  const { label, space, address } = variable;
  const typeName = chosenTypes.value.get(label) ?? "uint8";
  const type = variable.type ?? CHOSEN_TYPES[typeName];
  return (
    <tr>
      <th scope="row">{label}</th>
      <td>{`${SPACE_LETTERS[space]}:${hex(address, 2)}`}</td>
      <td>
        {!variable.type && space !== "bit" && (
          <Choice
            label={words.value.memory.typeOf(label)}
            hidesLabel
            values={Object.keys(CHOSEN_TYPES) as TypeName[]}
            value={typeName}
            nameOf={(name) => name}
            onChoose={(name) => {
              chosenTypes.value = new Map(chosenTypes.value).set(label, name);
            }}
          />
        )}
      </td>
      <td>{formatValue(readValue(chip, symbols, variable, type), type)}</td>
    </tr>
  );
}

function VariableTable({ label, variables }: { label: string; variables: readonly Variable[] }): JSX.Element {
  return (
    <table class="variables" aria-label={label}>
      {variables.map((variable, index) => (
        <VariableRow key={index} variable={variable} />
      ))}
    </table>
  );
}

function Variables(): JSX.Element {
  const text = words.value.memory;
  const { symbols } = readInstruments();
  const variables = variablesOf(symbols);
  const [own, shared] = [
    variables.filter(({ isOverlaid }) => !isOverlaid),
    variables.filter(({ isOverlaid }) => isOverlaid),
  ];
  return (
    <>
      <h2>{text.variables}</h2>
      {variables.length === 0 && <p>{symbols.all.length > 0 ? text.noVariables : text.noMap}</p>}
      {variables.some(({ type }) => !type) && <p>{symbols.layout.isBigEndian ? text.noTypes : text.noCdb}</p>}
      {own.length > 0 && <VariableTable label={text.variables} variables={own} />}
      {shared.length > 0 && (
        <details>
          <summary>{text.locals}</summary>
          <VariableTable label={text.locals} variables={shared} />
        </details>
      )}
    </>
  );
}

export function MemoryPanel(): JSX.Element {
  const text = words.value.memory;
  const { chip, parts, storages } = readInstruments();
  const outside = parts.all.flatMap(({ name, part }) =>
    part.memory ? { name: name.toUpperCase(), start: 0, bytes: part.memory } : [],
  );
  const memories: Memory[] = [...chip.memories, ...outside];
  const memory = (memories[chosen.value] ?? memories[0]) as Memory;
  const storage = [...storages.values()].find(({ buffer }) => buffer === memory.bytes.buffer);
  return (
    <>
      <Variables />
      <div class="row">
        <Choice
          label={words.value.tabs.memory}
          hidesLabel
          values={memories}
          value={memory}
          nameOf={({ name }) => name}
          onChoose={(next) => {
            chosen.value = memories.indexOf(next);
          }}
        />
        {storage && <Action label={text.erase} onClick={() => bench.change(() => memory.bytes.fill(0xff))} />}
        <p>{text.legend(chip.deepestStack)}</p>
      </div>
      <Dump key={memory.name} memory={memory} />
    </>
  );
}
