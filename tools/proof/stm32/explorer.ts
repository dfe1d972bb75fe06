import MemoryMap from "nrf-intel-hex";
import { EXPLORER_F407 } from "../../../src/boards/explorer-f407/index.ts";
import { createExplorerBoard, type ExplorerCircuit } from "../../../src/boards/explorer-f407/wiring.ts";
import { AT24C02_LIMITS, At24c02 } from "../../../src/hardware/parts/at24c02.ts";
import { Clock } from "../../../src/hardware/parts/clock.ts";
import type { I2cPins } from "../../../src/hardware/parts/i2c.ts";
import { Bounce } from "../../../src/hardware/parts/key.ts";
import { Plug } from "../../../src/hardware/plug.ts";
import { FLASH } from "./chip/core.ts";
import type { WiredPort } from "./chip/gpio.ts";
import { Fault } from "./chip/peripheral.ts";
import { Stm32f407 } from "./chip/stm32f407.ts";
import { type Answers, nt35510, StrictPanel } from "./strict-panel.ts";

/** How this board differs from a sound one, fresh from the factory. */
export interface Condition {
  /** What the EEPROM holds, or null if there is none. */
  readonly eeprom?: Uint8Array | null;
  readonly crystalStartMicros?: number;
  readonly panel?: Answers;
  /** For all that is left to chance. */
  readonly seed?: number;
}

const CRYSTAL_HERTZ = 8e6;
const USUAL_START_MICROS = 2000;
const BOUNCE_MICROS = 10_000;
const TERMINAL_BAUD = 115_200;
const BAUD_TOLERANCE = 0.02;

function wiring({ pins }: ExplorerCircuit): Record<string, WiredPort> {
  const key = (name: string, needs: "pull-up" | "pull-down") => ({ name, kind: "key", needs }) as const;
  const load = (name: string, rests: "high" | "low") => ({ name, kind: "load", rests }) as const;
  return {
    A: {
      port: pins.pa,
      wires: { 0: key("KEY_UP", "pull-down"), 8: { name: "IR", kind: "signal" }, 10: { name: "RX", kind: "signal" } },
    },
    B: {
      port: pins.pb,
      wires: { 8: load("SCL", "high"), 9: { name: "SDA", kind: "shared" }, 15: load("backlight", "low") },
    },
    E: { port: pins.pe, wires: { 2: key("KEY2", "pull-up"), 3: key("KEY1", "pull-up"), 4: key("KEY0", "pull-up") } },
    F: {
      port: pins.pf,
      wires: { 8: load("buzzer", "low"), 9: load("red LED", "high"), 10: load("green LED", "high") },
    },
  };
}

/** The bytes of a HEX file, from the start of the flash. */
export function flashImage(hexText: string): Uint8Array {
  const blocks = MemoryMap.fromHex(hexText);
  const end = Math.max(...[...blocks].map(([address, bytes]) => address + bytes.length));
  return blocks.slicePad(FLASH, end - FLASH);
}

/** The page's Explorer board with a chip on it, just out of reset. Call `close` when done with it. */
export class Explorer {
  readonly clock = new Clock();
  readonly board: ExplorerCircuit;
  readonly chip: Stm32f407;
  readonly bus: StrictPanel;
  readonly eeprom: At24c02 | undefined;
  /** What a terminal on the board's USB serial port has shown. */
  serial = "";

  constructor(image: Uint8Array, condition: Condition = {}) {
    const { eeprom, crystalStartMicros = USUAL_START_MICROS, panel = nt35510, seed = 0 } = condition;
    const { clock } = this;
    const board = createExplorerBoard(clock, new Bounce(clock, BOUNCE_MICROS, seed));
    this.board = board;
    this.bus = new StrictPanel(board.pins.bus, clock, panel);
    this.chip = new Stm32f407(image, {
      clock,
      crystal: { hertz: CRYSTAL_HERTZ, startMicros: crystalStartMicros },
      ports: wiring(board),
      bus: this.bus,
      serial: (byte, baud) => {
        if (Math.abs(baud / TERMINAL_BAUD - 1) > BAUD_TOLERANCE)
          throw new Fault(`The serial port sends at ${Math.round(baud)} baud`);
        this.serial += String.fromCharCode(byte);
      },
    });
    const { wires } = new Plug(board, EXPLORER_F407.sockets?.["24c02"]?.pins ?? {});
    this.eeprom = eeprom === null ? undefined : new At24c02(wires as I2cPins, board.clock, AT24C02_LIMITS);
    this.eeprom?.memory.set(eeprom ?? []);
  }

  get isRedLit(): boolean {
    return !this.board.pins.pf.isHigh(9);
  }

  /** The panel's pixels. Faults unless a person could see them. */
  get picture(): Uint16Array {
    const { panel } = this.board;
    if (!panel.isBacklit) throw new Fault("The panel is unlit");
    if (!panel.isShowing) throw new Fault("The panel is asleep, or its display is off");
    return panel.memory;
  }

  run(micros: number): void {
    this.chip.runUntil(this.clock.micros + micros);
  }

  close(): void {
    this.chip.close();
  }
}
