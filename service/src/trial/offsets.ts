// The part of an address that follows from the thread. An unrolled loop adds many constants to one table, so the
// constant is kept apart, and what is worked out from the table serves them all.
import { type Algebra, fixedEntries, MAX_THREADS, type PerThread, type Value } from "../values/index.ts";
import { type Threads, threadsIn } from "./threads.ts";

const ZEROS = new Float64Array(MAX_THREADS);

export class Offsets {
  /** Each thread's offset is its entry here, plus `shift`. */
  readonly entries: Float64Array;
  readonly shift: number;
  /** Over the whole block. */
  readonly min: number;
  readonly max: number;
  /** How many low bits all the threads have in common, at least. */
  readonly zeros: number;

  constructor(entries: PerThread, shift = 0) {
    const table = typeof entries === "number" ? undefined : entries;
    this.entries = table?.values ?? ZEROS;
    this.shift = typeof entries === "number" ? entries + shift : shift;
    this.min = this.shift + (table?.min ?? 0);
    this.max = this.shift + (table?.max ?? 0);
    this.zeros = table?.zeros ?? Infinity;
  }

  get isUniform(): boolean {
    return this.min === this.max;
  }

  at(thread: number): number {
    return (this.entries[thread] as number) + this.shift;
  }

  /** The one that all of some threads have, if they agree. */
  sharedBy(threads: readonly number[]): number | undefined {
    const first = this.at(threads[0] as number);
    return this.isUniform || threads.every((thread) => this.at(thread) === first) ? first : undefined;
  }

  /** Some threads, by their offsets. */
  split(threads: Threads): Map<number, Threads> {
    if (this.isUniform) return new Map([[this.shift, threads]]);
    const byOffset = new Map<number, Threads>();
    for (const thread of threadsIn(threads))
      byOffset.set(this.at(thread), (byOffset.get(this.at(thread)) ?? 0n) | (1n << BigInt(thread)));
    return byOffset;
  }
}

/** Undefined if one is too large. */
export function offsetsOf(algebra: Algebra, value: Value): Offsets | undefined {
  const first = value.terms[0];
  const offsets = new Offsets(first?.key === "" ? first.factor : 0, Number(value.constant));
  const limit = 2 ** (Math.min(value.bits, 52) - 1);
  if (-limit <= offsets.min && offsets.max < limit) return offsets;
  const wrapped = fixedEntries(algebra, value);
  return wrapped === undefined ? undefined : new Offsets(wrapped);
}

/** How the entries of some threads lie. */
export interface Spacing {
  readonly min: number;
  readonly max: number;
  /** The least distance between two. */
  readonly gap: number;
}

export class Spacings {
  readonly #known = new Map<Float64Array, Map<readonly number[], Spacing>>();

  /** A run has one list for each set of threads, so most are known again. */
  of({ entries }: Offsets, threads: readonly number[]): Spacing {
    const byThreads = this.#known.get(entries) ?? new Map<readonly number[], Spacing>();
    if (byThreads.size === 0) this.#known.set(entries, byThreads);
    const spacing = byThreads.get(threads) ?? spacingOf(entries, threads);
    byThreads.set(threads, spacing);
    return spacing;
  }
}

function spacingOf(entries: Float64Array, threads: readonly number[]): Spacing {
  const own = new Float64Array(threads.length);
  for (let index = 0; index < own.length; index++) own[index] = entries[threads[index] as number] as number;
  own.sort();
  let gap = Infinity;
  for (let index = 1; index < own.length && gap > 0; index++) {
    const distance = (own[index] as number) - (own[index - 1] as number);
    if (distance < gap) gap = distance;
  }
  return { min: own[0] ?? Infinity, max: own.at(-1) ?? -Infinity, gap };
}
