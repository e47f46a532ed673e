// Arithmetic on bytes and halves picked out of 32-bit registers.
import type { Entry, Family } from "../notation/entry.ts";

const sources = "a:u32 selector, b:u32 selector";

/** With a third source, the result is combined with it, or merged into the part of it that `d` selects. */
function scalar(name: string, summary: string, modifiers: string): Entry {
  return {
    name,
    summary: `${summary} of chosen bytes, halves or words.`,
    needs: "@2.0/20",
    forms: [
      `${modifiers} ; =d:u32, ${sources}`,
      `${modifiers} (.add|.min|.max) ; =d:u32, ${sources}, c:u32`,
      `${modifiers} ; =d:u32 selector, ${sources}, c:u32`,
    ],
  };
}

function packed(name: string, summary: string, modifiers: string): Entry[] {
  return [
    ["2", "two pairs of halves"],
    ["4", "four pairs of bytes"],
  ].map(([lanes, what]) => ({
    name: `${name}${lanes}`,
    summary: `${summary} of ${what}.`,
    needs: "@3.0/30",
    forms: [`${modifiers} ; =d:u32 selector, ${sources}, c:u32`],
  }));
}

const operations = Object.entries({
  vadd: "Sum",
  vsub: "Difference",
  vabsdiff: "Absolute difference",
  vmin: "Minimum",
  vmax: "Maximum",
});

export const video: Family = {
  class: "other",
  sets: { word: ".u32|.s32", comparison: ".eq|.ne|.lt|.le|.gt|.ge" },
  entries: [
    ...operations.map(([name, summary]) => scalar(name, summary, "$word $word $word {.sat}")),
    scalar("vshl", "Left shift", "$word $word .u32 {.sat} (.clamp|.wrap)"),
    scalar("vshr", "Right shift", "$word $word .u32 {.sat} (.clamp|.wrap)"),
    scalar("vset", "Comparison", "$word $word $comparison"),
    {
      name: "vmad",
      summary: "Multiplies chosen bytes, halves or words and adds c; .po adds one more.",
      needs: "@2.0/20",
      forms: [
        "$word $word $word {.sat} {.shr7|.shr15} ; =d:u32, a:u32 selector minus, b:u32 selector minus, c:u32 minus",
        `$word $word $word .po {.sat} {.shr7|.shr15} ; =d:u32, ${sources}, c:u32`,
      ],
    },
    ...[...operations, ["vavrg", "Averages"] as const].flatMap(([name, summary]) =>
      packed(name, summary, "$word $word $word {.sat|.add}"),
    ),
    ...packed("vset", "Comparison", "$word $word $comparison {.add}"),
  ],
};
