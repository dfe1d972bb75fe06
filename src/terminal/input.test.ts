import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ESCAPE_WAIT_MS, FLOOD_GAP_MS, GIVE_UP_MS, type InputEvent, InputReader } from "./input.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function describeEvent(event: InputEvent): string {
  if (event.kind === "keyboard-flags") return `flags ${event.flags}`;
  if (event.kind !== "key") return event.kind;
  return `${event.action} ${event.chord === "none" ? event.name : `${event.chord}+${event.name}`}`;
}

/** The events of some reads. A number is a wait, in milliseconds. */
function eventsOf(...reads: (string | number)[]): string[] {
  const events: string[] = [];
  const reader = new InputReader((event) => events.push(describeEvent(event)));
  for (const read of reads) typeof read === "string" ? reader.read(read) : vi.advanceTimersByTime(read);
  return events;
}

const CASES: [what: string, bytes: string, events: string[]][] = [
  ["letters in either case", "xZ ", ["tap x", "tap z", "tap space"]],
  ["full-width letters", "ｚ\u3000", ["tap z", "tap space"]],
  ["control characters", "\r\x03\x1a", ["tap enter", "tap ctrl+c", "tap ctrl+z"]],
  ["arrows in both forms", "\x1b[D\x1bOC", ["press left", "tap right"]],
  ["Esc before an arrow", "\x1b\x1b[A", ["tap escape", "press up"]],
  ["Alt+R", "\x1br", []],
  ["function keys", "\x1bOR\x1b[15~\x1b[[A\x1b[1;2Q", []],
  ["a press, a repeat and a release", "\x1b[D\x1b[1;1:2D\x1b[1;1:3D", ["press left", "repeat left", "release left"]],
  ["kitty's Esc", "\x1b[27u", ["press escape"]],
  ["Shift, Caps Lock and Num Lock", "\x1b[120:88;2u\x1b[120;65u\x1b[1;193B", ["press x", "press x", "press down"]],
  ["the keypad with and without Num Lock", "\x1b[57403;129u\x1b[57417u", ["press left", "press left"]],
  ["QWERTZ, by label", "\x1b[121::122u\x1b[122::121u", ["press y", "press z"]],
  ["Cyrillic, by place", "\x1b[1095::120u", ["press x"]],
  ["Caps Lock made into Esc", "\x1b[27::57358u", ["press escape"]],
  ["Ctrl+Z on QWERTZ, by label", "\x1b[122::121;5u", ["press ctrl+z"]],
  ["Ctrl+C on Cyrillic with Num Lock", "\x1b[1089::99;133u", ["press ctrl+c"]],
  ["Super+C", "\x1b[99;9u", ["press other+c"]],
  ["focus", "\x1b[O\x1b[I", ["focus-lost"]],
  ["answers", "\x1b[?15u\x1b[?62;4c", ["flags 15", "device-attributes"]],
  ["Ctrl+C inside a sequence", "\x1b[1;\x03", ["tap ctrl+c"]],
  ["a paste", "\x1b[200~q\x03\x1b[A\x1b\x1b[201~x", ["tap x"]],
];

test.for(CASES)("%s", ([, bytes, events]) => {
  expect(eventsOf(bytes)).toEqual(events);
});

test("the events are the same wherever the reads end", () => {
  const cases = fc.array(fc.constantFrom(...CASES), { maxLength: 8 });
  fc.assert(
    fc.property(cases, fc.infiniteStream(fc.integer({ min: 1, max: 9 })), (chosen, lengths) => {
      const characters = [...chosen.map(([, bytes]) => bytes).join("")];
      const reads: string[] = [];
      while (characters.length > 0) reads.push(characters.splice(0, lengths.next().value).join(""));
      expect(eventsOf(...reads)).toEqual(chosen.flatMap(([, , events]) => events));
    }),
  );
});

test("Ctrl+C is heard after any noise", () => {
  const unit = fc.oneof(
    fc.constantFrom("\x1b", "\x1b[", "[200~", ";", ":", "u", "99999999"),
    fc.string({ unit: "binary" }),
  );
  fc.assert(
    fc.property(fc.string({ unit }), (noise) => {
      expect(eventsOf(noise, GIVE_UP_MS, "\x03").at(-1)).toBe("tap ctrl+c");
    }),
  );
});

test("a lone ESC is the Esc key only once nothing has followed", () => {
  expect(eventsOf("\x1b", ESCAPE_WAIT_MS - 1, "[D", GIVE_UP_MS)).toEqual(["press left"]);
  expect(eventsOf("\x1b", ESCAPE_WAIT_MS, "p")).toEqual(["tap escape", "tap p"]);
});

test("a begun sequence waits for a slow link, but not for ever", () => {
  expect(eventsOf("\x1b[1;1:", GIVE_UP_MS - 1, "3D")).toEqual(["release left"]);
  expect(eventsOf("\x1b[", GIVE_UP_MS, "q")).toEqual(["tap q"]);
  expect(eventsOf("\x1b[200~never ended", GIVE_UP_MS, "q")).toEqual(["tap q"]);
});

test("an unmarked paste is left out to its last short read, but for Ctrl+C", () => {
  expect(eventsOf("quit ".repeat(100_000), 5, "q\x03", FLOOD_GAP_MS, "x")).toEqual(["tap ctrl+c", "tap x"]);
});
