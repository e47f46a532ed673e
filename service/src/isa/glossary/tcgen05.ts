// Fifth-generation tensor cores, and their tensor memory.
import type { Passage } from "../notation/glossary.ts";

function collector(key: string, matrix: string, buffer: (number: number) => string): Passage["lines"] {
  return {
    [`.collector::${key}::fill`]: (number) =>
      `Keeps ${matrix} in ${buffer(number)}, for later products to reuse.`,
    [`.collector::${key}::use`]: (number) =>
      `May take ${matrix} from ${buffer(number)}, where a fill left it, and keeps it there.`,
    [`.collector::${key}::lastuse`]: (number) =>
      `May take ${matrix} from ${buffer(number)}, where a fill left it, for the last time.`,
    [`.collector::${key}::discard`]: (number) =>
      `Reads ${matrix} from memory, and lets ${buffer(number)} be emptied.`,
  };
}

export const TCGEN05: readonly Passage[] = [
  {
    on: "tcgen05",
    lines: {
      ".alloc":
        "Reserves columns in all 128 lanes of tensor memory. They must be freed before the kernel exits.",
      ".dealloc": "Gives back the columns that `tcgen05.alloc` reserved at the address.",
      ".relinquish_alloc_permit":
        "Gives up the CTA's right to allocate: a later `tcgen05.alloc` in it is illegal.",
      ".exclusive": "The allocation is the only one while it lasts, and may be any multiple of 32 columns.",
      ".ld": "Reads tensor memory into registers, which are ready only after `tcgen05.wait::ld`.",
      ".st": "Writes registers to tensor memory, which is sure to hold them only after `tcgen05.wait::st`.",
      ".wait::ld": "Blocks until this thread's earlier `tcgen05.ld` operations have filled their registers.",
      ".wait::st": "Blocks until this thread's earlier `tcgen05.st` operations have reached tensor memory.",
      ".cp": "Copies to tensor memory from the matrix in shared memory that the descriptor describes.",
      ".shift": "Moves 32 bytes of each row of a matrix in tensor memory to the next row.",
      ".down": "The direction: every row but the last moves down by one.",
      ".mma":
        "One thread starts the whole product; the operand `instruction` gives its shape and exact types.",
      ".commit": "Has an mbarrier track the end of this thread's earlier asynchronous `tcgen05` operations.",
      ".fence::before_thread_sync":
        "Goes between `tcgen05` operations and the barrier or signal that hands over to another thread.",
      ".fence::after_thread_sync":
        "Goes between the barrier or wait that takes over from another thread and `tcgen05` operations.",
      ".cta_group::1":
        "Works on the tensor memory of this CTA alone. A kernel must use one group size throughout.",
      ".cta_group::2":
        "Works on the tensor memory of both CTAs of a pair. A kernel must use one group size throughout.",
      ".mbarrier::arrive::one": "The mbarrier gets one arrival when the operations have finished.",
      ".sync_restrict::shared::read::mma::a":
        "Arrives once the earlier products have read A from shared memory, though they may not have finished.",
      ".16x32bx2":
        "The shape: two accesses to 16 lanes of tensor memory, 32 bits in each, the second `splitOffset` further on.",
      ".#x#b": (lanes, bits) => `The shape: ${lanes} lanes of tensor memory, and ${bits} bits in each.`,
      ".warpx2::02_13":
        "Copies to two pairs of warps, 0 with 2 and 1 with 3; each warp of a pair gets half of the data.",
      ".warpx2::01_23":
        "Copies to two pairs of warps, 0 with 1 and 2 with 3; each warp of a pair gets half of the data.",
      ".warpx4": "Copies the same data to the lanes of all four warps.",
    },
  },
  { on: "tcgen05.alloc", spaces: ["the place for the address"] },
  { on: "tcgen05.alloc tcgen05.dealloc", types: ["an address in tensor memory"] },
  {
    on: "tcgen05.commit",
    spaces: ["the mbarrier"],
    lines: {
      ".cta_group::#": (size) =>
        `Tracks the operations that this thread issued with \`.cta_group::${size}\`.`,
    },
  },
  {
    on: "tcgen05.ld tcgen05.st",
    lines: {
      ".x#": (count) =>
        count === 1 ? "Moves the shape once." : `Repeats the shape ${count} times along the columns.`,
      ".pack::16b": "Packs the 16-bit values of two adjacent columns into each register.",
      ".unpack::16b": "Splits each register into two 16-bit values, for adjacent columns.",
      ".red": "Also gives each thread the minimum or the maximum of the values loaded from its lane.",
      ".spcompress": "Keeps two of every four values as it loads, and records their places in `metadata`.",
      ".min if .spcompress":
        "Keeps the two smallest of every four values; with `.red`, also finds the smallest of all.",
      ".max if .spcompress":
        "Keeps the two largest of every four values; with `.red`, also finds the largest of all.",
      ".min": "Finds the smallest of the values that the thread loads.",
      ".max": "Finds the largest of the values that the thread loads.",
    },
  },
  {
    on: "tcgen05.mma",
    lines: {
      ".ws": "Weight-stationary: the collector buffers hold B, in place of A, for reuse by later products.",
      ".kind::f16": "A and B hold 16-bit floats, `.f16` or `.bf16`.",
      ".kind::tf32": "A and B hold `.tf32` floats, and D holds `.f32`.",
      ".kind::i8": "A and B hold 8-bit integers, signed or not, and D holds `.s32`.",
      ".kind::ti16": "A and B hold integers from −2047 to 2047, in 16 bits each, and D holds `.s32`.",
      ".block#": (size) => `Every ${size} elements along K share one scale factor.`,
      ".ashift": "Also moves the rows of A in tensor memory down by one, all but the last.",
      ".decompress::lut::b": "B is stored as 3-bit indexes, into tables of `.e4m3` values in tensor memory.",
      ...collector("a", "A", () => "its collector buffer"),
      ...collector("b", "B", () => "its collector buffer"),
      ...collector("b#", "B", (number) => `collector buffer ${number}`),
    },
  },
];
