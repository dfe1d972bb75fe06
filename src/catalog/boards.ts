/** A board that has firmware. */
export interface FirmwareBoard {
  readonly name: string;
  /** Under firmware/. Their files, side by side in one folder, build on their own. */
  readonly folders: readonly string[];
  /** There is an image for each. The first is the usual one. */
  readonly crystalsHertz: readonly [number, ...number[]];
  /** How to put this HEX file on the board. */
  flashing(file: string): string[];
}

/** One image: a board with one of its crystals. */
export interface Target {
  readonly board: FirmwareBoard;
  readonly crystalHertz: number;
  /** Of its files in firmware/images, without the extension. */
  readonly name: string;
}

function stcFlashing(file: string): string[] {
  return [
    "To flash it, start one of these, and then switch the board off and on:",
    "  STC-ISP: choose the chip STC89C52RC and the CH340's COM port, open the file, and click Download",
    `  stcgal -P stc89 -p PORT ${file}   (newer chips need -P stc89a)`,
  ];
}

export const FIRMWARE_BOARDS: readonly FirmwareBoard[] = [
  {
    name: "qx-mcs51",
    folders: ["core", "mcs51", "qx-mcs51"],
    crystalsHertz: [11_059_200],
    flashing: stcFlashing,
  },
  {
    name: "prechin-a2",
    folders: ["core", "mcs51", "prechin-a2"],
    crystalsHertz: [11_059_200, 12_000_000],
    flashing: (file) => [...stcFlashing(file), "The matrix lights only with the jumper J24 (or JOE) at GND."],
  },
  {
    name: "explorer-f407",
    folders: ["core", "explorer-f407"],
    crystalsHertz: [8_000_000],
    flashing: (file) => [
      "To flash it, use one of these, and then press RESET:",
      "  FlyMcu, on the CH340's COM port: choose DTR low to reset and RTS high for the bootloader, and open the file",
      "  An ST-Link: open the file in STM32CubeProgrammer, and click Download",
      `  stm32flash -w ${file} -v PORT   (first move B0 to 3.3 V and press RESET; then move it back)`,
      "It needs the 4.3 inch panel, with an NT35510.",
    ],
  },
];

/** As printed on a crystal: `11.0592`. */
export function megahertz(hertz: number): string {
  return `${hertz / 1e6}`;
}

export const TARGETS: readonly Target[] = FIRMWARE_BOARDS.flatMap((board) =>
  board.crystalsHertz.map((crystalHertz) => ({
    board,
    crystalHertz,
    name: board.crystalsHertz.length > 1 ? `${board.name}-${megahertz(crystalHertz)}mhz` : board.name,
  })),
);

/** With no crystal, the board's usual one. Throws a `RangeError` that says what there is instead. */
export function targetOf(boardName: string, crystalHertz?: number): Target {
  const targets = TARGETS.filter(({ board }) => board.name === boardName);
  const target = targets.find((each) => crystalHertz === undefined || each.crystalHertz === crystalHertz);
  if (target) return target;
  if (targets.length === 0) throw new RangeError(`there is no firmware for ${boardName}`);
  const crystals = targets.map((each) => megahertz(each.crystalHertz)).join(" or ");
  throw new RangeError(`${boardName} has firmware only for a crystal of ${crystals} MHz`);
}
