// What a register holds: a polynomial in unknowns, whose factors may differ from thread to thread.
// `param_0 + 4 × (%ntid.x × %ctaid.x + %tid.x)` has three terms, and the last has no unknown, only a table.
import type { Loop } from "../flow/index.ts";
import type { Declaration } from "../model/index.ts";
import { entryOf, keyOfEntries, type PerThread, Spread, wider, zerosOfNumber } from "./tables.ts";

export interface Bounds {
  readonly min: number;
  readonly max: number;
}

/** `dividend × multiplier >> shift`, in whole numbers. The dividend lies between 0 and the limit. */
export interface Scaled {
  readonly dividend: Value;
  readonly limit: bigint;
  readonly multiplier: bigint;
  readonly shift: bigint;
}

export type Compute = (a: number, b: number, c: number) => number;

/**
 * How an unknown was made from other values. `compute` takes three signed numbers, of which it needs only
 * as many as there are operands. It gives one, or NaN if it cannot tell.
 */
export interface Operation {
  readonly operator: string;
  readonly operands: readonly Value[];
  readonly compute?: Compute;
  readonly scaled?: Scaled;
}

/** An integer that the code does not fix. Unless its bounds say otherwise, it is its bits read as signed. */
export interface Unknown extends Bounds {
  readonly id: number;
  readonly bits: number;
  readonly spread: Spread;
  /** How many of its low bits are surely 0. */
  readonly zeros: number;
  /** The innermost loop from turn to turn of which it can change. */
  readonly loop?: Loop;
  /** What a formula calls it. */
  readonly name?: string;
  /**
   * A `variable` is its address in its own state space, and a `window` is what `cvta` adds to that. A `counter` is
   * the number of turns that its loop has done.
   */
  readonly kind?: "variable" | "window" | "parameter" | "counter";
  readonly declaration?: Declaration;
  /** Of a variable or a window. */
  readonly space?: string;
  readonly operation?: Operation;
  /** Present if it follows from the thread and from these unknowns, which have few values and are the warp's own. */
  readonly selectors?: readonly Unknown[];
  /** How deep the operations nest between it and its selectors. */
  readonly depth: number;
  /** For a predicate: it picks out single threads, so most of a warp's will find it false. */
  readonly isSeldom?: boolean;
}

export interface Term {
  /** In the order of their ids. */
  readonly unknowns: readonly Unknown[];
  /** Those ids, as text. */
  readonly key: string;
  readonly factor: PerThread;
}

/** The sum of its constant and its terms, modulo 2 to the power of `bits`. A predicate is 0 or 1, in 32 bits. */
export interface Value {
  readonly bits: number;
  readonly constant: bigint;
  /** In the order of their keys. */
  readonly terms: readonly Term[];
}

/** With more values than this, trying each costs too much. */
export const MAX_CASES = 256;

const NO_TERMS: readonly Term[] = [];

export function constant(value: bigint | number, bits = 32): Value {
  return {
    bits,
    constant: BigInt.asIntN(bits, typeof value === "bigint" ? value : BigInt(value)),
    terms: NO_TERMS,
  };
}

export function ofEntries(entries: PerThread, bits = 32): Value {
  if (typeof entries === "number") return constant(entries, bits);
  return { bits, constant: 0n, terms: [{ unknowns: [], key: "", factor: entries }] };
}

export function ofUnknown(unknown: Unknown, bits: number = unknown.bits): Value {
  return { bits, constant: 0n, terms: [{ unknowns: [unknown], key: `${unknown.id}`, factor: 1 }] };
}

/** The same sum, which the caller knows to hold in that width. */
export function withBits({ constant, terms }: Value, bits: number): Value {
  return { bits, constant, terms };
}

export function withTerms(value: Value, isKept: (term: Term) => boolean, keepsConstant = false): Value {
  return {
    bits: value.bits,
    constant: keepsConstant ? value.constant : 0n,
    terms: value.terms.filter(isKept),
  };
}

/** The part that follows from the thread alone. */
export function fixedPart(value: Value): Value {
  return withTerms(value, ({ key }) => key === "", true);
}

export function isFixed({ terms }: Value): boolean {
  return terms.length === 0 || (terms.length === 1 && terms[0]?.key === "");
}

export function constantOf(value: Value): bigint | undefined {
  return value.terms.length === 0 ? value.constant : undefined;
}

export function unknownsOf({ terms }: Value): Unknown[] {
  const all: Unknown[] = [];
  for (const { unknowns } of terms) for (const each of unknowns) all.push(each);
  return all;
}

/** The unknown that a value is, if it is no more than one. */
export function loneUnknownOf({ constant, terms }: Value): Unknown | undefined {
  const term = terms.length === 1 && constant === 0n ? terms[0] : undefined;
  return term?.factor === 1 && term.unknowns.length === 1 ? term.unknowns[0] : undefined;
}

/** It differs from lane to lane in a way that no cases can tell, as loaded data does. */
export function isScattered({ terms }: Value): boolean {
  for (const { unknowns } of terms)
    for (const { spread, selectors } of unknowns) if (spread === Spread.thread && !selectors) return true;
  return false;
}

export function isSameTerm(a: Term, b: Term | undefined): boolean {
  return a.key === b?.key && a.factor === b.factor;
}

export function isEqual(a: Value, b: Value): boolean {
  return (
    a.bits === b.bits &&
    a.constant === b.constant &&
    a.terms.length === b.terms.length &&
    a.terms.every((term, index) => isSameTerm(term, b.terms[index]))
  );
}

/** Equal keys mean equal values. */
export function keyOf({ bits, constant, terms }: Value): string {
  let text = `${bits}:${constant}`;
  for (const { key, factor } of terms) text += `+${key}*${keyOfEntries(factor)}`;
  return text;
}

export function spreadOfUnknowns({ unknowns }: Pick<Term, "unknowns">): Spread {
  let all: Spread = Spread.block;
  for (let index = 0; index < unknowns.length; index++) all = wider(all, (unknowns[index] as Unknown).spread);
  return all;
}

export function spreadOfTerm(term: Term): Spread {
  return wider(typeof term.factor === "number" ? Spread.block : term.factor.spread, spreadOfUnknowns(term));
}

export function spreadOf({ terms }: Value): Spread {
  return terms.reduce<Spread>((all, term) => wider(all, spreadOfTerm(term)), Spread.block);
}

export function zerosOfTerm({ unknowns, factor }: Term): number {
  return unknowns.reduce(
    (sum, { zeros }) => sum + zeros,
    typeof factor === "number" ? zerosOfNumber(factor) : factor.zeros,
  );
}

/** How many low bits are surely 0. */
export function zerosOf({ bits, constant, terms }: Value): number {
  const own = constant === 0n ? bits : zerosOfNumber(Number(constant & -constant));
  return terms.reduce((least, term) => Math.min(least, zerosOfTerm(term)), Math.min(own, bits));
}

/** Of a term's unknowns, times a factor that lies between two numbers. */
function boundsOfProduct(unknowns: readonly Unknown[], min: number, max: number): Bounds {
  let low = min;
  let high = max;
  for (let index = 0; index < unknowns.length; index++) {
    const each = unknowns[index] as Unknown;
    const least = Math.min(low * each.min, low * each.max, high * each.min, high * each.max);
    high = Math.max(low * each.min, low * each.max, high * each.min, high * each.max);
    low = least;
  }
  return { min: low, max: high };
}

/** One that may have been rounded is infinite, with the sign of `beyond`. */
function sumOfBounds(a: number, b: number, beyond: number): number {
  return Number.isSafeInteger(a) && Number.isSafeInteger(b) ? a + b : beyond;
}

/** Of the sum itself, before it wraps, for any thread. */
export function boundsOf({ constant, terms }: Value): Bounds {
  let min = Number(constant);
  let max = min;
  for (let index = 0; index < terms.length; index++) {
    const { unknowns, factor } = terms[index] as Term;
    const term =
      typeof factor === "number"
        ? boundsOfProduct(unknowns, factor, factor)
        : boundsOfProduct(unknowns, factor.min, factor.max);
    min = sumOfBounds(min, term.min, -Infinity);
    max = sumOfBounds(max, term.max, Infinity);
  }
  return { min, max };
}

/** One of them for each thread. */
export function fillBounds(bounds: Float64Array, { constant, terms }: Value, side: keyof Bounds): void {
  const beyond = side === "min" ? -Infinity : Infinity;
  bounds.fill(Number(constant));
  for (const { unknowns, factor } of terms) {
    const { min, max } = boundsOfProduct(unknowns, 1, 1);
    const [ifPositive, ifNegative] = side === "min" ? [min, max] : [max, min];
    for (let thread = 0; thread < bounds.length; thread++) {
      const own = typeof factor === "number" ? factor : (factor.values[thread] as number);
      bounds[thread] = sumOfBounds(
        bounds[thread] as number,
        own * (own < 0 ? ifNegative : ifPositive),
        beyond,
      );
    }
  }
}

/** Unsigned and then signed, by their bits. */
const TYPE_BOUNDS = [0, 1].map((sign) =>
  Array.from({ length: 129 }, (_, bits) => ({
    min: sign ? -(2 ** (bits - 1)) : 0,
    max: 2 ** (bits - sign) - 1,
  })),
);

export function boundsOfType(bits: number, isSigned: boolean): Bounds {
  return TYPE_BOUNDS[Number(isSigned)]?.[bits] as Bounds;
}

/** The bounds of a value whose sum surely does not wrap. */
export function exactBounds(value: Value, isSigned: boolean): Bounds | undefined {
  const own = boundsOf(value);
  const type = boundsOfType(Math.min(value.bits, 53), isSigned);
  return type.min <= own.min && own.max <= type.max ? own : undefined;
}

/** As a signed number of that many bits, or NaN if it is too large to be exact. */
export function wrapped(value: number, bits: number): number {
  if (!Number.isSafeInteger(value)) return Number.NaN;
  return bits > 32 ? value : (value << (32 - bits)) >> (32 - bits);
}

export function times(a: number, b: number, bits: number): number {
  return wrapped(bits > 32 || Number.isNaN(a + b) ? a * b : Math.imul(a, b), bits);
}

export function caseCount({ min, max, zeros }: Unknown): number {
  return Math.floor(max / 2 ** zeros) - Math.ceil(min / 2 ** zeros) + 1;
}

function ownSelectors(unknown: Unknown): readonly Unknown[] | undefined {
  return (
    unknown.selectors ??
    (unknown.spread <= Spread.warp && caseCount(unknown) <= MAX_CASES ? [unknown] : undefined)
  );
}

/** The unknowns to try all values of, in order to have all that some unknowns can be. Undefined if there are too many. */
export function selectorsOf(unknowns: readonly Unknown[]): Unknown[] | undefined {
  const all = new Set<Unknown>();
  for (const unknown of unknowns) {
    const own = ownSelectors(unknown);
    if (!own) return undefined;
    for (const selector of own) all.add(selector);
  }
  return [...all].reduce((count, each) => count * caseCount(each), 1) <= MAX_CASES ? [...all] : undefined;
}

/** A value for each of some unknowns. */
export type Choice = ReadonlyMap<Unknown, number>;

export function choicesOf(selectors: readonly Unknown[]): Choice[] {
  return selectors.reduce<Choice[]>(
    (choices, selector) => {
      const step = 2 ** selector.zeros;
      const first = Math.ceil(selector.min / step) * step;
      const values = Array.from({ length: caseCount(selector) }, (_, index) => first + index * step);
      return choices.flatMap((choice) => values.map((value) => new Map(choice).set(selector, value)));
    },
    [new Map()],
  );
}

/** What one thread holds of a fixed value, as a signed number. NaN if that is too large to be exact. */
export function numberAt({ bits, constant, terms }: Value, thread: number): number {
  return wrapped(wrapped(Number(constant), bits) + entryOf(terms[0]?.factor ?? 0, thread), bits);
}

/** The same for each thread of a block, and for any value. NaN where it does not follow from the choice. */
export function numbersOf({ bits, constant, terms }: Value, size: number, choice?: Choice): Float64Array {
  const sums = new Float64Array(size).fill(wrapped(Number(constant), bits));
  for (const { unknowns, factor } of terms) {
    let products = typeof factor === "number" ? factor : factor.values;
    for (const unknown of unknowns)
      products = productOf(products, choice?.get(unknown) ?? numbersOfUnknown(unknown, size, choice), bits);
    for (let thread = 0; thread < size; thread++)
      sums[thread] = wrapped((sums[thread] as number) + entryIn(products, thread), bits);
  }
  return sums;
}

/** A table that is not worth interning. */
type Numbers = number | Float64Array;

function entryIn(numbers: Numbers, thread: number): number {
  return typeof numbers === "number" ? numbers : (numbers[thread] as number);
}

function productOf(a: Numbers, b: Numbers, bits: number): Numbers {
  if (a === 1) return b;
  if (typeof a !== "number") return a.map((each, thread) => times(each, entryIn(b, thread), bits));
  return typeof b === "number" ? times(a, b, bits) : productOf(b, a, bits);
}

function numbersOfUnknown(unknown: Unknown, size: number, choice: Choice | undefined): Numbers {
  const { operation, selectors, bits, spread } = unknown;
  if (!selectors || !operation?.compute) return Number.NaN;
  if (spread === Spread.block) return computed(operation, bits, 1, choice)[0] as number;
  return computed(operation, bits, size, choice);
}

/** The result of an operation that has a `compute`, for each thread. */
export function computed(operation: Operation, bits: number, size: number, choice?: Choice): Float64Array {
  const compute = operation.compute as Compute;
  const operands = operation.operands.map((each) => numbersOf(each, size, choice));
  const [first = new Float64Array(size), second = first, third = first] = operands;
  for (let thread = 0; thread < size; thread++) {
    const a = first[thread] as number;
    const b = second[thread] as number;
    const c = third[thread] as number;
    first[thread] = Number.isNaN(a + b + c) ? Number.NaN : wrapped(compute(a, b, c), bits);
  }
  return first;
}
