// Remembers what has been worked out. While a value that goes round a loop is only a guess, what follows from it is
// remembered too, and forgotten with the guess.
import type { Algebra } from "./algebra.ts";

/** A question begins on definitions this many times. The rest are unknown. */
const MAX_WORK = 3200;
/** What is remembered keeps its tables, of up to 8 KiB each. Once a function has made this many, the rest is unknown. */
const MAX_TABLES = 8192;
/** A longer chain of definitions is worked out in pieces, from its far end, since a worker's stack is small. */
const MAX_CHAIN = 48;
/** Each guess begins a new chain on top of the last. This bounds them all. */
const MAX_DEPTH = 96;
/** Each has a bit in a number. */
const MAX_GUESSES = 24;

interface Entry {
  readonly result: unknown;
  readonly assumed: number;
  /** A bit for each open guess that it rests on. */
  readonly guesses: number;
}

export class Memo {
  readonly #algebra: Algebra;
  readonly #entries = new Map<unknown, Entry>();
  /** For each open guess, the keys for which it is the latest that they rest on. */
  readonly #open: unknown[][] = [];
  #guesses = 0;
  #depth = 0;
  /** The depth at which the present chain must end. */
  #limit = 0;
  /**
   * What lay beyond the end of the chain, whose start works this out first and then begins again. Until then all gives
   * up, and nothing is kept. To throw through so many frames would take longer than the work does.
   */
  #postponed: (() => unknown) | undefined;
  #work = 0;
  #tables = 0;

  constructor(algebra: Algebra) {
    this.#algebra = algebra;
  }

  get canGuess(): boolean {
    return this.#open.length < MAX_GUESSES && this.#depth < MAX_DEPTH;
  }

  /** Answers one question from outside, with a new allowance of work. It leaves its assumptions in the algebra. */
  ask<Result>(compute: () => Result): Result {
    const { tables } = this.#algebra;
    const { count } = tables;
    this.#work = this.#tables < MAX_TABLES ? 0 : Infinity;
    this.#algebra.assumed = 0;
    const result = this.#chain(compute);
    this.#tables += tables.count - count;
    return result;
  }

  /** `giveUp` must be right whatever the code does. */
  get<Result>(key: unknown, compute: () => Result, giveUp: () => Result): Result {
    const algebra = this.#algebra;
    let entry = this.#entries.get(key);
    if (!entry) {
      if (this.#postponed) return giveUp();
      const isSpent = this.#work++ > MAX_WORK;
      if (!isSpent && this.#depth >= this.#limit) {
        this.#postponed = () => this.get(key, compute, giveUp);
        return giveUp();
      }
      const { assumed } = algebra;
      const guesses = this.#guesses;
      algebra.assumed = this.#guesses = 0;
      this.#depth++;
      const result = isSpent ? giveUp() : compute();
      this.#depth--;
      if (this.#postponed) return result;
      // Going round a loop may have settled it meanwhile, and a definition must have one value.
      entry =
        this.#entries.get(key) ??
        this.#keep(key, { result, assumed: algebra.assumed, guesses: this.#guesses });
      algebra.assumed = assumed;
      this.#guesses = guesses;
    }
    algebra.assumed |= entry.assumed;
    this.#guesses |= entry.guesses;
    return entry.result as Result;
  }

  /** What `compute` gives if `key` stands for `guess`. */
  supposing<Result>(key: unknown, guess: unknown, compute: () => Result): Result {
    const bit = 1 << this.#open.length;
    this.#open.push([]);
    this.#keep(key, { result: guess, assumed: 0, guesses: bit });
    const result = this.#chain(compute);
    for (const each of this.#open.pop() ?? []) this.#entries.delete(each);
    this.#guesses &= ~bit;
    return result;
  }

  #chain<Result>(compute: () => Result): Result {
    if (this.#postponed) return compute();
    const { assumed } = this.#algebra;
    const [guesses, limit] = [this.#guesses, this.#limit];
    this.#limit = Math.min(this.#depth + MAX_CHAIN, MAX_DEPTH);
    for (const waiting: (() => unknown)[] = [compute]; ; ) {
      const result = waiting.at(-1)?.();
      if (this.#postponed) waiting.push(this.#postponed);
      else if (waiting.length > 1) waiting.pop();
      else {
        this.#limit = limit;
        return result as Result;
      }
      this.#postponed = undefined;
      this.#algebra.assumed = assumed;
      this.#guesses = guesses;
    }
  }

  #keep(key: unknown, entry: Entry): Entry {
    this.#entries.set(key, entry);
    if (entry.guesses !== 0) this.#open[31 - Math.clz32(entry.guesses)]?.push(key);
    return entry;
  }
}
