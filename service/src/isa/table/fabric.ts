// Transfers between GPUs through fabric handles: an endpoint and an offset in it.
import type { Family } from "../notation/entry.ts";
import { byteMask, familyTargets, policy } from "./sets.ts";
import { tileAddress, tileRules, tileSizes } from "./tensor-maps.ts";

/** ptxas takes a register for such an address even without the brackets. */
function inShared(name: string): string {
  return `[${name}:shared] or ${name}:u32/u64 register`;
}

const handleParts = "endpoint:u32, offset:u64, counter:u64 if .counted::bytes";
const handle = `[${handleParts}]`;
const tensor = tileAddress(handleParts);
const destination = `=${inShared("destination")}`;
const source = inShared("source");
const mbarrier = `+${inShared("mbarrier")}`;
const ending = `size:u32, ${mbarrier}, ${byteMask}, ${policy}`;

export const fabric: Family = {
  class: "memory",
  sets: {
    fetching: ".shared::cta $completeTx .mbarrier::report::fabric",
    sending: ".shared::cta .mbarrier::complete_tx::16B .mbarrier::report::fabric",
    relaxed: ".relaxed .sys|~(.sys)|~()",
    order: "{.L2::cache_hint@~9.4} $relaxed",
    tile: "{.tile|~.tiled} .override::global_address {$sizeOverride}",
    bitwise: "(.and|.or|.xor) (.b32|.b64)",
    extremum: "(.min|.max) (.u32|.s32|.u64|.s64|.f16|.bf16)",
    update: "$bitwise|$extremum|.add (.u32|.u64|.f16|.bf16|.f32|.f64)",
    fp8: `(.e4m3|.e5m2)@/${familyTargets}`,
  },
  entries: [
    {
      name: "fabric.try_get.async",
      summary: "Starts copying from a fabric handle to shared memory; a failure is reported to the mbarrier.",
      needs: "@9.3/100",
      forms: [
        `$fetching $order .b128 ; ${destination}, ${handle}, ${ending}`,
        `.tensor $dimensions $fetching $tile $order .b128 @9.4/107f ; ${destination}, ${tensor}, ${mbarrier}, ${policy}`,
      ],
      computed: tileSizes,
      rules: tileRules,
    },
    {
      name: "fabric.try_put.async",
      summary: "Starts copying from shared memory to a fabric handle; a failure is reported to the mbarrier.",
      needs: "@9.3/100",
      forms: [
        `{.multimem} $sending {.cp_mask|.counted::bytes} $order .b128 ; =${handle}, ${source}, ${ending}`,
        `.tensor {.multimem} $dimensions $sending {.counted::bytes} $tile $order .b128 @9.4/107f ; =${tensor}, ${source}, ${ending}`,
      ],
      computed: tileSizes,
      rules: tileRules,
    },
    {
      name: "fabric.try_red.async",
      summary: "Starts combining shared memory into a fabric handle, element by element.",
      needs: "@9.3/100",
      forms: [
        `{.multimem} $sending {.counted::bytes} $order $update ; +${handle}, ${source}, ${ending}`,
        `.tensor {.multimem} $dimensions $sending {.counted::bytes} $tile $order ($update|.and|.or|.xor|.add|.min|.max) @9.4/107f ; +${tensor}, ${source}, ${ending}`,
      ],
      computed: tileSizes,
      rules: tileRules,
    },
    {
      name: "fabric.try_pullred.async",
      summary:
        "Starts loading from every GPU behind a fabric handle, combining the values into shared memory.",
      needs: "@9.3/100",
      forms: [
        `.multimem $fetching $relaxed ($bitwise|$extremum|(.min|.max|.add (.acc::f16|~.acc::f32)) $fp8|.add (.u32|.u64|.f32)|.add {.acc::f32@/${familyTargets}} (.f16|.bf16)) .sync ; =[destination] or destination:u32/b64 register symbol, ${handle}, size:u32, +[mbarrier], #mask=4294967295 or mask:u32 register`,
      ],
    },
    {
      name: "fabric.try_atom.async",
      summary: "Starts an atomic update at a fabric handle, putting the old value in shared memory.",
      needs: "@9.4/100",
      forms: [
        `$sending $order ($bitwise|(.exch|.cas) (.b32|.b64|.b128)|(.min|.max|.add) (.u32|.u64|.f16x2|.bf16x2)|.add (.f32|.f64)) ; +${handle}, =[result], ${source}, ${mbarrier}, ${policy}`,
      ],
    },
    {
      name: "fabric.submit",
      summary: "Sends off the fabric operations that this thread has started.",
      needs: "@9.3/100",
      forms: ["{.op_restrict::fetching}"],
    },
    {
      name: "fabric.wait",
      summary: "Waits until submitted fabric operations have read their shared memory.",
      needs: "@9.3/100",
      forms: [".sync_restrict::reads"],
    },
  ],
};
