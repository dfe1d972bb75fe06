import type { JSX } from "preact";
import { Buzzer, Crystal, Dip, Glow, Header, Qfp, Silk, Smd, Traces, Vias } from "../pcb/parts.tsx";

/** The strip of board to the right of the panel, from its own top left. The keys go at its foot. */
export function ExplorerArt({ height }: { height: number }): JSX.Element {
  const keys = height - 190;
  const isTall = height > 700;
  return (
    <>
      <Traces d="M0 132h16l12 12h24" n={16} dy={5.4} />
      <Traces d={`M76 250v14l-40 40V${keys + 100}`} n={1} />
      <Traces d={`M104 250V${keys - 56}M104 ${keys - 22}v30`} n={2} dx={6} />
      <Traces d={`M138 250v14l40 40V${keys + 100}`} n={1} />
      <Traces d="M74 124v-22l-14-14v-8" n={2} dx={8} />
      <Traces d="M130 124v-16l40-40v-6" n={1} />
      <Traces d="M170 150h10l10 10h8" n={4} dy={14} />
      {/* biome-ignore format: points */}
      <Vias points={[[198, 160], [198, 174], [198, 188], [198, 202], [16, 250], [16, 264], [196, 108], [184, 108], [108, 96], [104, keys - 56], [110, keys - 56], [104, keys - 22], [110, keys - 22]]} />

      <Buzzer x={48} y={50} r={26} />
      <rect x="150" y="26" width="38" height="36" rx="4" fill="url(#metal)" />
      <circle cx="169" cy="44" r="12" fill="#1b1020" stroke="#000" />
      <circle cx="165" cy="40" r="3" fill="#ffffff55" />
      <Silk x={169} y={77} size={9}>
        IR PA8
      </Silk>
      <Glow x={96} y={34} colour="#4da3ff" />
      <Smd x={112} y={34} n={2} colour="#e8e2c8" />
      <Silk x={100} y={64} size={8}>
        PWR
      </Silk>

      <Qfp x={52} y={130} side={112} lines={["STM32F407", "ZGT6", "ARM"]} />
      <Crystal x={14} y={282} name="8.000" />
      <Dip x={140} y={280} pins={8} pitch={13} height={30} name="24C02" />
      <Smd x={118} y={270} colour="#b08a58" />
      {isTall && <Header x={12} y={380} n={12} />}
      {isTall && <Header x={12} y={396} n={12} />}
      {isTall && <Dip x={54} y={450} pins={16} pitch={13} height={34} name="CH340" />}
      {isTall && <Smd x={60} y={520} n={7} colour="#1d1e21" />}
      <Silk x={107} y={keys - 34} size={14}>
        EXPLORER F407
      </Silk>
    </>
  );
}
