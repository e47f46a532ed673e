import { uniformInt } from "pure-rand/distribution/uniformInt";
import { mersenne } from "pure-rand/generator/mersenne";

export interface Random {
  /** An integer from `low` up to, but not including, `high`. */
  between(low: number, high: number): number;
  /** An integer from 0 up to and including `most`. */
  upTo(most: number): number;
  pick<T>(items: ArrayLike<T>): T;
  /** Up to `count` different items, in random order. */
  sample<T>(items: readonly T[], count: number): T[];
}

export function seeded(seed: number): Random {
  const generator = mersenne(seed);
  const between = (low: number, high: number): number => uniformInt(generator, low, high - 1);
  return {
    between,
    upTo: (most) => between(0, most + 1),
    pick: <T>(items: ArrayLike<T>) => items[between(0, items.length)] as T,
    sample<T>(items: readonly T[], count: number): T[] {
      const rest = [...items];
      const take = (): T => rest.splice(between(0, rest.length), 1)[0] as T;
      return Array.from({ length: Math.min(count, rest.length) }, take);
    },
  };
}
