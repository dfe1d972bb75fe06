import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Memory } from "../../hardware/chip.ts";
import { isVariable, type ProgramSymbol } from "../../workbench/index.ts";
import { hex } from "../explain/Sheet.tsx";
import { readInstruments } from "./bench.ts";
import { Choice } from "./fields.tsx";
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

function Variable({ symbol, value }: { symbol: ProgramSymbol; value: number | undefined }): JSX.Element {
  const { owner, name, space, address } = symbol;
  return (
    <tr>
      <th scope="row">{owner ? `${owner}.${name}` : name}</th>
      <td>{`${SPACE_LETTERS[space]}:${hex(address, 2)}`}</td>
      <td>{value !== undefined && (space === "bit" ? value : `${hex(value, 2)} (${value})`)}</td>
    </tr>
  );
}

function Variables(): JSX.Element {
  const text = words.value.memory;
  const { symbols, chip } = readInstruments();
  const variables = symbols.all.filter(isVariable);
  return (
    <>
      <h2>{text.variables}</h2>
      <p>{variables.length > 0 ? text.firstByte : text.noMap}</p>
      {variables.length > 0 && (
        <table class="variables" aria-label={text.variables}>
          {variables.map((symbol, index) => (
            <Variable key={index} symbol={symbol} value={chip.read(symbol.space, symbol.address)} />
          ))}
        </table>
      )}
    </>
  );
}

export function MemoryPanel(): JSX.Element {
  const text = words.value.memory;
  const { memories, deepestStack } = readInstruments().chip;
  const memory = (memories[chosen.value] ?? memories[0]) as Memory;
  return (
    <>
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
        <p>{text.legend(deepestStack)}</p>
      </div>
      <Dump key={memory.name} memory={memory} />
      <Variables />
    </>
  );
}
