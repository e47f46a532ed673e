import { uniformInt } from "pure-rand/distribution/uniformInt";
import { mersenne } from "pure-rand/generator/mersenne";

export interface Random {
  /** An integer from `low` up to, but not including, `high`. */
  between(low: number, high: number): number;
  pick<T>(items: ArrayLike<T>): T;
}

export function seeded(seed: number): Random {
  const generator = mersenne(seed);
  const between = (low: number, high: number): number => uniformInt(generator, low, high - 1);
  return { between, pick: <T>(items: ArrayLike<T>) => items[between(0, items.length)] as T };
}
