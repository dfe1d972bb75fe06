import type { JSX } from "preact";
import { hex } from "../explain/Sheet.tsx";
import { readInstruments } from "./bench.ts";
import { words } from "./words/index.ts";

// biome-ignore format: a list of names
const SHOWN_SFRS = ["ACC", "B", "SP", "P0", "P1", "P2", "P3", "IE", "IP", "TMOD", "TCON", "TH0", "TL0", "TH1", "TL1", "SCON"] as const;
/** Highest bit first. */
const FLAGS = ["CY", "AC", "F0", "RS1", "RS0", "OV", "F1", "P"];

export function Registers(): JSX.Element {
  const workbench = readInstruments();
  const { pc, dptr, r, sfr } = workbench.registers();
  const { cycles, micros } = workbench.sinceReset;
  const values = [
    ["PC", hex(pc, 4)],
    ["DPTR", hex(dptr, 4)],
    ...r.map((value, index) => [`R${index}`, hex(value, 2)]),
    ["PSW", hex(sfr.PSW, 2)],
    ...SHOWN_SFRS.map((name) => [name, hex(sfr[name], 2)]),
  ];
  return (
    <>
      <dl class="registers">
        {values.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <p class="clock">
        <span>{words.value.code.clock(cycles, micros / 1000)}</span>
        <code>{FLAGS.filter((_, index) => sfr.PSW & (0x80 >> index)).join(" ")}</code>
        <code>{workbench.symbols.describe(pc)}</code>
      </p>
    </>
  );
}
