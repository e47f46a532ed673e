// Asynchronous matrix operations across a warpgroup of 128 threads.
import type { Family } from "../notation/entry.ts";
import { fragment, shapeOf } from "./fragments.ts";

/** N goes up to 256 in steps of 8 or, for integers past 32, of 16. */
function shapes(k: number, isInteger = false): string {
  const widths = Array.from({ length: 32 }, (_, index) => (index + 1) * 8);
  return widths
    .filter((n) => !isInteger || n <= 32 || n % 16 === 0)
    .map((n) => `.m64n${n}k${k}`)
    .join("|");
}

/** A is either in shared memory, behind a descriptor, or in registers; only the former can be transposed. */
function forms(modifiers: string, ending: string, isTransposable = false): string[] {
  const rest = `descriptorB:b64, metadata:b32 unchecked if .sp, #selector=0..3 if .sp, addToD:pred${ending}`;
  return [
    `${modifiers} ; +d:<d>, descriptorA:b64, ${rest}${isTransposable ? ", #transposeA=0/1, #transposeB=0/1" : ""}`,
    `${modifiers} ; +d:<d>, a:b32*4, ${rest}${isTransposable ? ", #transposeB=0/1" : ""}`,
  ];
}

const signs = ", #signA=-1/1, #signB=-1/1";
const needs = "@8.0/90a";

export const wgmma: Family = {
  class: "tensor-core",
  sets: {
    dense: ".sync (.aligned|~())",
    sparse: ".sp@8.2 $dense",
    m64nNk8: shapes(8),
    m64nNk16: shapes(16),
    m64nNk32: shapes(32),
    m64nNk64: shapes(64),
    m64nMk32: shapes(32, true),
    m64nMk64: shapes(64, true),
    m64nMk256: shapes(256, true),
    fp8: ".e4m3|.e5m2",
  },
  entries: [
    {
      name: "wgmma.mma_async",
      summary: "Starts D = A × B + D across the warpgroup, with B in shared memory.",
      needs,
      computed: ({ modifiers, types }) => ({ d: fragment(shapeOf(modifiers)[1] / 2, types[0]) }),
      forms: [
        ...forms(
          "($dense $m64nNk16|$sparse $m64nNk32) ((.f16|.f32) .f16 .f16|.f32 .bf16 .bf16)",
          signs,
          true,
        ),
        ...forms("($dense $m64nNk8|$sparse $m64nNk16) .f32 .tf32 .tf32", signs),
        ...forms("($dense $m64nNk32|$sparse $m64nNk64) (.f16|.f32) $fp8 $fp8", signs),
        ...forms("($dense $m64nMk32|$sparse $m64nMk64) {.satfinite} .s32 (.s8|.u8) (.s8|.u8)", ""),
        ...forms("$dense $m64nMk256 .s32 .b1 .b1 .and .popc", ""),
      ],
      rules: [".s8 .u8 -> @8.4"],
      tolerates: "$layout|.satfinite",
    },
    {
      name: "wgmma.fence",
      summary: "Orders earlier register accesses before the wgmma operations that follow.",
      needs,
      forms: ["$dense"],
    },
    {
      name: "wgmma.commit_group",
      summary: "Closes a group of pending wgmma operations.",
      needs,
      forms: ["$dense"],
    },
    {
      name: "wgmma.wait_group",
      summary: "Waits until at most so many wgmma groups are pending.",
      needs,
      forms: ["$dense ; #pending"],
    },
  ],
};
