// Reads the notation of effects, for the modifiers of one mnemonic: `proxy=async starts=mbarrier, starts=bulk if .bulk_group`.
// Commas part clauses, and a clause may end in `if .a|.b` or `unless .a|.b`. The family's words come before the entry's.

/** Asynchronous work, by how its end is awaited. */
const QUEUES = [
  "cp.async",
  "bulk",
  "mbarrier",
  "wgmma",
  "tcgen05",
  "tcgen05.ld",
  "tcgen05.st",
  "fabric",
] as const;
/** Where threads meet, besides mbarriers. `barrier` is a numbered one. */
const MEETINGS = ["warp", "barrier", "cluster", "grid"] as const;

/** The words written `name=value`. */
export const CHOICES = {
  /** Its group in statistics, if not its class. In the class `other`, the types tell integer from floating-point. */
  group: ["comparison", "conversion", "move", "other"],
  /** As statistics list it. A `product` is of matrices. */
  kind: ["load", "store", "atomic", "copy", "barrier", "product"],
  /** How it passes control on. */
  control: ["jump", "call", "return", "exit", "abort"],
  /** Its place in the memory model, unless a modifier says otherwise. A weak access has no scope. */
  order: ["weak", "volatile", "relaxed", "acquire", "release", "acq_rel", "sc"],
  scope: ["cta", "cluster", "gpu", "sys"],
  /** Through which it reaches its data. */
  proxy: ["async", "fabric"],
  /** It starts asynchronous work of that queue. That of `mbarrier` reports to its operand. */
  starts: QUEUES,
  /** It closes a batch of such work. */
  commits: QUEUES,
  /** A wait on an `mbarrier` counts only if it gives true. */
  waits: [...QUEUES, ...MEETINGS],
  /** It tells other threads that it has come. */
  arrives: ["mbarrier", ...MEETINGS],
  /** What it orders. */
  fences: ["memory", "async", "alias", "tensormap", "fabric", "mbarrier.init", "wgmma", "tcgen05"],
  /** Who must all run this same instruction. A barrier's count narrows that. */
  aligned: ["warp", "warpgroup", "cta"],
  /** The reference that ptxas wants. */
  handle: [".texref", ".surfref"],
  /** What a thread moves: its type times its `.vN`, the operand `size`, or a number. */
  bytes: ["type", "size", "16", "128"],
} as const;

const FLAGS = [
  "readsCarry",
  "setsCarry",
  "readsOnlyConstantData", // it need not see what the running kernel writes
  "reachesOtherGpus", // its address is a multimem address or a fabric handle
  "needsFullAddress", // ptxas holds a global address to the module's width
  "takesUnified", // an address may end in `.unified`
  "hasSideEffect", // it matters even with unused results; strong accesses, synchronization and visible writes have this unasked
  "accessesNothing", // its address is only a hint or a name, as in a prefetch
  "readsDescriptors", // its operands named `descriptor…` stand for matrices in shared memory
] as const;

export type Stated = { readonly [Name in keyof typeof CHOICES]?: (typeof CHOICES)[Name][number] } & {
  readonly [Flag in (typeof FLAGS)[number]]?: true;
};

/** Code that reads effects is quicker if they all have the same fields. */
const NOT_STATED = [...Object.keys(CHOICES), ...FLAGS].map((name) => [name, undefined] as const);

function parseWord(word: string): [string, string | true] {
  const [name = "", value] = word.split("=");
  const known: readonly string[] | undefined = value ? CHOICES[name as keyof typeof CHOICES] : FLAGS;
  if (!known?.includes(value ?? name)) throw new Error(`Bad effect in the ISA table: ${word}`);
  return [name, value ?? true];
}

/** Leaves out each clause whose condition the modifiers do not meet. A later word replaces an earlier one. */
export function parseEffects(text: string, modifiers: readonly string[]): Stated {
  const words = text.split(", ").flatMap((clause) => {
    const [body = "", keyword, condition = ""] = clause.split(/ (if|unless) /);
    const stated = body.match(/\S+/g)?.map(parseWord) ?? [];
    const isMet = condition.split("|").some((word) => modifiers.includes(word));
    return isMet === (keyword === "if") ? stated : [];
  });
  return Object.fromEntries([...NOT_STATED, ...words]);
}
