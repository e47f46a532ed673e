// A predicate is 1 for the threads that surely find it true, plus an unknown of 0 or 1 for those that may.
import type { Loop } from "../flow/index.ts";
import { type Algebra, loopOf, MAX_INDEX_FACTOR, type Traits } from "./algebra.ts";
import { unsigned } from "./bits.ts";
import { type PerThread, Spread, wider } from "./tables.ts";
import {
  type Bounds,
  boundsOf,
  boundsOfType,
  constant,
  constantOf,
  exactBounds,
  fillBounds,
  isEqual,
  isFixed,
  isSameTerm,
  isScattered,
  keyOf,
  ofEntries,
  spreadOf,
  spreadOfTerm,
  type Unknown,
  type Value,
  withBits,
  withTerms,
  zerosOf,
} from "./value.ts";

export const TRUE: Value = constant(1);
export const FALSE: Value = constant(0);
export const PREDICATE: Traits = { min: 0, max: 1 };
const FEW_VALUES = 7;

function boundFor(algebra: Algebra, predicate: Value, side: keyof Bounds): PerThread {
  if (predicate.terms.length === 0) return Number(predicate.constant);
  if (predicate.terms.every(({ factor }) => typeof factor === "number")) return boundsOf(predicate)[side];
  return algebra.tables.filled(`${side} ${keyOf(predicate)}`, (bounds) =>
    fillBounds(bounds, predicate, side),
  ) as PerThread;
}

/** 1 for each thread that may find it true. */
export function mayHold(algebra: Algebra, predicate: Value): PerThread {
  return boundFor(algebra, predicate, "max");
}

/** Whether it holds, if at all, only for single threads that are not known. */
export function isSeldom({ terms }: Value): boolean {
  return terms.some(
    ({ unknowns, factor }) => unknowns[0]?.isSeldom && (typeof factor === "number" ? factor : factor.max) > 0,
  );
}

export function not(algebra: Algebra, predicate: Value): Value {
  return algebra.subtract(TRUE, predicate);
}

function between(algebra: Algebra, must: PerThread, may: PerThread, doubt: () => Value): Value {
  const open = algebra.subtract(ofEntries(may), ofEntries(must));
  return constantOf(open) === 0n
    ? ofEntries(must)
    : algebra.add(ofEntries(must), algebra.multiply(open, doubt()));
}

export function and(algebra: Algebra, a: Value, b: Value): Value {
  if (isFixed(a) || isFixed(b)) return algebra.multiply(a, b);
  const both = (side: keyof Bounds) =>
    algebra.tables.combine(
      "min",
      boundFor(algebra, a, side),
      boundFor(algebra, b, side),
      Math.min,
    ) as PerThread;
  const operation = { operator: "&&", operands: [a, b], compute: (x: number, y: number) => x & y };
  return between(algebra, both("min"), both("max"), () =>
    algebra.apply(32, operation, { ...PREDICATE, isSeldom: isSeldom(a) || isSeldom(b) }),
  );
}

export function or(algebra: Algebra, a: Value, b: Value): Value {
  return not(algebra, and(algebra, not(algebra, a), not(algebra, b)));
}

export function xor(algebra: Algebra, a: Value, b: Value): Value {
  return algebra.apply(32, { operator: "!=", operands: [a, b], compute: (x, y) => x ^ y }, PREDICATE);
}

export function equal(algebra: Algebra, a: Value, b: Value): Value {
  if (a.terms.length + b.terms.length === 0) return a.constant === b.constant ? TRUE : FALSE;
  const difference = algebra.subtract(a, b);
  const bounds = exactBounds(difference, true);
  if (bounds && (bounds.min > 0 || bounds.max < 0)) return FALSE;
  const operation = {
    operator: "==",
    operands: [difference, constant(0, a.bits)],
    compute: (x: number) => Number(x === 0),
  };
  // Loaded data, or a number of few values, may well be equal in many lanes. A thread's own number is not.
  const isOwn = ({ spread, selectors, operation, min, max }: Unknown) =>
    spread === Spread.thread &&
    max - min >= FEW_VALUES &&
    (selectors || /^(rem|mod)/.test(operation?.operator ?? ""));
  const isSeldom = difference.terms.some(
    ({ factor, unknowns }) =>
      unknowns.some(isOwn) ||
      (typeof factor !== "number" &&
        factor.spread === Spread.thread &&
        factor.max - factor.min >= FEW_VALUES),
  );
  return algebra.apply(32, operation, { min: 0, max: 1, isSeldom });
}

export function less(algebra: Algebra, a: Value, b: Value, isSigned: boolean): Value {
  const read = (each: number) => (isSigned ? each : unsigned(each, a.bits));
  const compute = (x: number, y: number) =>
    Number.isNaN(read(x) + read(y)) ? Number.NaN : Number(read(x) < read(y));
  const doubt = () =>
    algebra.apply(32, { operator: isSigned ? "<" : "<u", operands: [a, b], compute }, PREDICATE);
  if ((isFixed(a) && isFixed(b)) || !exactBounds(a, isSigned) || !exactBounds(b, isSigned)) return doubt();
  const difference = algebra.subtract(withBits(a, 64), withBits(b, 64));
  const negative = (side: keyof Bounds) => {
    const bound = boundFor(algebra, difference, side);
    return algebra.tables.combine("negative", bound, 0, (each) => Number(each < 0)) as PerThread;
  };
  return between(algebra, negative("max"), negative("min"), doubt);
}

/** What some values have in common, plus an unknown. `spread` is that of the choice among them. */
export function oneOf(
  algebra: Algebra,
  values: readonly Value[],
  spread: Spread,
  loop: Loop | undefined,
): Value {
  const first = values[0] as Value;
  const areParallel = values.every((each) => spreadOf(algebra.subtract(each, first)) <= Spread.warp);
  const common = withTerms(
    first,
    (term) =>
      (areParallel && spreadOfTerm(term) === Spread.thread) ||
      values.every(({ terms }) => terms.some((each) => isSameTerm(term, each))),
    true,
  );
  const traits = { loop, spread, zeros: first.bits - 1, min: Infinity, max: -Infinity };
  const rests = values.map((value) => algebra.subtract(value, common));
  // A count of turns has no upper bound, but a signed division of it needs only the lower.
  const areIndices = rests.every((rest) => boundsOf(rest).min > -MAX_INDEX_FACTOR);
  for (const rest of rests) {
    const { min, max } = areIndices
      ? algebra.indexBounds(rest)
      : (exactBounds(rest, true) ?? boundsOfType(rest.bits, true));
    traits.spread = wider(traits.spread, spreadOf(rest));
    traits.zeros = Math.min(traits.zeros, zerosOf(rest));
    traits.min = Math.min(traits.min, min);
    traits.max = Math.max(traits.max, max);
  }
  return algebra.add(common, algebra.unknown(first.bits, traits));
}

/** `a` where the predicate holds, and `b` elsewhere. */
export function select(algebra: Algebra, predicate: Value, a: Value, b: Value): Value {
  const known = constantOf(predicate);
  if (known !== undefined) return known === 0n ? b : a;
  const difference = algebra.subtract(a, b);
  if (constantOf(difference) === 0n) return b;
  // Multiplied out, a chain of choices would double its terms at each link. That pays only if it keeps lanes apart.
  const keepsLanes = spreadOf(predicate) === Spread.thread || spreadOf(difference) === Spread.thread;
  if (isFixed(predicate) || (keepsLanes && !isScattered(predicate) && !isScattered(difference)))
    return algebra.add(b, algebra.multiply(withBits(predicate, a.bits), difference));
  return oneOf(algebra, [b, a], spreadOf(predicate), loopOf([predicate, a, b]));
}

export function selectPredicate(algebra: Algebra, predicate: Value, a: Value, b: Value): Value {
  if (isEqual(a, b)) return a;
  return or(algebra, and(algebra, predicate, a), and(algebra, not(algebra, predicate), b));
}
