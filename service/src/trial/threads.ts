// Sets of a block's threads, as numbers with a bit for each.
import { lanesBelow, type PerThread, type Tables, WARP_SIZE } from "../values/index.ts";

export type Threads = bigint;

export const WARPGROUP_SIZE = 4 * WARP_SIZE;
const WARP_BITS = BigInt(WARP_SIZE);

export function warpOf(thread: number): number {
  return Math.floor(thread / WARP_SIZE);
}

export function firstThreads(count: number): Threads {
  return (1n << BigInt(count)) - 1n;
}

/** `lanes` is a member mask. */
export function lanesOf(warp: number, lanes = -1): Threads {
  return BigInt(lanes >>> 0) << BigInt(warp * WARP_SIZE);
}

/** The member mask of each warp, up to the last that has a thread. */
export function masksOf(threads: Threads): number[] {
  const masks: number[] = [];
  for (let rest = threads; rest > 0n; rest >>= WARP_BITS) masks.push(Number(BigInt.asIntN(WARP_SIZE, rest)));
  return masks;
}

export function warpsIn(threads: Threads): number[] {
  const masks = masksOf(threads);
  const warps: number[] = [];
  for (let warp = 0; warp < masks.length; warp++) if (masks[warp] !== 0) warps.push(warp);
  return warps;
}

export function wholeWarpsOf(threads: Threads): Threads {
  return warpsIn(threads).reduce((all, warp) => all | lanesOf(warp), 0n);
}

/** In ascending order. */
export function threadsIn(threads: Threads): number[] {
  const all: number[] = [];
  for (const [warp, mask] of masksOf(threads).entries())
    for (let rest = mask; rest !== 0; rest &= rest - 1)
      all.push(warp * WARP_SIZE + 31 - Math.clz32(rest & -rest));
  return all;
}

export function firstOf(threads: Threads): number {
  return (threads & -threads).toString(2).length - 1;
}

export function countOf(threads: Threads): number {
  return threadsIn(threads).length;
}

export function includes(threads: Threads, some: Threads): boolean {
  return threads === some || (some & threads) === some;
}

/** Converts between sets and tables of 0 and 1, and remembers, since a kernel has few that differ. */
export class ThreadSets {
  readonly all: Threads;
  readonly #tables: Tables;
  readonly #sets = new Map<PerThread, Threads>();
  readonly #lists = new Map<Threads, readonly number[]>();
  #latest: { readonly threads: Threads; readonly list: readonly number[] } = { threads: 0n, list: [] };

  constructor(tables: Tables) {
    this.all = firstThreads(tables.size);
    this.#tables = tables;
  }

  /** Those whose entry is not 0. */
  where(entries: PerThread): Threads {
    if (typeof entries === "number") return entries === 0 ? 0n : this.all;
    let set = this.#sets.get(entries);
    if (set === undefined) {
      const masks: number[] = [];
      const { values } = entries;
      for (let first = 0; first < values.length; first += WARP_SIZE) {
        let mask = 0;
        for (let lane = 0; lane < WARP_SIZE; lane++) if (values[first + lane]) mask |= 1 << lane;
        masks.push(mask);
      }
      set = masks.reduce((all, mask, warp) => all | lanesOf(warp, mask), 0n);
      this.#sets.set(entries, set);
    }
    return set;
  }

  /** The same for some threads only. */
  among(threads: Threads, entries: PerThread): Threads {
    if (typeof entries === "number") return entries === 0 ? 0n : threads;
    return threads & this.where(entries);
  }

  tableOf(threads: Threads): PerThread {
    const masks = masksOf(threads);
    const entry = (thread: number) => ((masks[warpOf(thread)] ?? 0) >>> thread) & 1;
    return this.#tables.of(`threads ${masks}`, entry) as PerThread;
  }

  /** The first lanes of every warp. */
  lanesBelow(count: number): Threads {
    return this.where(lanesBelow(this.#tables, count));
  }

  listOf(threads: Threads): readonly number[] {
    // To hash a set takes a call of the runtime.
    if (threads !== this.#latest.threads) {
      const list = this.#lists.get(threads) ?? threadsIn(threads);
      this.#lists.set(threads, list);
      this.#latest = { threads, list };
    }
    return this.#latest.list;
  }
}
