import type { JSX } from "preact";
import { Buzzer, Crystal, Dip, Glow, Header, Silk, Smd, Traces, Usb, Vias } from "../pcb/parts.tsx";

/** The left of the board: under the digits and the matrix, the two shift registers. */
export function QxDisplayArt(): JSX.Element {
  return (
    <>
      <Traces d="M84 520v-16l-12-12" n={8} dx={16} />
      <Traces d="M274 520v-16l12-12" n={8} dx={16} />
      <Traces d="M204 534h62" n={3} dy={8} />
      <rect class="shadow" x="35" y="20" width="403" height="66" rx="4" />
      <rect x="33" y="16" width="404" height="66" rx="3" fill="#e9e6dc" />
      <rect class="shadow" x="34" y="96" width="406" height="404" rx="5" />
      <rect x="32" y="91" width="406" height="406" rx="4" fill="#e9e6dc" />
      <Dip x={76} y={522} pins={16} pitch={16} height={38} name="74HC595" />
      <Dip x={266} y={522} pins={16} pitch={16} height={38} name="74HC595" />
      <Silk x={140} y={581}>
        U2 COLUMNS
      </Silk>
      <Silk x={330} y={581}>
        U1 ROWS
      </Silk>
      <Smd x={52} y={530} colour="#b08a58" />
    </>
  );
}

/** The right of the board: the chip, and all that a narrow screen crops away. */
export function QxChipArt({ crystal = "11.0592" }: { crystal?: string }): JSX.Element {
  return (
    <>
      <Traces d="M437 24h26l6 6h14" n={6} dy={6} />
      <Traces d="M380 530h56l16-16V326l16-16h26l10-10v-20" n={3} dx={8} dy={8} />
      <Traces d="M504 76v22l14 14v44" n={8} dx={8} />
      <Traces d="M672 76v12l-14 14v54" n={4} dx={8} />
      <Traces d="M524 484v-62l64-64v-62" n={1} />
      <Traces d="M612 484v-118l-10-10v-60" n={1} />
      <Traces d="M700 484v-34l-20-20h-36l-18-18v-52l-10-10v-54" n={1} />
      <Traces d="M788 484v-30l-34-34H652l-14-14v-50l-8-8v-52" n={1} />
      <Traces d="M536 296v32" n={2} dx={16} />
      <Traces d="M742 296v12l20 20" n={1} />
      {/* biome-ignore format: points */}
      <Vias points={[[456, 120], [456, 136], [456, 152], [836, 430], [836, 446], [660, 318], [676, 318], [692, 318], [488, 440], [610, 110]]} />

      <Dip x={484} y={30} pins={20} pitch={14} height={38} name="74HC573" />
      <Dip x={648} y={30} pins={20} pitch={14} height={38} name="74HC573" />
      <Smd x={700} y={100} n={8} step={13} colour="#e8e2c8" />
      <Silk x={750} y={131} size={9}>
        D1–D8
      </Silk>
      <Usb x={816} y={86} />
      <Glow x={812} y={42} colour="#ff4a35" />
      <Silk x={816} y={73} size={9}>
        PWR
      </Silk>

      <Header x={496} y={140} n={20} />
      <Header x={496} y={282} n={20} />
      <rect x="486" y="164" width="340" height="110" rx="5" fill="#0d5c3f" stroke="#ffffff24" />
      <Dip x={496} y={178} pins={40} pitch={16} height={82} name="STC89C52RC" sub="40I-PDIP40" />

      <Crystal x={508} y={332} name={crystal} />
      <Smd x={520} y={368} n={2} step={30} colour="#b08a58" />
      <Buzzer x={786} y={356} r={34} />
      <Silk x={786} y={409} size={9}>
        BUZZER
      </Silk>
      <Silk x={692} y={362} size={18}>
        QX-MCS51
      </Silk>
      <Smd x={660} y={376} n={5} colour="#1d1e21" />
    </>
  );
}
