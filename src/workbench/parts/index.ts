// The list of parts.
import type { OnBoardParts } from "../../hardware/board.ts";
import { lcd1602 } from "./lcd1602.ts";
import { buzzer, digits, leds, matrix } from "./on-board.ts";
import type { Part, PlugIn } from "./part.ts";

const LISTED = {
  lcd1602,
};

export type PlugInName = keyof typeof LISTED;
export type PartName = PlugInName | keyof OnBoardParts;

/** Each goes in the socket of its name, on a board that has one. */
export const PLUG_INS: Readonly<Record<PlugInName, PlugIn>> = LISTED;

const ON_BOARD: { readonly [Name in keyof OnBoardParts]: (model: OnBoardParts[Name]) => Part } = {
  matrix,
  digits,
  leds,
  buzzer,
};

/** Those that this circuit has, in the order in which they are reported. */
export function partsOn(circuit: Partial<OnBoardParts>): Map<PartName, Part> {
  const partOf = <Name extends keyof OnBoardParts>(name: Name): [Name, Part][] => {
    const model = circuit[name];
    return model ? [[name, ON_BOARD[name](model)]] : [];
  };
  return new Map((Object.keys(ON_BOARD) as (keyof OnBoardParts)[]).flatMap(partOf));
}
