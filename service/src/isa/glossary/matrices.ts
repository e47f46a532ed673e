// Matrix products across a warp or a warpgroup, and their loads and stores.
import type { Passage } from "../notation/glossary.ts";

const PRODUCT = ["D, the result", "A", "B", "C, the addend"];

function matrices(count: number): string {
  return count === 1 ? "one matrix" : `${count} matrices`;
}

export const MATRICES: readonly Passage[] = [
  {
    on: "mma wmma wgmma",
    lines: {
      ".m8n8k4 if .f16":
        "The shape: A is 8 × 4, B is 4 × 8, and the result is 8 × 8. The warp does four such products at once.",
      ".m#n#k#": (m, n, k) => `The shape: A is ${m} × ${k}, B is ${k} × ${n}, and the result is ${m} × ${n}.`,
      ".row": "Row-major, with the elements of a row next to each other.",
      ".col": "Column-major, with the elements of a column next to each other.",
      ".satfinite":
        "Clamps a sum that overflows to the range of the result's type; without it, an integer wraps around.",
      ".and": "Multiplies two bits by AND.",
      ".xor": "Combines two bits by XOR, in place of multiplying them.",
      ".popc": "Sums along a row and a column by counting the bits that come out as 1.",
    },
  },
  {
    on: "mma wgmma tcgen05.mma",
    lines: { ".sp": "A is sparse: half of it is zeros that are not stored, and `metadata` places the rest." },
  },
  {
    on: "mma tcgen05.mma",
    lines: {
      ".kind::f8f6f4": "A and B hold floats of 8, 6 or 4 bits, with no scale factors.",
      ".kind::mxf8f6f4":
        "A and B hold floats of 8, 6 or 4 bits, with a `.ue8m0` scale factor for each block.",
      ".kind::mxf4": "A and B hold 4-bit floats, two to a byte, with a `.ue8m0` scale factor for each block.",
      ".kind::mxf4nvf4":
        "A and B hold 4-bit floats, two to a byte, with scale factors as in MXFP4 or in NVFP4.",
      ".block_scale":
        "First multiplies each block along K of A and B by its own factor, from `scaleA` and `scaleB`.",
      ".scale_vec::#X": (count) =>
        `Each row of A and each column of B has ${count === 1 ? "one scale factor" : `${count} scale factors, for equal blocks along K`}.`,
    },
  },
  {
    on: "mma",
    types: [...PRODUCT, "the scale factors"],
    layouts: ["A", "B"],
    lines: {
      ".sp::ordered_metadata":
        "A is sparse, as with `.sp`, and the indexes in `metadata` are promised to be in rising order.",
    },
  },
  {
    on: "wmma",
    lines: {
      ".load": "Reads a matrix from memory, and spreads it over the warp's registers in an unspecified way.",
      ".store": "Collects a matrix from the warp's registers, and writes it to memory.",
      ".mma": "Multiplies and adds the fragments that `wmma.load` or an earlier product left in registers.",
      ".a": "The matrix is A, the left factor, of M × K elements.",
      ".b": "The matrix is B, the right factor, of K × N elements.",
      ".c": "The matrix is C, the addend, of M × N elements.",
      ".d": "The matrix is D, the result, of M × N elements.",
    },
  },
  { on: "wmma.load wmma.store", types: ["the elements"], layouts: ["the matrix in memory"] },
  {
    on: "wmma.mma",
    // A product of .f16 matrices names only the types of D and C.
    types: ({ types: [, second] }) =>
      second === ".f16" || second === ".f32"
        ? ["D, the result", "C, the addend (A and B are `.f16`)"]
        : PRODUCT,
    layouts: ["A", "B"],
  },
  {
    on: "wgmma",
    types: ["D, the accumulator", "A", "B"],
    lines: {
      ".mma_async":
        "Only starts the product: its registers must be left alone until `wgmma.wait_group` has seen it end.",
      ".fence":
        "Is needed before the first product, and again after other instructions touch a product's registers.",
      ".commit_group":
        "Bundles the products started since the last commit into a group, which `wait_group` can wait for.",
      ".wait_group": "Waits for the oldest groups, leaving at most `pending` of the newest unfinished.",
      ".aligned": "Promises that all 128 threads of the warpgroup execute this same instruction.",
    },
  },
  {
    on: "ldmatrix stmatrix movmatrix",
    lines: {
      ".m#n#": (rows, columns) => `The shape: each matrix is ${rows} × ${columns} elements.`,
      ".trans": "Transposes each matrix on the way, so that rows become columns.",
      ".b8": "Each element has 8 bits, of any type.",
      ".b16": "Each element has 16 bits, of any type.",
      ".x# if .m16n16": (count) => `Moves ${matrices(count)}, into ${2 * count} registers of each thread.`,
      ".x#": (count) =>
        `Moves ${matrices(count)}. Lanes 0 to ${8 * count - 1} each give the address of one row.`,
    },
  },
  {
    on: "ldmatrix",
    types: ({ types: [first] }) =>
      first === ".s8" ? ["an element in a register", "an element in memory"] : [],
  },
  {
    on: "ldmatrix tcgen05.cp",
    lines: {
      ".b8x16": "The format at the destination: every 16 elements are spread out over 16 bytes.",
      ".b6x16_p32": "The format at the source: 16 packed elements of 6 bits, and then 32 bits of padding.",
      ".b4x16_p64": "The format at the source: 16 packed elements of 4 bits, and then 64 bits of padding.",
    },
  },
];
