// Loads and stores, caches, the memory model, and atomic updates.
import type { Passage } from "../notation/glossary.ts";

function priorities(cache: string): Record<string, string> {
  return {
    [`.${cache}::evict_normal`]: `Hints that the data has the default priority in ${cache}: evicted neither early nor late.`,
    [`.${cache}::evict_first`]: `Hints that ${cache} should evict the data before other data, which suits streaming.`,
    [`.${cache}::evict_last`]: `Hints that ${cache} should keep the data longest, and evict other data first.`,
    [`.${cache}::evict_unchanged`]: `Hints that the data should keep its present place in the eviction order of ${cache}.`,
  };
}

export const MEMORY: readonly Passage[] = [
  {
    lines: {
      ".v#": (count) => `Works on a vector of ${count} elements of the type at once.`,

      ".weak":
        "An ordinary access, the default: other threads can rely on it only after some other synchronization.",
      ".relaxed": "Is atomic for the threads of the scope, but puts no other access in order.",
      ".acquire":
        "Keeps later accesses after it, so they see what was written before the release that it observes.",
      ".release": "Keeps earlier accesses before it, so a thread that acquires its result sees them too.",
      ".acq_rel": "Both acquires and releases: earlier accesses stay before it, and later ones after it.",
      ".volatile":
        "Acts like `.relaxed.sys`, and the compiler neither drops it nor moves it past another volatile access.",
      ".mmio":
        "For a device's registers: the access really happens, and is not cached or merged with another.",
      ".cta": "The scope: its guarantees hold among the threads of this CTA.",
      ".cluster": "The scope: its guarantees hold among the threads of this cluster.",
      ".gpu": "The scope: its guarantees hold among the program's threads on this GPU, in any kernel.",
      ".sys": "The scope: its guarantees hold among all the program's threads, on every GPU and on the host.",

      ".ca": "Hints to cache the data at all levels, L1 as well as L2.",
      ".cg": "Hints to cache the data in L2 only, bypassing L1.",
      ".cs": "Hints that the data streams by and is used about once, so caches should evict it first.",
      ".lu":
        "Hints that this is the last use, so a local line need not be written back. On global memory it is `.cs`.",
      ".cv": "Hints to distrust a cached copy of system memory, and to fetch the data again each time.",
      ".wb": "Hints to write to the cache, and back to memory later. This is the default.",
      ".wt": "Hints to write through L2, straight on to system memory.",
      ...priorities("L1"),
      ...priorities("L2"),
      ".L1::no_allocate": "Hints not to put the data in L1 at all, which suits streaming.",
      ".L2::cache_hint": "Adds the operand `policy`, an eviction policy for L2 such as `createpolicy` makes.",
      ".L2::#B": (bytes) => `Hints to prefetch ${bytes} bytes into L2 along with the access.`,
    },
  },
  {
    on: "ld",
    lines: {
      ".nc":
        "Loads through the read-only cache, which is not coherent: it may miss what is written while the kernel runs.",
      ".proxy::readonly":
        "Loads through the read-only proxy, for data that nothing writes while the kernel runs.",
      ".s#": (bits) => `A signed ${bits}-bit integer, which is sign-extended if the register is wider.`,
      ".u#": (bits) => `An unsigned ${bits}-bit integer, which is zero-extended if the register is wider.`,
    },
  },
  {
    on: "ld ldu st",
    lines: {
      ".v#": (count) =>
        `Moves ${count} adjacent elements at once. The address must be aligned to their total size.`,
    },
  },
  {
    on: "st",
    lines: { ".bulk": "Fills a whole range of bytes, a multiple of 8 long, in place of storing one value." },
  },
  {
    on: "prefetch",
    lines: {
      ".L1": "Brings the line into L1, the multiprocessor's own cache.",
      ".L2": "Brings the line into L2, the cache that the whole GPU shares.",
      ".L1::32B": "Brings at least 32 bytes into L1. It needs `.valid_addr`.",
      ".valid_addr": "Promises that the byte at the address may be read; if it may not, anything can happen.",
      ".tensormap": "The address is that of a tensor map, which a later `cp.async.bulk.tensor` will use.",
    },
  },
  { on: "prefetchu", lines: { ".L1": "Brings the line into the first level of the uniform cache." } },
  { on: "discard", lines: { ".L2": "The cache that may drop the data: L2, which the whole GPU shares." } },
  {
    on: "createpolicy",
    types: ["the opaque policy"],
    lines: {
      ".fractional":
        "Gives the first priority to that fraction of the accesses, by chance, and the second to the rest.",
      ".range":
        "Gives the first priority to `primarySize` bytes from the address, and the second to the bytes around them.",
      ".cvt": "Starts from an access property, which the CUDA API made.",
      ".L2": "The cache that the policy is for: L2, which the whole GPU shares.",
      ".fabric": "The range begins at a fabric handle, an endpoint and an offset, in place of an address.",
    },
  },

  {
    on: "atom red multimem.red multimem.cp.reduce cp.reduce sured fabric.try_red fabric.try_atom",
    lines: {
      ".add": "Adds the value to what memory holds.",
      ".min": "Leaves in memory the smaller of the value and what it held.",
      ".max": "Leaves in memory the larger of the value and what it held.",
      ".and": "Clears in memory the bits that are clear in the value.",
      ".or": "Sets in memory the bits that are set in the value.",
      ".xor": "Flips in memory the bits that are set in the value.",
      ".inc": "Counts up by one, and wraps at the value b: memory becomes `old >= b ? 0 : old + 1`.",
      ".dec":
        "Counts down by one, and wraps to the value b: memory becomes `old == 0 || old > b ? b : old - 1`.",
      ".exch": "Exchange: puts the value in memory, whatever was there.",
      ".cas": "Compare and swap: puts the desired value in memory only if the expected one is there.",
      ".noftz": "No flush to zero: a subnormal value counts in full, both going in and coming out.",
    },
  },
  {
    on: "atom red",
    lines: {
      ".v#": (count) =>
        `Updates ${count} adjacent elements. Each update is atomic, but not all of them together.`,
    },
  },
  {
    on: "multimem.ld_reduce fabric.try_pullred redux",
    lines: {
      ".add": "Gives the sum of all the values.",
      ".min": "Gives the smallest of all the values.",
      ".max": "Gives the largest of all the values.",
      ".and": "Gives the bits that are set in every value.",
      ".or": "Gives the bits that are set in any value.",
      ".xor": "Gives the bits that are set in an odd number of the values.",
      ".acc::f#": (bits) =>
        `Keeps the running sum as an \`.f${bits}\`, which is more precise than the elements' own type.`,
    },
  },
  {
    on: "multimem",
    lines: {
      ".ld_reduce": "Reads every GPU's copy of the location, and combines the values into one.",
      ".st": "Writes the same value to every GPU's copy of the location.",
      ".red": "Updates every GPU's copy of the location with the same value, and gives no result.",
      ".cp": "Sends a block of shared memory to every GPU's copy of the destination.",
    },
  },
];
