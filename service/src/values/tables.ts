// A number for each thread of a block. Tables are interned, since a kernel has few that differ.

export const WARP_SIZE = 32;

/** Among which threads something can differ: among none of a block, only from warp to warp, or among any. */
export const Spread = { block: 0, warp: 1, thread: 2 } as const;
export type Spread = (typeof Spread)[keyof typeof Spread];

export function wider(a: Spread, b: Spread): Spread {
  return a > b ? a : b;
}

/** How many low bits are 0. */
export function zerosOfNumber(value: number): number {
  if (value === 0) return 64;
  const low = value | 0;
  return low === 0 ? 32 + zerosOfNumber(value / 2 ** 32) : 31 - Math.clz32(low & -low);
}

let nextId = 0;

export class Table {
  readonly key = `t${nextId++}`;
  readonly values: Float64Array;
  readonly min: number;
  readonly max: number;
  readonly zeros: number;
  readonly spread: Spread;

  constructor(values: Float64Array) {
    let [min, max, lowBits, isPerWarp] = [Infinity, -Infinity, 0, true];
    for (let thread = 0; thread < values.length; thread++) {
      const value = values[thread] as number;
      if (value < min) min = value;
      if (value > max) max = value;
      lowBits |= value;
      isPerWarp &&= value === values[thread & -WARP_SIZE];
    }
    this.values = values;
    this.min = min;
    this.max = max;
    this.zeros = Math.min(zerosOfNumber(lowBits), 32);
    this.spread = isPerWarp ? Spread.warp : Spread.thread;
  }
}

/** A number is the same for all threads. */
export type PerThread = number | Table;

export function entryOf(values: PerThread, thread: number): number {
  return typeof values === "number" ? values : (values.values[thread] as number);
}

export function keyOfEntries(values: PerThread): string {
  return typeof values === "number" ? `${values}` : values.key;
}

/** About 16 MiB of them. Forgetting them costs only time. */
const MAX_TABLES = 2048;

export class Tables {
  /** The number of threads. */
  readonly size: number;
  /** How many have been made. */
  count = 0;
  readonly #byHash = new Map<number, Table>();
  readonly #byRecipe = new Map<string, PerThread | undefined>();
  #scratch: Float64Array;

  constructor(size: number) {
    this.size = size;
    this.#scratch = new Float64Array(size);
  }

  /** `recipe` tells `entry` from any other. Undefined if an entry is NaN, which stands for a number that is not known. */
  of(recipe: string, entry: (thread: number) => number): PerThread | undefined {
    return this.filled(recipe, (values) => {
      for (let thread = 0; thread < values.length; thread++) {
        const value = entry(thread);
        values[thread] = value;
        if (Number.isNaN(value)) return;
      }
    });
  }

  /** The same for a function that writes all the entries, up to the first NaN. */
  filled(recipe: string, fill: (values: Float64Array) => void): PerThread | undefined {
    const known = this.#byRecipe.get(recipe);
    if (known !== undefined || this.#byRecipe.has(recipe)) return known;
    if (this.#byRecipe.size >= MAX_TABLES) for (const each of [this.#byRecipe, this.#byHash]) each.clear();
    fill(this.#scratch);
    const result = this.#intern();
    this.#byRecipe.set(recipe, result);
    return result;
  }

  /** `name` tells `operation` from any other. */
  combine(
    name: string,
    a: PerThread,
    b: PerThread,
    operation: (a: number, b: number) => number,
  ): PerThread | undefined {
    if (typeof a !== "number" || typeof b !== "number") {
      const recipe = `${name} ${keyOfEntries(a)} ${keyOfEntries(b)}`;
      return this.filled(recipe, (values) => {
        const first = typeof a === "number" ? values.fill(a) : a.values;
        const second = typeof b === "number" ? values.fill(b) : b.values;
        for (let thread = 0; thread < values.length; thread++)
          values[thread] = operation(first[thread] as number, second[thread] as number);
      });
    }
    const result = operation(a, b);
    return Number.isNaN(result) ? undefined : result + 0;
  }

  #intern(): PerThread | undefined {
    const values = this.#scratch;
    const first = values[0] as number;
    let hash = 0;
    let isConstant = true;
    for (let thread = 0; thread < values.length; thread++) {
      const value = values[thread] as number;
      if (value !== first) {
        if (Number.isNaN(value)) return undefined;
        isConstant = false;
      }
      // This turns -0 into 0.
      if (value === 0) values[thread] = 0;
      hash = ((hash << 5) - hash + (value | 0) + (hash >>> 15)) | 0;
    }
    if (isConstant) return values[0];
    const known = this.#byHash.get(hash);
    let same = 0;
    while (known && same < values.length && known.values[same] === values[same]) same++;
    if (same === values.length) return known;
    const table = new Table(values);
    this.count++;
    this.#byHash.set(hash, table);
    this.#scratch = new Float64Array(this.size);
    return table;
  }
}

/** 1 for the first lanes of every warp. */
export function lanesBelow(tables: Tables, count: number): PerThread {
  return tables.of(`lanes below ${count}`, (thread) => Number(thread % WARP_SIZE < count)) as PerThread;
}
