// What is wrong between a program and the parts that it talks to, and which advice about the LEDs that makes idle.
import type { Board } from "../hardware/board.ts";
import type { TimingRule } from "../hardware/parts/timing.ts";
import { pinsOf } from "../hardware/plug.ts";
import type { DisplayReport } from "./display-check.ts";
import type { Finding } from "./findings.ts";
import type { Fitted } from "./fitted-parts.ts";
import { type Fitting, formatFitting, pinsUsedBy } from "./fittings.ts";
import type { MissingPart } from "./missing-parts.ts";
import type { DarkCause, DisplayName } from "./parts/part.ts";

/** What the datasheet asks for, in English, with the limit after it. */
export const TIMING_RULES: Readonly<Record<TimingRule, string>> = {
  "after-clear": "after a clear or a return home, the next write must wait",
  "after-write": "after each write, the next must wait",
  "write-cycle": "after a write, it does not answer for",
  "reset-pulse": "a reset must hold the line low for at least",
  "zero-slot": "a 0 must hold the line low for at least",
  "one-slot": "a 1 may hold the line low for at most",
};

/** In English, with the cure. */
export const DARK_CAUSES: Readonly<Record<DarkCause, string>> = {
  "display-off": "its display is off. Send the command 0x0C.",
  "graphics-off": "it holds a picture, but its graphics are off. Send 0x34 and then 0x36.",
  "panel-off": "its display is off. Send the command 0xAF.",
  "charge-pump-off": "its charge pump is off. Send 0x8D and 0x14.",
  "shut-down": "it is shut down. Write 1 to its register 0x0C.",
};

export const UTF_8_CAUSE = "it takes GB2312, and this text is UTF-8. Save the source file as GBK.";

function findingsOf({ name, part }: Fitted): Finding[] {
  const cause = part.isAddressed?.() ? part.darkBecause?.() : undefined;
  return [
    ...(part.breaches?.() ?? []).map(
      (breach): Finding => ({ kind: "timing", cure: "fix-delay", part: name, ...breach }),
    ),
    ...(part.holdsUtf8?.() ? [{ kind: "utf-8", cure: "save-as-gbk", part: name } as const] : []),
    ...(cause ? [{ kind: "dark", cure: "turn-on", part: name, cause } as const] : []),
  ];
}

/** A part's traffic lights the LEDs that share its pins, which nobody means as a scan. */
export function withPartFindings(
  report: DisplayReport,
  board: Board,
  parts: readonly Fitted[],
  missing: readonly MissingPart[],
): DisplayReport {
  const addressed = parts.filter(({ part }) => part.isAddressed?.());
  const inUse: Fitting[] = [...addressed, ...missing].flatMap(({ fitting }) => fitting ?? []);
  const busyPins = inUse.flatMap((fitting) => pinsUsedBy(board, fitting));
  const isShared = (display: DisplayName): boolean => {
    const pins = (board.scanPins?.[display] ?? []).flatMap((name) => pinsOf(name, board.chip.pinsPerPort));
    // One pin in common, as with a thermometer, does not make a picture.
    return pins.filter((pin) => busyPins.includes(pin)).length > 1;
  };
  const hasOtherDisplay = addressed.some(({ part }) => part.shown) || missing.some(({ isDisplay }) => isDisplay);
  const absent = missing.map(
    ({ fitting, otherBoard }): Finding => ({
      kind: "missing-part",
      cure: "fit-part",
      part: fitting.name,
      with: formatFitting(board, fitting),
      ...(otherBoard && { otherBoard }),
    }),
  );
  const scanFindings = report.findings.filter(
    (finding) => !isShared("display" in finding ? finding.display : "matrix"),
  );
  return {
    ...report,
    findings: [...absent, ...parts.flatMap(findingsOf), ...scanFindings],
    unjudged: report.unjudged.filter((display) => !hasOtherDisplay && !isShared(display)),
  };
}
