// Warp-wide matrix operations whose register layout is left to the implementation.
import type { Chosen, Entry, Family } from "../notation/entry.ts";
import { fragment, shapeOf } from "./fragments.ts";

function fragments(
  modifiers: readonly string[],
  input = "",
  result = "",
  addend = "",
): Record<string, string> {
  const [m, n, k] = shapeOf(modifiers);
  // Every thread holds 16 elements of an .f16 input, whatever the shape.
  const share = (elements: number) => fragment(input === ".f16" ? 16 : elements / 32, input);
  return {
    a: share(m * k),
    b: share(k * n),
    c: fragment((m * n) / 32, addend),
    d: fragment((m * n) / 32, result),
  };
}

function ofOneType({ modifiers, types: [type] }: Chosen): Record<string, string> {
  return fragments(modifiers, type, type, type);
}

function loadInput(matrix: "a" | "b", layout: string): Entry {
  const operands = `=d:<${matrix}>, [address], stride:u32?`;
  return {
    name: `wmma.load.${matrix}`,
    summary: `Loads this thread's share of matrix ${matrix.toUpperCase()}.`,
    needs: "@6.0/70",
    computed: ofOneType,
    tolerates: "$vector",
    forms: [
      `$warp $layout ($shape {$from} (.f16|$byte@6.3/72|.bf16@7.0/80)|.m16n16k8 {$from} .tf32 @7.0/80|.m8n8k4 {$from} .f64 @7.0/80) ; ${operands}`,
      `$warp ${layout} (.m8n8k32 {$from} $nibble|.m8n8k128 {$from} .b1) @6.3/75 ; ${operands}`,
    ],
  };
}

const accumulator =
  "$warp $layout ($shape {$from} (.f16|.f32|.s32@6.3/72)|(.m8n8k32|.m8n8k128) {$from} (.s32|~.f32) @6.3/75|.m16n16k8 {$from} .f32 @7.0/80|.m8n8k4 {$from} .f64 @7.0/80)";
const product = "=d:<d>, a:<a>, b:<b>, c:<c>";

export const wmma: Family = {
  class: "tensor-core",
  sets: {
    warp: ".sync (.aligned@6.3|~@<6.3)",
    shape: ".m16n16k16|(.m8n32k16|.m32n8k16)@6.1",
    from: ".global|$sharedCta",
    vector: ".v2|.v4|.v8",
    byte: ".s8|.u8",
    nibble: ".s4|.u4",
  },
  entries: [
    loadInput("a", ".row"),
    loadInput("b", ".col"),
    {
      name: "wmma.load.c",
      summary: "Loads this thread's share of the accumulator.",
      needs: "@6.0/70",
      computed: ofOneType,
      forms: [`${accumulator} ; =d:<c>, [address], stride:u32?`],
      tolerates: "$oddTypes|$vector",
    },
    {
      name: "wmma.store.d",
      summary: "Stores this thread's share of the result.",
      needs: "@6.0/70",
      computed: ofOneType,
      forms: [`${accumulator} ; =[address], d:<d>, stride:u32?`],
      tolerates: "$oddTypes|$vector",
    },
    {
      name: "wmma.mma",
      summary: "Computes D = A × B + C across the warp.",
      needs: "@6.0/70",
      computed: ({ modifiers, types }) =>
        fragments(modifiers, types.length === 2 ? ".f16" : types[1], types[0], types.at(-1)),
      forms: [
        `$warp $layout $layout $shape (.f16|.f32) (.f16|.f32) {~.satfinite@<6.5} ; ${product}`,
        `$warp $layout $layout $shape .s32 (.s8 .s8|.u8 .u8) .s32 {.satfinite} @6.3/72 ; ${product}`,
        `$warp $layout $layout ($shape .f32 .bf16 .bf16|.m16n16k8 .f32 .tf32 .tf32) .f32 @7.0/80 ; ${product}`,
        `$warp $layout $layout (.m8n8k4|~.m16n16k8) {$rounding} .f64 .f64 .f64 .f64 @7.0/80 ; ${product}`,
        `$warp .row .col .m8n8k32 .s32 (.s4 .s4|.u4 .u4) .s32 {.satfinite} @6.3/75 ; ${product}`,
        `(.xor|.and@7.1/80) .popc $warp .row .col .m8n8k128 .s32 .b1 .b1 .s32 @6.3/75 ; ${product}`,
      ],
    },
  ],
};
