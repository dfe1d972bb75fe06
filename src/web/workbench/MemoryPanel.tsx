import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { SFR } from "../../hardware/mcs51/sfr.ts";
import { isVariable, type ProgramSymbol, valueAt, type Workbench } from "../../workbench/index.ts";
import { hex } from "../explain/Sheet.tsx";
import { readInstruments } from "./bench.ts";
import { Choice } from "./fields.tsx";
import { words } from "./words/index.ts";

const ROW_BYTES = 16;
const PAGE_BYTES = 256;
const EEPROM_START = 0x2000;
const EEPROM_SECTOR_BYTES = 512;
const SPACE_LETTERS = { data: "D", bit: "B", xdata: "X", sfr: "D", code: "C" };

interface Region {
  readonly name: string;
  readonly start: number;
  bytes(workbench: Workbench): Uint8Array;
}

const RAM: Region = { name: "RAM", start: 0, bytes: ({ chip }) => chip.ram };
const REGIONS: readonly Region[] = [
  RAM,
  { name: "XRAM", start: 0, bytes: ({ chip }) => chip.xram.bytes.subarray(0, PAGE_BYTES) },
  ...[0, 1, 2, 3].map((sector): Region => {
    const offset = sector * EEPROM_SECTOR_BYTES;
    return {
      name: `EEPROM ${hex(EEPROM_START + offset, 4)}`,
      start: EEPROM_START + offset,
      bytes: ({ chip }) => chip.eeprom.bytes.subarray(offset, offset + EEPROM_SECTOR_BYTES),
    };
  }),
];

const chosen = signal(RAM);

/** Bytes that changed since the last reading are marked, and so is the top of the stack. */
function Dump({ region }: { region: Region }): JSX.Element {
  const workbench = readInstruments();
  const bytes = [...region.bytes(workbench)];
  const last = useRef(bytes);
  const before = last.current;
  last.current = bytes;
  const stackTop = region === RAM ? workbench.chip.peek(SFR.SP) : -1;
  const columns = Array.from({ length: ROW_BYTES }, (_, column) => column);
  const rows = Array.from({ length: bytes.length / ROW_BYTES }, (_, row) => row * ROW_BYTES);
  const classOf = (at: number): string | undefined => {
    if (at === stackTop) return "stack-top";
    if (bytes[at] !== before[at]) return "changed";
    return bytes[at] === 0 ? "zero" : undefined;
  };
  return (
    <table class="dump" aria-label={region.name}>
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
          <th scope="row">{hex(region.start + row, 2)}</th>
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
            <Variable key={index} symbol={symbol} value={valueAt(chip, symbol)} />
          ))}
        </table>
      )}
    </>
  );
}

export function MemoryPanel(): JSX.Element {
  const text = words.value.memory;
  const region = chosen.value;
  return (
    <>
      <div class="row">
        <Choice
          label={words.value.tabs.memory}
          hidesLabel
          values={REGIONS}
          value={region}
          nameOf={({ name }) => name}
          onChoose={(next) => {
            chosen.value = next;
          }}
        />
        <p>{text.legend(readInstruments().chip.cpu.deepestStack)}</p>
      </div>
      <Dump key={region.name} region={region} />
      <Variables />
    </>
  );
}
