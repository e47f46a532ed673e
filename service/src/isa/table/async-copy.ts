// Asynchronous copies: per thread, in bulk, and through tensor maps.
import type { Family } from "../notation/entry.ts";
import { byteMask, ctaMask, familyTargets, policy, tensorMemoryTargets } from "./sets.ts";
import { tileAddress, tileRules, tileSizes } from "./tensor-maps.ts";

const size = "size:u32=0..1048560%16";
const copy = `=[destination], [source:S2], ${size}`;
const reduce = `+[destination], [source:S2], ${size}`;
const mbarrier = "+[mbarrier:shared] or mbarrier:u64/u16";
const tensor = tileAddress("address:u64 if .override::global_address");
const im2col = "offsets:u16*<offsets> if .im2col|.im2col::w|.im2col::w::128";
const orderedTargets = "@9.3@~/90a,100f,110f";

/** The fields of a tensor map that take a code. Later codes come with later targets. */
function codedFields(): string[] {
  return [
    [".elemtype", `0..15 @8.7/${familyTargets}`],
    [".elemtype", "0..12"],
    [".interleave_layout", "0..2"],
    [".swizzle_mode", "0..4 @8.8/103a,107a"],
    [".swizzle_mode", "0..3"],
    [`.swizzle_atomicity@8.6/${familyTargets}`, "0..3"],
    [".fill_mode", "0/1"],
  ].map(
    ([field, codes]) => `.tile ${field} {.global|.shared::cta} .b1024 .b32 ; =[address], #value=${codes}`,
  );
}

export const asyncCopy: Family = {
  class: "memory",
  sets: {
    // A bulk copy is weak, or relaxed with a scope and the width that is atomic.
    order: `{.weak${orderedTargets}|.relaxed $scope .b128 ${orderedTargets}|~.b128}`,
    clusterOrder: `{.weak${orderedTargets}|.relaxed (.cta|.cluster) .b128 ${orderedTargets}|~.b128}`,
    report: `(${["disabled", "validity::per_element::ff", ...["8", "80", "8000", "80000000"].map((pattern) => `validity::per_16bytes::${pattern}`)].map((kind) => `.mbarrier::report::${kind}`).join("|")})@9.4/107f`,
    loadMode: `.tile|.im2col|(.tile::gather4|.im2col::w)@8.6/100|.im2col::w::128@8.6/${tensorMemoryTargets}`,
    storeMode: ".tile|.im2col_no_offs|.im2col_no_offs::w@9.4/107f",
    override: "{.override::global_address@9.4/107f} {$sizeOverride}",
    eviction: ".L2::evict_last@9.4/107f",
    bareEviction: ".evict_normal|.evict_first|.evict_last|.evict_unchanged|.no_allocate",
    operation: ".add|.min|.max|.inc|.dec|.and|.or|.xor",
    globalUpdate:
      "(.and|.or|.xor) (.b32|.b64)|(.inc|.dec) .u32|(.min|.max) (.u32|.s32|.u64|.s64|.f16|.bf16)|.add (.u32|.s32|.u64|.f32|.f64)|.add .noftz (.f16|.bf16|.f32@9.4)",
  },
  entries: [
    {
      name: "cp.async",
      summary: "Starts copying a few bytes from global to shared memory; those past sourceSize become zeros.",
      needs: "@7.0/80",
      forms: [
        `(.ca|.cg) (.shared|.shared::cta@~7.8) .global {$hint} {$prefetchSize} ; =[destination], [source:S2], #size=<sizes>, sourceSize:u32=0..? <=size, ${policy}`,
        `(.ca|.cg) (.shared|.shared::cta@~7.8) .global {$hint} {$prefetchSize} ; =[destination], [source:S2], #size=<sizes>, ignoreSource:pred register @7.5, ${policy}`,
      ],
      computed: ({ modifiers }) => ({ sizes: modifiers.includes(".cg") ? "16" : "4/8/16" }),
    },
    {
      name: "cp.async.commit_group",
      summary: "Closes a group of this thread's pending cp.async copies.",
      needs: "@7.0/80",
      forms: [""],
    },
    {
      name: "cp.async.wait_group",
      summary: "Waits until at most so many cp.async groups are pending.",
      needs: "@7.0/80",
      forms: ["; #pending"],
    },
    {
      name: "cp.async.wait_all",
      summary: "Waits for all of this thread's cp.async copies.",
      needs: "@7.0/80",
      forms: [""],
    },
    {
      name: "cp.async.mbarrier.arrive",
      summary: "Makes an mbarrier see an arrival once this thread's cp.async copies finish.",
      needs: "@7.0/80",
      forms: [`{.noinc} {$sharedCta} .b64 ; +[mbarrier]`],
    },
    {
      name: "cp.async.bulk",
      summary: "Starts copying a block of memory from the second state space to the first.",
      needs: "@8.0/90",
      forms: [
        `$order .shared::cta .global $completeTx {$report} {$hint} {.ignore_oob@9.2} @8.6 ; ${copy}, ignoreLeft:u32=0..15 if .ignore_oob, ignoreRight:u32=0..15 if .ignore_oob, ${mbarrier}, ${policy}`,
        `$order .shared::cluster .global $completeTx {$report} {$multicast} {$hint} ; ${copy}, ${mbarrier}, ${ctaMask}, ${policy}`,
        `$clusterOrder .shared::cluster .shared::cta $completeTx ; ${copy}, ${mbarrier}`,
        `$order .global .shared::cta .bulk_group {$hint} {.cp_mask@8.6/100} ; ${copy}, ${policy}, ${byteMask}`,
      ],
      rules: [".relaxed .shared::cluster .global -> @/90a,100f,110f"],
    },
    {
      name: "cp.reduce.async.bulk",
      summary: "Starts combining a block of shared memory into another block, element by element.",
      needs: "@8.0/90",
      forms: [
        `{.relaxed (.cta|.cluster) @9.3} .shared::cluster .shared::cta $completeTx ((.and|.or|.xor) .b32|(.inc|.dec) .u32|(.min|.max) (.u32|.s32)|.add (.u32|.s32|.u64)) ; ${reduce}, ${mbarrier}`,
        `{.relaxed $scope @9.3} .global .shared::cta .bulk_group {$hint} $globalUpdate ; ${reduce}, ${policy}`,
      ],
    },
    {
      name: "cp.async.bulk.prefetch",
      summary: "Hints that a block of global memory should be brought into the L2 cache.",
      needs: "@8.0/90",
      forms: [`.L2 .global {$hint|$eviction} ; [source], ${size}, ${policy}`],
      tolerates: "$bareEviction",
    },
    {
      name: "cp.async.bulk.tensor",
      summary: "Starts copying a tile of a tensor, as a tensor map describes it.",
      needs: "@8.0/90",
      computed: tileSizes,
      forms: [
        `$dimensions (.shared::cluster|.shared::cta@8.6) .global {$loadMode} $completeTx {$report} {$multicast} {$ctaGroup@8.6/${tensorMemoryTargets}} {$hint} $override ; =[destination] bare element, ${tensor}, +[mbarrier:shared] bare element, ${im2col}, ${ctaMask}, ${policy} ; Starts loading a tile of a tensor into shared memory.`,
        `$dimensions .global .shared::cta {$storeMode|.tile::scatter4@8.6/${tensorMemoryTargets}} .bulk_group {$hint} $override ; =${tensor}, [source:S2] bare element, ${policy} ; Starts storing a tile from shared memory into a tensor.`,
      ],
      rules: [
        ...tileRules,
        "$multicast .shared::cta -> never",
        `.tile::gather4|.im2col::w .shared::cluster -> @8.6/${tensorMemoryTargets}`,
      ],
    },
    {
      name: "cp.reduce.async.bulk.tensor",
      summary: "Starts combining a tile from shared memory into a tensor, element by element.",
      needs: "@8.0/90",
      computed: tileSizes,
      forms: [
        `$dimensions .global .shared::cta $operation {$storeMode} .bulk_group {$hint} $override ; +${tensor}, [source:S2] bare element, ${policy}`,
      ],
      rules: tileRules,
    },
    {
      name: "cp.async.bulk.prefetch.tensor",
      summary: "Hints that a tile of a tensor should be brought into the L2 cache.",
      needs: "@8.0/90",
      computed: tileSizes,
      forms: [
        `$dimensions .L2 .global {$loadMode} {$hint|$eviction} $override ; ${tensor}, ${im2col}, ${policy}`,
      ],
      rules: [...tileRules, `.tile::gather4|.im2col::w -> @8.6/${tensorMemoryTargets}`],
      tolerates: "$bareEviction",
    },
    {
      name: "cp.async.bulk.commit_group",
      summary: "Closes a group of this thread's pending bulk operations.",
      needs: "@8.0/90",
      forms: [""],
    },
    {
      name: "cp.async.bulk.wait_group",
      summary: "Waits until at most so many bulk groups are pending or, with .read, still reading.",
      needs: "@8.0/90",
      forms: ["{.read} ; #pending"],
    },
    {
      name: "multimem.cp.async.bulk",
      summary: "Starts copying a block of shared memory to every GPU behind a multimem address.",
      needs: "@9.1/90",
      forms: [`$order .global .shared::cta .bulk_group {.cp_mask@/100} ; ${copy}, ${byteMask}`],
    },
    {
      name: "multimem.cp.reduce.async.bulk",
      summary: "Starts combining a block of shared memory into every GPU behind a multimem address.",
      needs: "@9.1/90",
      forms: [`{.relaxed $scope @9.3} .global .shared::cta .bulk_group $globalUpdate ; ${reduce}`],
    },
    {
      name: "applypriority.async.bulk",
      summary: "Starts setting the L2 eviction priority of a block of global memory.",
      needs: "@9.4/107f",
      forms: ["{.global} .bulk_group .L2::evict_normal ; [address], size:u32"],
    },
    {
      name: "applypriority.async.bulk.tensor",
      summary: "Starts setting the L2 eviction priority of a tile of a tensor.",
      needs: "@9.4/107f",
      computed: tileSizes,
      forms: [
        `$dimensions {.global} .bulk_group {$loadMode} .L2::evict_normal $override ; ${tensor}, ${im2col}`,
      ],
      rules: tileRules,
    },
    {
      name: "tensormap.replace",
      summary: "Overwrites one field of a tensor map.",
      needs: `@8.3/90a,${familyTargets}`,
      forms: [
        ".tile .global_address {.global|.shared::cta} .b1024 .b64 ; =[address], value",
        ".tile .rank {.global|.shared::cta} .b1024 .b32 ; =[address], value",
        ".tile ((.box_dim|.global_dim|.element_stride) {.global|.shared::cta} .b1024 .b32|.global_stride {.global|.shared::cta} .b1024 .b64) ; =[address], #dimension=0..4, value",
        ...codedFields(),
      ],
    },
    {
      name: "tensormap.cp_fenceproxy",
      summary: "Copies a tensor map from shared to global memory and publishes it to later tensor copies.",
      needs: "@8.3/90",
      forms: [
        ".global .shared::cta .tensormap::generic .release $scope .sync .aligned ; =[destination], [source:S2], #size=128",
      ],
    },
  ],
};
