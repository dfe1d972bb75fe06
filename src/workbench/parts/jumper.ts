import { breakout } from "./modules.ts";
import type { PlugIn } from "./part.ts";

/** A wire between two of the chip's pins, which are then both low if either is. */
export const jumper: PlugIn<"from" | "to"> = {
  pins: { from: "pin", to: "pin" },
  example: { from: "P3.7", to: "P3.2" },
  drawing: ({ from, to }) =>
    breakout("JUMPER", "A B", [["silk", { x: 70, y: 56, size: 14, text: `${from} – ${to}` }]], "#1c1d21"),

  connect({ from, to }) {
    // It never holds both, since it would then hear neither let go.
    const follow = (): void => {
      to.drive(from.readOthers());
      from.drive(Number(!from.readOthers() || to.readOthers()));
    };
    from.onChange(follow);
    to.onChange(follow);
    follow();
    return { report: () => ({ text: [] }) };
  },
};
