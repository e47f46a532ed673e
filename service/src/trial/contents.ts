// What a register or a stack slot holds. It is worked out only if something asks, and most is never asked for.
import {
  type Algebra,
  ofEntries,
  PREDICATE,
  Spread,
  select,
  selectPredicate,
  type Value,
} from "../values/index.ts";
import type { Reading } from "./events.ts";
import { includes, type ThreadSets, type Threads } from "./threads.ts";

/** Its inputs have their values by then. Runs make many contents, so one function serves all of a kind. */
export type Compute<Subject> = (subject: Subject, inputs: Inputs, own: Content) => Value;
export type Inputs = readonly (Content | undefined)[];

const NO_INPUTS: Inputs = [];

export class Content implements Reading {
  isChosen = false;
  #value: Value | undefined;
  #inputs: Inputs;
  #compute: Compute<unknown>;
  #subject: unknown;

  private constructor(compute: Compute<unknown>, subject: unknown, inputs: Inputs) {
    this.#compute = compute;
    this.#subject = subject;
    this.#inputs = inputs;
  }

  static of<Subject>(compute: Compute<Subject>, subject: Subject, inputs = NO_INPUTS): Content {
    return new Content(compute as Compute<unknown>, subject, inputs);
  }

  /** Read it before `isChosen`. */
  get value(): Value {
    if (this.#value) return this.#value;
    // A chain of inputs can be longer than the stack is deep.
    for (const waiting: Content[] = [this]; !this.#value; ) {
      const missing = (waiting[waiting.length - 1] as Content).#settle();
      if (missing) waiting.push(missing);
      else waiting.pop();
    }
    return this.#value;
  }

  /** Or gives an input that must be settled first. */
  #settle(): Content | undefined {
    const inputs = this.#inputs;
    for (let place = 0; place < inputs.length; place++) {
      const input = inputs[place];
      if (input && !input.#value) return input;
      if (input?.isChosen) this.isChosen = true;
    }
    this.#value = this.#compute(this.#subject, inputs, this);
    this.#inputs = NO_INPUTS;
    this.#subject = undefined;
    return undefined;
  }
}

const itself = (value: Value): Value => value;
const firstInput: Compute<undefined> = (_, inputs) => (inputs[0] as Content).value;

export function known(value: Value): Content {
  return Content.of(itself, value);
}

export function chosen(content: Content): Content {
  if (content.isChosen) return content;
  const copy = Content.of(firstInput, undefined, [content]);
  copy.isChosen = true;
  return copy;
}

/** What some threads hold, and then what others do. */
export interface Share {
  readonly threads: Threads;
  readonly content: Content;
  others: Share | undefined;
}

/** What the other threads hold. */
export function withoutThreads(shares: Share | undefined, gone: Threads): Share | undefined {
  let first: Share | undefined;
  let last: Share | undefined;
  for (let share = shares; share; share = share.others) {
    if (includes(gone, share.threads)) continue;
    const kept = { threads: share.threads & ~gone, content: share.content, others: undefined };
    if (last) last.others = kept;
    first ??= kept;
    last = kept;
  }
  return first;
}

export function withShare(shares: Share | undefined, threads: Threads, content: Content): Share {
  return { threads, content, others: shares && withoutThreads(shares, threads) };
}

export class Contents {
  readonly #algebra: Algebra;
  readonly #sets: ThreadSets;

  constructor(algebra: Algebra, sets: ThreadSets) {
    this.#algebra = algebra;
    this.#sets = sets;
  }

  /** Without `bits`, a predicate. */
  readonly anything = (bits: number | undefined): Value => {
    const spread = this.#sets.all === 1n ? Spread.block : Spread.thread;
    return this.#algebra.unknown(Math.min(bits ?? 32, 64), bits ? { spread } : { ...PREDICATE, spread });
  };

  unknown(bits: number | undefined): Content {
    return Content.of(this.anything, bits);
  }

  /** Threads that have no share hold anything. */
  of(shares: Share | undefined, threads: Threads, bits: number | undefined): Content {
    if (shares && includes(shares.threads, threads)) return shares.content;
    const own: Share[] = [];
    let covered = 0n;
    for (let share = shares; share; share = share.others) {
      if (!(share.threads & threads)) continue;
      own.push(share);
      covered |= share.threads;
    }
    if (own.length === 0) return this.unknown(bits);
    const inputs = own.map(({ content }) => content);
    const isCovered = includes(covered, threads);
    if (isCovered && inputs.length === 1) return inputs[0] as Content;
    const pick = bits ? select : selectPredicate;
    const mix = (rest: Value, share: Share) =>
      pick(this.#algebra, ofEntries(this.#sets.tableOf(share.threads)), share.content.value, rest);
    const mixAll = () =>
      isCovered ? own.slice(1).reduce(mix, inputs[0]?.value as Value) : own.reduce(mix, this.anything(bits));
    return Content.of(mixAll, undefined, inputs);
  }
}
