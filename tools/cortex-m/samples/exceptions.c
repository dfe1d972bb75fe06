/* Goes in and out of exceptions in every way, and prints what it finds on USART1. It ends by asking for a reset.
 * Nothing that it prints depends on how long an instruction takes. */
#include <stdint.h>

#define REG(address) (*(volatile uint32_t *)(address))
#define BYTE(address) (*(volatile uint8_t *)(address))
#define ISER REG(0xE000E100)
#define ICER REG(0xE000E180)
#define ISPR REG(0xE000E200)
#define ICPR REG(0xE000E280)
#define IABR REG(0xE000E300)
#define PRIORITY(interrupt) BYTE(0xE000E400 + (interrupt))
#define ICSR REG(0xE000ED04)
#define VTOR REG(0xE000ED08)
#define AIRCR REG(0xE000ED0C)
#define CCR REG(0xE000ED14)
#define SYSTEM_PRIORITY(exception) BYTE(0xE000ED14 + (exception))
#define SHCSR REG(0xE000ED24)
#define CFSR REG(0xE000ED28)
#define HFSR REG(0xE000ED2C)
#define BFAR REG(0xE000ED38)
#define CPACR REG(0xE000ED88)

#define ASM(...) __asm__ volatile(__VA_ARGS__)
#define SYNC() ASM("dsb; isb" ::: "memory")
#define READ(name) ({ uint32_t value; ASM("mrs %0, " #name : "=r"(value)); value; })
#define WRITE(name, value) ASM("msr " #name ", %0; isb" :: "r"(value) : "memory")
#define PEND(interrupts) do { ISPR = (interrupts); SYNC(); } while (0)

static void print(const char *text) {
  while (*text) REG(0x40011004) = *text++;
}

static void show(const char *name, uint32_t value) {
  print(name);
  for (int shift = 28; shift >= 0; shift -= 4) REG(0x40011004) = "0123456789ABCDEF"[value >> shift & 15];
}

static void (*volatile inside[32])(uint32_t *frame);
static volatile uint32_t skip, ticks;

/* An interrupt that a store has made pending may be taken anywhere up to the end of the barriers after it. */
static uint32_t past_barriers(uint32_t pc) {
  while (pc >> 24 == 0x08 && *(uint16_t *)pc == 0xF3BF) pc += 4;
  return pc;
}

/* Every exception comes here, with the frame that it stacked. */
__attribute__((used)) static void handle(uint32_t *frame, uint32_t exc_return) {
  uint32_t exception = READ(ipsr);
  show("  enter ", exception);
  show(" lr ", exc_return);
  show(" frame ", (uint32_t)frame);
  show(" pc ", past_barriers(frame[6]));
  show(" xpsr ", frame[7] & 0x0100FFFF);
  show(" control ", READ(control));
  show(" icsr ", ICSR);
  show(" iabr ", IABR);
  show(" shcsr ", SHCSR & 0x70D8B);
  if (CFSR | HFSR) {
    show(" cfsr ", CFSR);
    show(" hfsr ", HFSR);
    if (CFSR & 0x8000) show(" bfar ", BFAR);
    CFSR = CFSR;
    HFSR = HFSR;
    frame[6] += skip;
  }
  print("\n");
  void (*action)(uint32_t *) = inside[exception];
  inside[exception] = 0;
  if (action) action(frame);
  show("  leave ", exception);
  print("\n");
}

__attribute__((naked)) static void handler(void) {
  ASM("tst lr, #4; ite eq; mrseq r0, msp; mrsne r0, psp; mov r1, lr; b handle");
}

static void section(const char *name) {
  print(name);
  show(" control ", READ(control));
  show(" icsr ", ICSR);
  print("\n");
}

static void pend_1(uint32_t *frame) { PEND(2); }
static void pend_0_and_2(uint32_t *frame) { PEND(5); }
static void pend_pendsv(uint32_t *frame) { ICSR = 1 << 28; SYNC(); }
static void call_supervisor(uint32_t *frame) { ASM("svc 1"); }
static void regain_privilege(uint32_t *frame) { WRITE(control, 0); }
static void set_faultmask(uint32_t *frame) { ASM("cpsid f"); }
static void return_to_lr(uint32_t *frame) { frame[6] = frame[5] & ~1; frame[7] |= 1 << 24; }
static void show_frame(uint32_t *frame) { for (int word = 0; word < 5; word++) show(" ", frame[word]); frame[0]++; print("\n"); }
static void count_tick(uint32_t *frame) { ticks++; }

static void use_fpu(uint32_t *frame) {
  uint32_t status;
  ASM("vmov.f32 s0, #-1.0; vmov.f32 s15, #-2.0; vmrs %0, fpscr" : "=r"(status));
  show("  fpscr ", status);
  show(" stacked ", frame[8]);
  show(" ", frame[23]);
  show(" ", frame[24]);
  print("\n");
  PEND(1);
}

__attribute__((naked)) static void return_wrongly(void) { ASM("mvn lr, #14; bx lr"); }

__attribute__((naked)) static void mend_return(void) {
  ASM("push {r0, lr}; mov r1, lr; add r0, sp, #8; bl handle; pop {r0, lr}; mvn lr, #6; bx lr");
}

static void priorities(void) {
  section("one interrupt");
  ISER = 7;
  PRIORITY(0) = 0x40, PRIORITY(1) = 0x80, PRIORITY(2) = 0xC0;
  PEND(2);
  section("together, by priority");
  PEND(7);
  section("nested, and then chained");
  inside[17] = pend_0_and_2;
  PEND(2);
  section("its own again");
  inside[17] = pend_1;
  PEND(2);
  section("one group, by subpriority and then by number");
  AIRCR = 0x05FA0700;
  inside[17] = pend_0_and_2;
  PEND(2);
  AIRCR = 0x05FA0000;
  PRIORITY(2) = 0x80;
  PEND(6);
  PRIORITY(2) = 0xC0;
  section("disabled");
  ICER = 1;
  PEND(1);
  show("  pending ", ISPR);
  ICPR = 1;
  ISER = 1;
  SYNC();
  section(" by STIR");
  REG(0xE000EF00) = 2;
  SYNC();
}

static void masks(void) {
  ASM("cpsid i");
  PEND(1);
  section("PRIMASK, and NMI");
  ICSR = 1u << 31;
  SYNC();
  ASM("wfi");
  section("woken");
  ASM("cpsie i; isb");
  WRITE(basepri, 0x80);
  WRITE(basepri_max, 0xC0);
  PEND(7);
  show("BASEPRI ", READ(basepri));
  section("");
  WRITE(basepri, 0);
  section("FAULTMASK ends with its handler");
  inside[16] = set_faultmask;
  PEND(3);
  show("  faultmask ", READ(faultmask));
  print("\n");
}

static void system_calls(void) {
  section("SVC, and PendSV after it");
  SYSTEM_PRIORITY(11) = 0x60, SYSTEM_PRIORITY(14) = 0xF0;
  inside[11] = pend_pendsv;
  ASM("svc 0");
  section("SVC where it cannot be taken");
  skip = 0;
  inside[16] = call_supervisor;
  PEND(1);
  section("the frame, on a stack that is not aligned, inside an IT block");
  inside[11] = show_frame;
  register uint32_t r0 __asm__("r0");
  ASM("mov r0, #1; mov r1, #2; mov r2, #3; mov r3, #4; mov r12, #5; sub sp, #4\n"
      "cmp r0, #1; itet eq; svceq 0; addne r0, #16; addeq r0, #32; add sp, #4" : "=r"(r0) :: "r1", "r2", "r3", "r12", "cc", "memory");
  uint32_t result = r0;
  show("  r0 ", result);
  section("\non the process stack, without privilege");
  inside[11] = regain_privilege;
  ASM("msr psp, %0; msr control, %1; isb; cpsid i; svc 0; msr control, %2; isb" :: "r"(0x20008000), "r"(3), "r"(0) : "memory");
  show("  psp ", READ(psp));
  show(" primask ", READ(primask));
  section("\nSysTick");
  inside[15] = count_tick;
  ASM("cpsid i");
  REG(0xE000E014) = 1000, REG(0xE000E018) = 0, REG(0xE000E010) = 7;
  while (!(ICSR & 1 << 26)) {}
  REG(0xE000E010) = 0;
  ASM("cpsie i; isb");
  show("  ticks ", ticks);
  print("\n");
}

static void faults(void) {
  skip = 2;
  ASM("udf 0");
  ASM("ldr r0, [%0]" :: "l"(0x30000000) : "r0", "memory");
  ASM("str r0, [%0]" :: "l"(0x30000004) : "memory");
  ASM("mov r0, %0; ldm r0!, {r1, r2}" :: "r"(0x20000002) : "r0", "r1", "r2", "memory");
  skip = 4;
  ASM("vmov s0, r0");
  CCR |= 1 << 4;
  ASM("udiv r0, %0, %1" :: "r"(1), "r"(0) : "r0", "memory");
  inside[3] = inside[6] = return_to_lr;
  ASM("blx %0" :: "r"(0x08000100) : "lr", "memory");
  inside[3] = inside[4] = return_to_lr;
  ASM("blx %0" :: "r"(0x40000001) : "lr", "memory");
  inside[3] = inside[4] = inside[6] = 0;
}

static void floating_point(void) {
  section("the FPU's frame");
  CPACR = 0xF << 20;
  SYNC();
  inside[17] = use_fpu;
  uint32_t first, last, status;
  ASM("vmov.f32 s0, #1.5; vmov.f32 s15, #2.5; vmsr fpscr, %3; str %4, [%5]; dsb; isb; vmov %0, s0; vmov %1, s15; vmrs %2, fpscr"
      : "=r"(first), "=r"(last), "=r"(status) : "r"(0x03400001), "r"(2), "r"(&ISPR) : "memory");
  show("  ", first);
  show(" ", last);
  show(" ", status);
  section("");
  WRITE(control, 0);
}

static void bit_band(void) {
  static volatile uint32_t word;
  volatile uint32_t *bits = (uint32_t *)(0x22000000 + 32 * ((uint32_t)&word - 0x20000000));
  word = 0x0F;
  bits[1] = 0, bits[13] = 1, bits[31] = 3, bits[2] = 2;
  show("bit-band ", word);
  show(" ", bits[13] << 4 | bits[12]);
  print("\n");
}

static void (*table[32])(void) __attribute__((aligned(512)));

static void start(void) {
  REG(0x4001100C) = 0x2008;
  priorities();
  masks();
  system_calls();
  section("faults as HardFault");
  faults();
  section("faults of their own");
  SHCSR = 7 << 16;
  faults();
  floating_point();
  bit_band();
  section("a wrong return, by vectors in RAM");
  table[6] = mend_return, table[11] = return_wrongly;
  skip = 0;
  VTOR = (uint32_t)table;
  SYNC();
  ASM("svc 0");
  section("end");
  AIRCR = 0x05FA0004;
  for (;;) {}
}

__attribute__((section(".vectors"), used)) static void (*const vectors[20])(void) = {(void *)0x20010000, start, [2 ... 19] = handler};
