// Groups of modifiers and of targets that several families use.
import type { Sets } from "../notation/modifiers.ts";

/** The families that have tensor memory. */
export const TENSOR_MEMORY_TARGETS = "100f,110f";
/** Every family from sm_100 on. */
export const FAMILY_TARGETS = "100f,110f,120f";

export const COMMON_SETS: Sets = {
  integer: ".u16|.u32|.u64|.s16|.s32|.s64",
  bits: ".b16|.b32|.b64",
  rounding: ".rn|.rz|.rm|.rp",
  scope: ".cta|.cluster@7.8/90|.gpu|.sys",
  sharedCta: ".shared|.shared::cta@7.8@~/30",
  shared: "$sharedCta|.shared::cluster@7.8/90",
  space: ".global|.local|.const|.param|.param::entry|.param::func|$shared",
  hint: ".L2::cache_hint@7.4/80",
  prefetchSize: ".L2::64B@7.4/75|.L2::128B@7.4/75|.L2::256B@7.4/80",
  completeTx: ".mbarrier::complete_tx::bytes",
  ctaGroup: ".cta_group::1|.cta_group::2",
  multicast: ".multicast::cluster|.multicast::cluster::16b@9.4|.multicast::cluster::32b@9.4/107f",
  dimensions: ".1d|.2d|.3d|.4d|.5d",
  sizeOverride: "(.override::global_dim|.override::global_dim_stride)@9.4/107f",
  layout: ".row|.col",
  // ptxas keeps these types apart from the others, and some instructions never look for them.
  oddTypes: ".b1|.s2|.u2|.s4|.u4|.bf16|.bf16x2|.tf32",
};

/** ptxas turns `.f64` into `.f32` for earlier targets, and warns. */
export const COMMON_RULES: readonly string[] = [".f64 -> @~/13"];

/** The lengths of a scalar for which ptxas also takes a vector. */
export const ANY_LENGTH = "0/1/2/4";

/** The type of an operand for which ptxas takes any 32-bit registers, and no integer constant. */
export const WORD = `b32*${ANY_LENGTH}/3/8 loose`;

/** The operand that comes with `$hint`. */
export const POLICY = "policy:u64 if .L2::cache_hint";
/** The operand that comes with `$multicast`. */
export const CTA_MASK = `ctaMask:u16*${ANY_LENGTH} if .multicast::cluster|.multicast::cluster::16b, ctaMask:u32 if .multicast::cluster::32b`;
/** The operand that comes with `.cp_mask`. */
export const BYTE_MASK = `byteMask:u16*${ANY_LENGTH} if .cp_mask`;

/** ptxas lets these be written twice. */
export const REPEATABLE: ReadonlySet<string> = new Set([
  ".sat",
  ".satfinite",
  ".uni",
  ".sync",
  ".approx",
  ".cc",
  ".relu",
  ".shiftamt",
  ".NaN",
]);

/** ptxas ignores these on any instruction that has no use for them. */
const IGNORED_EVERYWHERE = [
  ".finite|.infinite|.number|.notanumber|.normal|.subnormal|.acc::f16|.acc::f32|.b8x16|.b6x16_p32|.b4x16_p64",
  ".global_address|.rank|.box_dim|.global_dim|.global_stride|.element_stride|.elemtype|.interleave_layout",
  ".swizzle_mode|.swizzle_atomicity|.fill_mode",
].join("|");

/** These instructions overlook a stray opaque or predicate type, and all others a stray `.b2`. */
const BLIND_TO_OPAQUE_TYPES = new Set(
  `add sub mul fma abs neg min max rcp sqrt rsqrt sin cos lg2 ex2 tanh setp set cvt cvt.pack atom red
  multimem.ld_reduce multimem.st multimem.red multimem.cp.reduce.async.bulk cp.reduce.async.bulk
  fabric.try_red.async fabric.try_pullred.async wmma.mma wgmma.mma_async`.split(/\s+/),
);

/** What ptxas ignores on an instruction, unless it has a use for it. */
export function ignoredModifiers(name: string): string {
  return `${IGNORED_EVERYWHERE}|${BLIND_TO_OPAQUE_TYPES.has(name) ? ".texref|.samplerref|.surfref|.pred" : ".b2"}`;
}
