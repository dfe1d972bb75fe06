import type { JSX } from "preact";
import { Buzzer, Crystal, Dip, Glow, Header, Silk, Smd, Traces, Usb, Vias } from "../pcb/parts.tsx";

/** The PRECHIN A2, with its displays where the QX-MCS51 has them. */
export function PrechinArt({ crystal }: { crystal: string }): JSX.Element {
  return (
    <>
      <Traces d="M84 520v-16l-12-12" n={8} dx={16} />
      <Traces d="M437 24h30l10 10v50l14 14h8" n={5} dy={8} dx={-6} />
      <Traces d="M437 150h20l14-14h28" n={8} dy={7} />
      <Traces d="M590 190v40l-12 12v10" n={8} dx={8} />
      <Traces d="M204 536h20l12-12v-16h206l16-16V230l30-30h30v-10" n={3} dx={6} dy={6} />
      <rect class="shadow" x="35" y="20" width="403" height="66" rx="4" />
      <rect x="33" y="16" width="404" height="66" rx="3" fill="#e9e6dc" />
      <rect class="shadow" x="34" y="96" width="406" height="404" rx="5" />
      <rect x="32" y="91" width="406" height="406" rx="4" fill="#e9e6dc" />
      <Dip x={76} y={522} pins={16} pitch={16} height={38} name="74HC595" />
      <Silk x={140} y={581}>
        ROWS
      </Silk>
      <Dip x={266} y={530} pins={16} pitch={16} height={30} name="74HC138" />
      <Silk x={330} y={581}>
        DIGITS
      </Silk>

      <Silk x={570} y={48} size={18}>
        PRECHIN A2
      </Silk>
      <Header x={496} y={74} n={20} />
      <rect x="486" y="96" width="340" height="100" rx="5" fill="#0d5c3f" stroke="#ffffff24" />
      <Dip x={496} y={108} pins={40} pitch={16} height={76} name="STC89C52RC" sub="40I-PDIP40" />
      <Crystal x={766} y={210} name={crystal} />
      <Smd x={778} y={244} n={2} step={30} colour="#b08a58" />
      <Buzzer x={798} y={312} r={30} />
      <Silk x={798} y={361} size={9}>
        BUZZER
      </Silk>
      <Usb x={816} y={392} />
      <Glow x={786} y={400} colour="#ff4a35" />
      <rect class="outline" x="484" y="208" width="262" height="258" rx="6" />
      {/* biome-ignore format: points */}
      <Vias points={[[464, 250], [464, 266], [764, 380], [764, 396], [836, 460], [820, 460], [420, 560]]} />
    </>
  );
}
