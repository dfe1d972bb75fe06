import { Fault, hex } from "./peripheral.ts";
import { type Mapped, Register, Unicorn } from "./unicorn.ts";

export const FLASH = 0x0800_0000;
const FLASH_BYTES = 1024 * 1024;
export const RAM = 0x2000_0000;
const RAM_BYTES = 128 * 1024;

/** What RAM holds at power-up. It is not zero, so a program that counts on that goes wrong. */
const UNTOUCHED = 0xa5;

const WFI = 0xbf30;
/** The registers that the core pushes as it enters a handler. */
const FRAME_BYTES = 32;
/** Where a handler returns to. No code is there. */
const HANDLER_EXIT = FLASH + FLASH_BYTES - 4;
const HANDLER_INSTRUCTIONS = 10_000;

/**
 * The Cortex-M4 with its flash and RAM. Unicorn cannot be interrupted in the middle of its work, so a second
 * engine runs the handlers, on the same memory and stack, while the first waits in a bus access or in WFI.
 * Handlers do not nest, as on a chip whose priorities are all left equal.
 */
export class Core {
  readonly ram = new Uint8Array(RAM_BYTES).fill(UNTOUCHED);
  readonly flash = new Uint8Array(FLASH_BYTES).fill(0xff);
  isInHandler = false;
  readonly #flashView = new DataView(this.flash.buffer);
  readonly #thread = new Unicorn();
  readonly #handler = new Unicorn();
  #pc: number;

  constructor(image: Uint8Array) {
    this.flash.set(image);
    for (const engine of [this.#thread, this.#handler]) {
      engine.mapMemory(FLASH, this.flash, "read-execute");
      engine.mapMemory(RAM, this.ram, "read-write");
    }
    this.#thread.set(Register.sp, this.#flashView.getUint32(0, true));
    this.#pc = this.#vector(0, 1);
  }

  /** How deep the stack has been, as far as it has left a mark above this address. */
  stackBytes(floor: number): number {
    return RAM_BYTES - this.ram.findIndex((byte, index) => index >= floor - RAM && byte !== UNTOUCHED);
  }

  get isMasked(): boolean {
    return this.#thread.get(Register.primask) !== 0;
  }

  mapDevice(address: number, length: number, device: Mapped): void {
    this.#thread.mapDevice(address, length, device);
    this.#handler.mapDevice(address, length, device);
  }

  onReach(address: number, call: () => void): void {
    this.#thread.onReach(address & ~1, call);
  }

  /** Runs the program for at most this many instructions. Returns whether it has gone to sleep. */
  run(instructions: number): boolean {
    this.#thread.run(this.#pc, HANDLER_EXIT, instructions);
    this.#pc = this.#thread.get(Register.pc);
    return this.#flashView.getUint16(this.#pc - 2 - FLASH, true) === WFI;
  }

  /** Runs the handler of an exception to its end. */
  interrupt(vectorTable: number, exception: number): void {
    const frame = (this.#thread.get(Register.sp) - FRAME_BYTES) & ~7;
    this.ram.fill(0, frame - RAM, frame - RAM + FRAME_BYTES);
    this.#handler.set(Register.sp, frame);
    this.#handler.set(Register.lr, HANDLER_EXIT | 1);
    this.isInHandler = true;
    this.#handler.run(this.#vector(vectorTable, exception), HANDLER_EXIT, HANDLER_INSTRUCTIONS);
    this.isInHandler = false;
    if (this.#handler.get(Register.pc) !== HANDLER_EXIT)
      throw new Fault(`The handler of exception ${exception} does not return`);
  }

  close(): void {
    this.#thread.close();
    this.#handler.close();
  }

  /** The flash also appears at address 0. */
  #vector(table: number, exception: number): number {
    const address = this.#flashView.getUint32((table % FLASH) + 4 * exception, true);
    if (address % 2 === 1 && address >= FLASH && address < HANDLER_EXIT) return address;
    throw new Fault(`Vector ${exception} is ${hex(address)}, which is not Thumb code in the flash`);
  }
}
