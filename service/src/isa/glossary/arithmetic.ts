// Arithmetic, comparisons, and the video instructions.
import type { Chosen } from "../notation/entry.ts";
import type { Passage } from "../notation/glossary.ts";

const SCALAR_VIDEO = "vadd vsub vabsdiff vmin vmax vshl vshr vset";
const PACKED_VIDEO = ["vadd", "vsub", "vabsdiff", "vmin", "vmax", "vavrg", "vset"]
  .map((name) => `${name}2 ${name}4`)
  .join(" ");
const VIDEO_INPUTS = ["the parts of `a`", "the parts of `b`"];
const FLOATS = ".f16|.f16x2|.bf16|.bf16x2|.f32|.f64";
const OPERATORS = { ".eq": "==", ".ne": "!=", ".lt": "<", ".le": "<=", ".gt": ">", ".ge": ">=" };

/** A line for each comparison. `ending` is added to its key. */
function comparisons(line: (test: string) => string, ending = ""): Record<string, string> {
  return Object.fromEntries(
    Object.entries(OPERATORS).map(([word, operator]) => [word + ending, line(`\`a ${operator} b\``)]),
  );
}

/** One type is that of every operand. With several, an operand that has none of its own shares that of d. */
function mixed(ofSingle: readonly string[], ofFour: readonly string[]): Passage["types"] {
  return ({ types: [first = "", second] }: Chosen) => {
    if (!second) return [];
    return first === ".f32" ? ofSingle : first.endsWith("x4") ? ofFour : ["`d`", "`a`", "`b`", "`c`"];
  };
}

export const ARITHMETIC: readonly Passage[] = [
  {
    lines: {
      ".rn": "Rounds to the nearest value, and a tie to the even one.",
      ".rz": "Rounds towards zero, dropping the bits that do not fit.",
      ".rm": "Rounds down, towards −∞.",
      ".rp": "Rounds up, towards +∞.",
      ".ftz": "Flushes subnormal inputs and results to a zero of the same sign.",
      ".satfinite": "Turns a result that is too large into the largest finite value of the same sign.",
      ".relu": "Turns a negative result into 0.",
    },
  },
  {
    on: "add sub mul mad fma",
    lines: {
      ".sat if .f16|.f16x2|.f32": "Clamps the result to the range 0.0 to 1.0, and turns NaN into +0.0.",
      ".sat if .s32|.u32|.u16x2|.s16x2|.u8x4|.s8x4":
        "Clamps the result to the range of its type, where it would otherwise wrap around.",
      ".sat": "Clamps the result: an integer to the range of its type, and a float to the range 0.0 to 1.0.",
    },
  },
  {
    on: "add sub mul",
    lines: {
      ".rn":
        "Rounds to nearest, ties to even. That is the default, but writing it keeps ptxas from fusing this into an `fma`.",
    },
  },
  { on: "add sub", types: mixed(["`d` and `b`", "`a`"], ["`d` and `b`", "`a`"]) },
  { on: "mul", types: mixed([], ["`d`", "`a`", "`b`"]) },
  {
    on: "fma",
    types: mixed(["`d` and `c`", "`a` and `b`"], ["`d` and `c`", "`a`", "`b`"]),
    lines: {
      ".oob": "Gives +0.0 if an input is the special NaN that a tensor copy puts for elements out of bounds.",
    },
  },
  {
    on: "add addc mad madc",
    lines: { ".cc": "Saves the carry out in the carry flag, for a later `addc` or `madc`." },
  },
  { on: "sub subc", lines: { ".cc": "Saves the borrow in the carry flag, for a later `subc`." } },
  {
    on: "mul mad madc",
    lines: {
      ".lo": "Takes the low half of the double-width product, as C's multiplication does.",
      ".hi": "Takes the high half of the double-width product.",
      ".wide": "Takes the whole product, so d is twice as wide as the type.",
    },
  },
  { on: "mul.wide mad.wide setp", types: ["`a` and `b`"] },
  {
    on: "mul24 mad24",
    lines: {
      ".lo": "Takes bits 0 to 31 of the 48-bit product.",
      ".hi": "Takes bits 16 to 47 of the 48-bit product.",
      ".sat": "Clamps the sum to the range of `.s32`, where it would otherwise wrap around.",
    },
  },
  {
    on: "clmad",
    lines: {
      ".lo": "Takes the low 64 bits of the 128-bit carry-less product.",
      ".hi": "Takes the high 64 bits of the 128-bit carry-less product.",
    },
  },
  {
    on: "dp4a dp2a",
    lines: { ".s32": "Signed, so each is sign-extended.", ".u32": "Unsigned, so each is zero-extended." },
  },
  { on: "dp4a", types: ["the four bytes of `a`", "the four bytes of `b`"] },
  {
    on: "dp2a",
    types: ["the two halves of `a`", "the bytes of `b`"],
    lines: {
      ".lo": "Multiplies the halves of a by bytes 0 and 1 of b.",
      ".hi": "Multiplies the halves of a by bytes 2 and 3 of b.",
    },
  },
  {
    on: "min max",
    lines: {
      ".NaN": "Gives NaN if any input is NaN. Without it, a NaN input is passed over.",
      ".xorsign": "Makes the result negative if just one of a and b is.",
      ".abs": "Compares the inputs' absolute values, and gives the magnitude of the one that it picks.",
    },
  },
  {
    on: "div",
    lines: {
      ".approx": "Computes a × (1 / b) quickly: within 2 ulp if the size of b is from 2⁻¹²⁶ to 2¹²⁶.",
      ".full": "Approximates within 2 ulp for all inputs, which is quicker than IEEE 754 rounding.",
    },
  },
  {
    on: "rcp",
    lines: {
      ".approx if .f64": "Uses only the upper 32 bits of a, and leaves the lower 32 bits of the result zero.",
      ".approx": "Gives a quick approximation, within 1 ulp for `.f32`.",
    },
  },
  { on: "sqrt", lines: { ".approx": "Gives a quick approximation, with a relative error of at most 2⁻²³." } },
  {
    on: "rsqrt",
    lines: {
      ".approx if .f64":
        "Gives an approximation. With `.ftz` it is a coarse one, from the upper 32 bits of a alone.",
      ".approx": "Gives a quick approximation, with a relative error under 2⁻²² for `.f32`.",
    },
  },
  {
    on: "sin cos",
    lines: {
      ".approx":
        "Gives a quick approximation: the error is under 2⁻²⁰ within ±2π, and has no bound beyond ±100π.",
    },
  },
  {
    on: "lg2",
    lines: {
      ".approx":
        "Gives a quick approximation, within 2⁻²²: an absolute error for a from 0.5 to 2, and relative elsewhere.",
    },
  },
  {
    on: "ex2",
    lines: {
      ".approx":
        "Gives a quick approximation: within 2 ulp for `.f32`, and a relative 2⁻⁹ for `.f16` and 2⁻⁷ for `.bf16`.",
    },
  },
  {
    on: "tanh",
    lines: {
      ".approx":
        "Gives a quick approximation: within a relative 2⁻¹¹ for `.f32`, and an absolute 2⁻¹⁰ for `.f16` and 2⁻⁸ for `.bf16`.",
    },
  },

  {
    on: "set setp",
    lines: {
      ".lo": "True if `a < b` as unsigned integers: lower.",
      ".ls": "True if `a <= b` as unsigned integers: lower or same.",
      ".hi": "True if `a > b` as unsigned integers: higher.",
      ".hs": "True if `a >= b` as unsigned integers: higher or same.",
      ".num": "True if neither a nor b is NaN.",
      ".nan": "True if a or b is NaN.",
      ...comparisons((test) => `True if ${test}, or if either is NaN: the u is for unordered.`, "u"),
      ...comparisons((test) => `True if ${test}; false if either is a NaN.`, ` if ${FLOATS}`),
      ...comparisons((test) => `True if ${test}.`),
      ".and": "Then combines the outcome with the predicate c: true if both are.",
      ".or": "Then combines the outcome with the predicate c: true if either is.",
      ".xor": "Then combines the outcome with the predicate c: true if just one is.",
      ".ftz": "Takes a subnormal input for zero.",
    },
  },
  {
    on: "set",
    types: ({ types: [first = ""] }) => (/^\.[us]\d+x/.test(first) ? [] : ["the result", "`a` and `b`"]),
  },
  {
    on: "slct",
    types: ["`d`, `a` and `b`", "`c`, whose sign chooses"],
    lines: { ".ftz": "Takes a subnormal c for zero, which chooses a. The chosen value is copied as it is." },
  },
  {
    on: "testp",
    types: ["`a`"],
    lines: {
      ".finite": "True unless a is an infinity or NaN.",
      ".infinite": "True if a is +∞ or −∞.",
      ".number": "True unless a is NaN; an infinity counts as a number.",
      ".notanumber": "True if a is NaN.",
      ".normal": "True if a is finite and not subnormal; zero counts as normal.",
      ".subnormal": "True if a is not zero, and smaller in size than every normal float.",
    },
  },

  {
    on: "vset vset2 vset4",
    types: VIDEO_INPUTS,
    lines: comparisons((test) => `Gives 1 where ${test} holds for the chosen parts, and 0 elsewhere.`),
  },
  {
    on: `${SCALAR_VIDEO} ${PACKED_VIDEO} vmad`,
    types: ["the result", ...VIDEO_INPUTS],
    lines: {
      ".s32": "Signed, be it a word, a half or a byte.",
      ".u32": "Unsigned, be it a word, a half or a byte.",
      ".sat": "Clamps the result to the signed or unsigned range of the word, half or byte that receives it.",
    },
  },
  {
    on: SCALAR_VIDEO,
    lines: {
      ".add": "Then adds c to the result.",
      ".min": "Then takes the smaller of the result and c.",
      ".max": "Then takes the larger of the result and c.",
    },
  },
  {
    on: PACKED_VIDEO,
    lines: { ".add": "Adds c and the results of the chosen lanes into one sum, in place of packing them." },
  },
  {
    on: "vmad",
    lines: {
      ".po": "Adds one more, a × b + c + 1, as rounding an average needs.",
      ".shr#": (bits) => `Shifts the sum right by ${bits} bits, before any clamping.`,
    },
  },
];
