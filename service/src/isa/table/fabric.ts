// Transfers between GPUs through fabric handles: an endpoint and an offset in it.
import { type Chosen, type Family, numbersIn } from "../notation/entry.ts";
import { familyTargets, policy } from "./sets.ts";

const handle = "[endpoint, offset:u64]";
const tensor = "[tensorMap, endpoint, offset, coordinates:s32*<coordinates>]";
const ending = `size:u32, +[mbarrier] unchecked, ${policy}`;
const tensorEnding = `size:u32?, +[mbarrier] unchecked, ${policy}`;

function tensorSizes({ modifiers }: Chosen): Record<string, number> {
  return { coordinates: numbersIn(modifiers, /^\.(\d)d$/)[0] ?? 0 };
}

export const fabric: Family = {
  class: "memory",
  sets: {
    fetching: ".shared::cta $completeTx .mbarrier::report::fabric",
    sending: ".shared::cta .mbarrier::complete_tx::16B .mbarrier::report::fabric",
    relaxed: ".relaxed .sys|~(.sys)|~()",
    order: "{.L2::cache_hint@~9.4} $relaxed",
    tile: "{.tile|~.tiled} $override",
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
        `$fetching $order .b128 ; =[destination] unchecked, ${handle}, ${ending}`,
        `.tensor $dimensions $fetching $tile $order .b128 @9.4/107f ; =[destination] unchecked, ${tensor}, ${tensorEnding}`,
      ],
      computed: tensorSizes,
    },
    {
      name: "fabric.try_put.async",
      summary: "Starts copying from shared memory to a fabric handle; a failure is reported to the mbarrier.",
      needs: "@9.3/100",
      forms: [
        `{.multimem} $sending {.cp_mask} $order .b128 ; =${handle}, [source] unchecked, size:u32, +[mbarrier] unchecked, ${policy}, byteMask:b16 anyVector if .cp_mask`,
        `{.multimem} $sending .counted::bytes $order .b128 ; =[endpoint, offset, counter:u64], [source] unchecked, ${ending}`,
        `.tensor {.multimem} $dimensions $sending {.counted::bytes} $tile $order .b128 @9.4/107f ; =${tensor}, [source] unchecked, ${tensorEnding}`,
      ],
      computed: tensorSizes,
    },
    {
      name: "fabric.try_red.async",
      summary: "Starts combining shared memory into a fabric handle, element by element.",
      needs: "@9.3/100",
      forms: [
        `{.multimem} $sending $order $update ; +${handle}, [source] unchecked, ${ending}`,
        `{.multimem} $sending .counted::bytes $order $update ; +[endpoint, offset, counter:u64], [source] unchecked, ${ending}`,
        `.tensor {.multimem} $dimensions $sending {.counted::bytes} $tile $order $update @9.4/107f ; +${tensor}, [source] unchecked, ${tensorEnding}`,
      ],
      computed: tensorSizes,
    },
    {
      name: "fabric.try_pullred.async",
      summary:
        "Starts loading from every GPU behind a fabric handle, combining the values into shared memory.",
      needs: "@9.3/100",
      forms: [
        `.multimem $fetching $relaxed ($bitwise|$extremum|(.min|.max|.add (.acc::f16|~.acc::f32)) $fp8|.add (.u32|.u64|.f32)|.add {.acc::f32@/${familyTargets}} (.f16|.bf16)) .sync ; =[destination] unchecked, ${handle}, size:u32, +[mbarrier] unchecked, #mask=4294967295 unchecked`,
      ],
    },
    {
      name: "fabric.try_atom.async",
      summary: "Starts an atomic update at a fabric handle, with its operand and result in shared memory.",
      needs: "@9.4/100",
      forms: [
        `$sending $order ($bitwise|(.exch|.cas) (.b32|.b64|.b128)|(.min|.max|.add) (.u32|.u64|.f16x2|.bf16x2)|.add (.f32|.f64)) ; +${handle}, =[result], [source] unchecked, +[mbarrier] unchecked, ${policy}`,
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
