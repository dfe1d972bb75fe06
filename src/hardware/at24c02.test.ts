import { expect, test } from "vitest";
import { AT24C02_LIMITS, At24c02 } from "./parts/at24c02.ts";
import { Clock } from "./parts/clock.ts";
import { Port } from "./parts/port.ts";
import { Plug } from "./plug.ts";

const [SCL, SDA] = [0, 1];

/** An EEPROM, and a master that takes this long over each change of a line. */
function bus(stepMicros = 2) {
  const [clock, port] = [new Clock(), new Port(0b11)];
  const { wires } = new Plug({ ports: { P: port } }, { scl: `P.${SCL}`, sda: `P.${SDA}` });
  const eeprom = new At24c02(wires, clock, AT24C02_LIMITS);
  const set = (...changes: [line: number, level: number][]): void => {
    for (const [line, level] of changes) {
      clock.wait(stepMicros);
      port.set(line, level === 1);
    }
  };
  const bit = (level: number): number => {
    set([SDA, level], [SCL, 1]);
    const seen = Number(port.isHigh(SDA));
    set([SCL, 0]);
    return seen;
  };
  const byte = (value: number): number =>
    [7, 6, 5, 4, 3, 2, 1, 0].reduce((all, at) => all | (bit((value >> at) & 1) << at), 0);
  const stop = (): void => set([SDA, 0], [SCL, 1], [SDA, 1]);
  /** A start and these bytes. Returns whether each was acknowledged. */
  const send = (...bytes: number[]): boolean => {
    set([SDA, 1], [SCL, 1], [SDA, 0], [SCL, 0]);
    return bytes.every((value) => byte(value) === value && bit(1) === 0);
  };
  const read = (address: number, length: number): number[] => {
    expect(send(0xa0, address) && send(0xa1)).toBe(true);
    const bytes = Array.from({ length }, (_, index) => [byte(0xff), bit(Number(index === length - 1))][0] ?? 0);
    stop();
    return bytes;
  };
  return { clock, eeprom, send, stop, read };
}

test("a write wraps round within its page, and a read within the whole memory", () => {
  const { clock, send, stop, read } = bus();
  expect(send(0xa0, 0x06, 1, 2, 3)).toBe(true);
  stop();
  clock.wait(5000);
  expect(read(0xff, 10)).toEqual([0xff, 3, 0xff, 0xff, 0xff, 0xff, 0xff, 1, 2, 0xff]);
});

test("it answers nothing for 5 ms after a write", () => {
  const { clock, send, stop } = bus();
  send(0xa0, 0, 1);
  stop();
  clock.wait(4900);
  expect(send(0xa0)).toBe(false);
  clock.wait(100);
  expect(send(0xa0)).toBe(true);
});

test("a write with no stop stores nothing", () => {
  const { clock, send, read } = bus();
  send(0xa0, 0, 1);
  clock.wait(5000);
  expect(read(0, 1)).toEqual([0xff]);
});

test("it ignores another address, and a clock that is too fast", () => {
  expect([bus().send(0xa2), bus(0.5).send(0xa0), bus().send(0xa0)]).toEqual([false, false, true]);
});

test("a power cut tears the whole page that is being programmed, and nothing at other times", () => {
  const { clock, eeprom, send, stop } = bus();
  const cut = (): number[] => [...eeprom.afterPowerCut((_, after) => after ^ 0xf0).subarray(7, 17)];
  send(0xa0, 9, 1);
  expect(cut()).toEqual(new Array(10).fill(0xff));
  stop();
  expect(cut()).toEqual([0xff, 0x0f, 0xf1, 0x0f, 0x0f, 0x0f, 0x0f, 0x0f, 0x0f, 0xff]);
  clock.wait(5000);
  expect(cut().slice(0, 4)).toEqual([0xff, 0xff, 1, 0xff]);
});
