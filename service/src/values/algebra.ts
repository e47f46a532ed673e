// Sums and products of values, and the unknowns that stand for what no polynomial can say.
import type { Loop } from "../flow/index.ts";
import { Assumes } from "./assumptions.ts";
import { type PerThread, Spread, type Tables, wider } from "./tables.ts";
import {
  type Bounds,
  boundsOf,
  boundsOfType,
  computed,
  constant,
  exactBounds,
  isFixed,
  isScattered,
  keyOf,
  type Operation,
  ofEntries,
  ofUnknown,
  selectorsOf,
  spreadOf,
  spreadOfTerm,
  type Term,
  times,
  type Unknown,
  unknownsOf,
  type Value,
  withBits,
  withTerms,
  wrapped,
  zerosOf,
} from "./value.ts";

/** With more, the part that a warp shares becomes one unknown. */
const MAX_TERMS = 12;
const MAX_DEGREE = 4;
/** How deep operations may nest in an unknown whose cases are tried. */
const MAX_CASE_DEPTH = 5;
/** Larger factors are those of hashes and of divisions, which overflow on purpose. */
export const MAX_INDEX_FACTOR = 2 ** 24;
const MAX_INDEX_OFFSET = 2 ** 30;

export type Traits = Partial<Omit<Unknown, "id" | "bits">>;

export function isWithin(inner: Loop | undefined, outer: Loop | undefined): boolean {
  let loop = inner;
  while (loop && loop !== outer) loop = loop.outer;
  return loop === outer;
}

/** The innermost in which any of some values can change. */
export function loopOf(values: readonly Value[]): Loop | undefined {
  let inner: Loop | undefined;
  for (const { terms } of values)
    for (const { unknowns } of terms)
      for (const { loop } of unknowns) if (!isWithin(inner, loop)) inner = loop;
  return inner;
}

/** It may have more bits than a narrower value keeps, and is no base or counter, which must stay in sight. */
function isWide({ bits, kind, min, max }: Unknown): boolean {
  return bits > 32 && (kind ?? "parameter") === "parameter" && (min < -(2 ** 31) || max >= 2 ** 31);
}

/** An address stays in sight, whatever is added to it. */
function isBase({ unknowns }: Term): boolean {
  return unknowns.some(
    ({ kind, bits }) => kind === "variable" || kind === "window" || (kind === "parameter" && bits === 64),
  );
}

function fitsIn(factor: PerThread, bits: number): boolean {
  const { min, max } = boundsOfType(bits, true);
  return typeof factor === "number" ? min <= factor && factor <= max : min <= factor.min && factor.max <= max;
}

/** The part of a value that follows from the thread alone, as signed numbers. Undefined if one is too large. */
export function fixedEntries({ tables }: Algebra, { bits, constant, terms }: Value): PerThread | undefined {
  const first = terms[0];
  const factor = first?.key === "" ? first.factor : 0;
  if (constant === 0n && factor !== 0 && fitsIn(factor, bits)) return factor;
  return tables.combine(`+${bits}`, factor, Number(constant), (a, b) => wrapped(a + b, bits));
}

/** They are few and nearly in order, and the built-in sort is slow to start. */
function inOrder(terms: readonly Term[]): Term[] {
  const sorted: Term[] = [];
  for (const term of terms) {
    let at = sorted.length;
    for (; at > 0 && (sorted[at - 1] as Term).key > term.key; at--) sorted[at] = sorted[at - 1] as Term;
    sorted[at] = term;
  }
  return sorted;
}

let nextId = 0;

export class Algebra {
  readonly tables: Tables;
  /** What the operations since it was last cleared have assumed. */
  assumed = 0;
  readonly #unknowns = new Map<unknown, Value>();

  constructor(tables: Tables) {
    this.tables = tables;
  }

  /** The unknown that has a key, if there is one yet. */
  known(key: unknown): Value | undefined {
    return this.#unknowns.get(key);
  }

  /** A new unknown or, given a `key`, the one that has it. With no traits it can be anything, in any thread. */
  unknown(bits: number, traits: Traits = {}, key?: unknown): Value {
    const known = key === undefined ? undefined : this.known(key);
    if (known) return known;
    const { min, max } = boundsOfType(bits, true);
    // All have the same fields in the same order, which keeps the code that reads them fast.
    const unknown: Unknown = {
      id: nextId++,
      bits,
      min: traits.min ?? min,
      max: traits.max ?? max,
      spread: traits.spread ?? Spread.thread,
      zeros: traits.zeros ?? 0,
      depth: traits.depth ?? 0,
      loop: traits.loop,
      name: traits.name,
      kind: traits.kind,
      declaration: traits.declaration,
      space: traits.space,
      operation: traits.operation,
      selectors: traits.selectors,
      isSeldom: traits.isSeldom,
    };
    const value = ofUnknown(unknown);
    if (key !== undefined) this.#unknowns.set(key, value);
    return value;
  }

  /** Any function of some values: worked out if they are fixed, and otherwise an unknown that remembers them. */
  apply(bits: number, operation: Operation, traits: Traits = {}): Value {
    const { operator, operands, compute } = operation;
    const { min, max, zeros, isSeldom } = traits;
    const loop = loopOf(operands);
    // Only a quotient gains from being known again, since it may cancel.
    if (operator !== "div" && operands.some(isScattered))
      return this.unknown(bits, { min, max, zeros, isSeldom, loop, operation });
    let key = `${bits} ${operator}`;
    for (const operand of operands) key += ` ${keyOf(operand)}`;
    const entries = compute && operands.every(isFixed) ? this.#computed(bits, key, operation) : undefined;
    if (entries !== undefined) return ofEntries(entries, bits);
    const known = this.known(key);
    if (known) return known;
    const inputs: Unknown[] = [];
    let spread: Spread = Spread.block;
    for (const operand of operands) {
      inputs.push(...unknownsOf(operand));
      spread = wider(spread, spreadOf(operand));
    }
    const below = inputs.reduce((most, { depth }) => Math.max(most, depth), 0);
    const selectors = compute && below < MAX_CASE_DEPTH ? selectorsOf(inputs) : undefined;
    const depth = selectors ? below + 1 : 0;
    return this.unknown(bits, { min, max, zeros, isSeldom, loop, operation, spread, selectors, depth }, key);
  }

  add(a: Value, b: Value): Value {
    const { bits } = a;
    const sum = a.constant + b.constant;
    if (a.terms.length === 0 || b.terms.length === 0)
      return { bits, constant: BigInt.asIntN(bits, sum), terms: a.terms.length > 0 ? a.terms : b.terms };
    const result = this.#collect(bits, sum, a.terms.concat(b.terms));
    return (
      result ??
      this.apply(bits, { operator: "+", operands: [a, b] }, { zeros: Math.min(zerosOf(a), zerosOf(b)) })
    );
  }

  subtract(a: Value, b: Value): Value {
    if (b.terms.length === 0)
      return { bits: a.bits, constant: BigInt.asIntN(a.bits, a.constant - b.constant), terms: a.terms };
    return this.add(a, this.multiply(b, constant(-1, b.bits)));
  }

  multiply(a: Value, b: Value): Value {
    if (a.terms.length + b.terms.length === 0) return constant(a.constant * b.constant, a.bits);
    const isLarge = a.terms.length * b.terms.length > MAX_TERMS / 2;
    // Multiplied out, scattered data would only make more terms of which nothing is known.
    const isOpaque = a.terms.length * b.terms.length > 1 && (isScattered(a) || isScattered(b));
    const result = isOpaque ? undefined : (this.#expand(a, b, isLarge) ?? this.#expand(a, b, true));
    if (result) return result;
    const zeros = Math.min(zerosOf(a) + zerosOf(b), a.bits - 1);
    return this.apply(a.bits, { operator: "×", operands: [a, b] }, { zeros });
  }

  /** To fewer bits, or to more with or without the sign. */
  resize(value: Value, bits: number, isSigned: boolean): Value {
    if (bits === value.bits) return value;
    if (value.terms.length === 0)
      return constant(isSigned ? value.constant : BigInt.asUintN(value.bits, value.constant), bits);
    if (bits < value.bits) return this.#narrowed(value, bits);
    return this.isTakenAsExact(value, isSigned) ? withBits(value, bits) : this.widen(value, bits, isSigned);
  }

  /** With no assumption, for what need not be an index. */
  widen(value: Value, bits: number, isSigned: boolean): Value {
    if (exactBounds(value, isSigned)) return withBits(value, bits);
    const compute = (each: number) => (isSigned || each >= 0 ? each : each + 2 ** value.bits);
    const operation = { operator: `${isSigned ? "s" : "u"}${value.bits}`, operands: [value], compute };
    const { min, max } = boundsOfType(value.bits, isSigned);
    return this.apply(bits, operation, { min, max, zeros: zerosOf(value) });
  }

  /** Whether a value may be read as its sum, unwrapped. For what looks like an index, that is assumed. */
  isTakenAsExact(value: Value, isSigned: boolean): boolean {
    if (exactBounds(value, isSigned)) return true;
    const isIndex = ({ factor, unknowns }: Term) =>
      (typeof factor === "number" ? Math.abs(factor) : Math.max(-factor.min, factor.max)) <=
        (unknowns.length > 0 ? MAX_INDEX_FACTOR : MAX_INDEX_OFFSET) &&
      unknowns.every(({ kind, space }) => kind !== "window" && space !== ".global");
    const isAssumed =
      value.bits >= 32 &&
      !isFixed(value) &&
      !isScattered(value) &&
      value.terms.every(isIndex) &&
      Math.abs(Number(value.constant)) < MAX_INDEX_OFFSET &&
      (isSigned || boundsOf(value).max >= 0);
    if (isAssumed) this.assumed |= Assumes.noOverflow;
    return isAssumed;
  }

  /** Of a value read as signed. They may assume that it does not overflow. */
  indexBounds(value: Value): Bounds {
    const type = boundsOfType(value.bits, true);
    const own = this.isTakenAsExact(value, true) ? boundsOf(value) : type;
    return { min: Math.max(own.min, type.min), max: Math.min(own.max, type.max) };
  }

  /** Puts another value in the place of each unknown that `replace` gives one for. */
  substitute(value: Value, replace: (unknown: Unknown) => Value | undefined): Value {
    const { bits } = value;
    let sum = constant(value.constant, bits);
    for (const term of value.terms) {
      const others = term.unknowns.map((each) => replace(each));
      let product: Value = { bits, constant: 0n, terms: [term] };
      if (others.some(Boolean)) {
        product = ofEntries(term.factor, bits);
        for (let index = 0; index < others.length; index++) {
          const other = others[index] ?? ofUnknown(term.unknowns[index] as Unknown);
          product = this.multiply(product, withBits(other, bits));
        }
      }
      sum = this.add(sum, product);
    }
    return sum;
  }

  #computed(bits: number, recipe: string, operation: Operation): PerThread | undefined {
    const { tables } = this;
    if (operation.operands.every(({ terms }) => terms.length === 0)) {
      const result = computed(operation, bits, 1)[0];
      return Number.isNaN(result) ? undefined : result;
    }
    return tables.filled(recipe, (values) => values.set(computed(operation, bits, tables.size)));
  }

  /** The low half of an unknown is one of its own, so that a sum which does not overflow is still exact. */
  #narrowed(value: Value, bits: number): Value {
    const kept = this.#collect(bits, value.constant, value.terms);
    if (!kept) return this.unknown(bits, { loop: loopOf([value]) });
    if (bits !== 32 || !unknownsOf(kept).some(isWide)) return kept;
    return this.substitute(kept, (each) => {
      const operation = { operator: "low32", operands: [ofUnknown(each)], compute: (whole: number) => whole };
      return isWide(each) ? this.apply(32, operation, { zeros: Math.min(each.zeros, 31) }) : undefined;
    });
  }

  #expand(left: Value, right: Value, compacts: boolean): Value | undefined {
    const { bits } = left;
    const a = compacts ? this.#compact(left) : left;
    const b = compacts ? this.#compact(right) : right;
    const terms: Term[] = [];
    const push = (own: Term, other: Pick<Term, "unknowns" | "factor">) => {
      const factor =
        other.factor === 1
          ? own.factor
          : this.tables.combine(`×${bits}`, own.factor, other.factor, (x, y) => times(x, y, bits));
      const unknowns =
        other.unknowns.length === 0
          ? own.unknowns
          : [...own.unknowns, ...other.unknowns].sort((x, y) => x.id - y.id);
      if (factor === undefined || unknowns.length > MAX_DEGREE) return false;
      const key = unknowns === own.unknowns ? own.key : unknowns.map(({ id }) => id).join();
      terms.push({ unknowns, key, factor });
      return true;
    };
    const scale = (own: Value, by: bigint) =>
      by === 0n || own.terms.every((term) => push(term, { unknowns: [], factor: Number(by) }));
    const isDone =
      scale(a, b.constant) &&
      scale(b, a.constant) &&
      a.terms.every((own) => b.terms.every((other) => push(own, other)));
    return isDone ? this.#collect(bits, a.constant * b.constant, terms) : undefined;
  }

  /** Adds like terms up. Undefined if a factor is then too large, or the terms are too many. */
  #collect(bits: number, start: bigint, terms: readonly Term[]): Value | undefined {
    let sum = start;
    const kept: Term[] = [];
    const sorted = inOrder(terms);
    for (let index = 0; index < sorted.length; ) {
      const first = sorted[index++] as Term;
      let factor: PerThread | undefined = this.#wrap(first.factor, bits);
      for (; factor !== undefined && index < sorted.length && sorted[index]?.key === first.key; index++)
        factor = this.tables.combine(`+${bits}`, factor, (sorted[index] as Term).factor, (x, y) =>
          wrapped(x + y, bits),
        );
      if (factor === undefined) return undefined;
      if (first.key === "" && typeof factor === "number") sum += BigInt(factor);
      else if (factor !== 0)
        kept.push(factor === first.factor ? first : { unknowns: first.unknowns, key: first.key, factor });
    }
    const value = { bits, constant: BigInt.asIntN(bits, sum), terms: kept };
    if (kept.length <= MAX_TERMS) return value;
    const compact = this.#compact(value);
    return compact.terms.length <= MAX_TERMS ? compact : undefined;
  }

  #wrap(factor: PerThread, bits: number): PerThread | undefined {
    if (fitsIn(factor, bits)) return factor;
    return this.tables.combine(`wrap${bits}`, factor, 0, (each) => wrapped(each, bits));
  }

  /** Makes one unknown of the terms that a warp shares. */
  #compact(value: Value): Value {
    const isShared = (term: Term) => term.key !== "" && spreadOfTerm(term) <= Spread.warp && !isBase(term);
    const shared = withTerms(value, isShared);
    if (unknownsOf(shared).length <= 1) return value;
    const traits = { zeros: zerosOf(shared), ...exactBounds(shared, true) };
    const [term] = this.apply(value.bits, { operator: "", operands: [shared] }, traits).terms as [Term];
    return { ...value, terms: inOrder([...value.terms.filter((each) => !isShared(each)), term]) };
  }
}
