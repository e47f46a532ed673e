// Logic, shifts, bit fields and permutations.
import type { Passage } from "../notation/glossary.ts";

export const BITS: readonly Passage[] = [
  {
    on: "lop3",
    lines: {
      ".and": "Also sets p, to true if d is not zero and q is true.",
      ".or": "Also sets p, to true if d is not zero or q is true.",
    },
  },
  {
    on: "shf",
    lines: {
      ".l": "Shifts left, so the top bits of `low` enter `high` from below. With one register for both, it rotates.",
      ".r": "Shifts right, so the bottom bits of `high` enter `low` from above. With one register for both, it rotates.",
    },
  },
  {
    on: "shf vshl vshr",
    lines: {
      ".clamp": "Takes a shift count above 32 for 32.",
      ".wrap": "Takes the shift count modulo 32.",
    },
  },
  {
    on: "szext",
    lines: {
      ".clamp": "Leaves a as it is if the length is 32 or more.",
      ".wrap": "Takes the length modulo 32, so a length of 32 gives 0.",
    },
  },
  {
    on: "bmsk",
    lines: {
      ".clamp": "Gives 0 for a start of 32 or more, and runs up to bit 31 for a length of 32 or more.",
      ".wrap": "Takes the start and the length modulo 32, so a length of 32 gives 0.",
    },
  },
  { on: "popc clz bfind", types: ["`a`"] },
  {
    on: "bfind",
    lines: {
      ".shiftamt": "Gives the left shift that would bring the bit to the top, in place of its position.",
    },
  },
  {
    on: "prmt",
    lines: {
      ".f4e":
        "Forward extract: the four bytes of b:a from byte n upwards, where n is the selector's low 2 bits.",
      ".b4e":
        "Backward extract: the four bytes of b:a from byte n downwards, wrapping to 7; n is the selector's low 2 bits.",
      ".rc8": "Fills all four bytes with the byte of a that the selector's low 2 bits pick.",
      ".rc16": "Fills both halves with the half of a that the selector's lowest bit picks.",
      ".ecl":
        "Edge clamp left: copies byte n of a over the bytes below it, where n is the selector's low 2 bits.",
      ".ecr":
        "Edge clamp right: copies byte n of a over the bytes above it, where n is the selector's low 2 bits.",
    },
  },
];
