/** The exceptions that the core has itself. Interrupt 0 is exception 16. */
// biome-ignore format: a table
export const EXCEPTION = {
  reset: 1, nmi: 2, hardFault: 3, memManage: 4, busFault: 5, usageFault: 6, svCall: 11, pendSv: 14, sysTick: 15,
} as const;

export const FIRST_INTERRUPT = 16;

/** Each cause's bit in CFSR, under the manual's name. */
// biome-ignore format: a byte or a halfword to a line
const STATUS_BITS = {
  IACCVIOL: 0,
  IBUSERR: 8, PRECISERR: 9, UNSTKERR: 11, STKERR: 12,
  UNDEFINSTR: 16, INVSTATE: 17, INVPC: 18, NOCP: 19, UNALIGNED: 24, DIVBYZERO: 25,
} as const;

const BFARVALID = 1 << 15;

/** With no debugger attached, a BKPT instruction is a HardFault. */
export type FaultCause = keyof typeof STATUS_BITS | "BKPT";

/** Thrown out of an instruction that cannot finish. The core catches it, and takes the exception. */
export class Fault {
  readonly cause: FaultCause;
  /** Of the access that failed. */
  readonly address: number | undefined;

  constructor(cause: FaultCause, address?: number) {
    this.cause = cause;
    this.address = address;
  }

  get exception(): number {
    if (this.cause === "BKPT") return EXCEPTION.hardFault;
    const bit = STATUS_BITS[this.cause];
    if (bit < 8) return EXCEPTION.memManage;
    return bit < 16 ? EXCEPTION.busFault : EXCEPTION.usageFault;
  }

  /** What it adds to CFSR. */
  get status(): number {
    if (this.cause === "BKPT") return 0;
    return (1 << STATUS_BITS[this.cause]) | (this.cause === "PRECISERR" ? BFARVALID : 0);
  }
}
