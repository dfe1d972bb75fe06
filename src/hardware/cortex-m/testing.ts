import { Core } from "./core.ts";

export const [FLASH, RAM, RAM_BYTES] = [0x0800_0000, 0x2000_0000, 0x1_0000];

/** A core with an STM32F4's addresses and priorities, and no peripherals. Its flash ignores writes. */
export function createCore(flash: Uint8Array, ram = new Uint8Array(RAM_BYTES), start = FLASH): Core {
  const onWrite = (): void => {};
  return new Core({
    flash: { start, bytes: flash, onWrite },
    ram: { start: RAM, bytes: ram },
    memories: [{ start: 0, bytes: flash.subarray(0, 0x400), onWrite }],
    interruptCount: 82,
    priorityBits: 4,
    referenceCycles: 8,
  });
}
