// What each thread holds in a register, which threads reach an instruction, and what its addresses cost.
// Anything may be unknown. What is said holds for every thread, given the assumptions that come with it.
export { type Access, Accesses, givingLanesOf, isCostly, isLaneAccess, laneAccessesOf } from "./accesses.ts";
export { type Base, baseOf } from "./addresses.ts";
export { Algebra, fixedEntries, isWithin } from "./algebra.ts";
export { ASSUMPTIONS, Assumes, type Assumption, assumptionsIn } from "./assumptions.ts";
export {
  type BlockShape,
  blockShapeOf,
  type Dimensions,
  dimensionsOf,
  launchBoundsOf,
  MAX_THREADS,
  specialValue,
  threadIdOf,
} from "./block-shape.ts";
export type { Reach } from "./control.ts";
export { conditionOf, formulaOf } from "./formula.ts";
export { type Answer, bitsOf, type FunctionValues, tablesOf, valuesOf } from "./function-values.ts";
export { writtenValue } from "./instructions.ts";
export { knownBits } from "./known-bits.ts";
export { type Names, operandValue } from "./operands.ts";
export { BANK_BYTES, BANKS, type Lane, type Pattern, phaseLength, SECTOR_BYTES } from "./patterns.ts";
export { and, mayHold, not, PREDICATE, select, selectPredicate, TRUE } from "./predicates.ts";
export { entryOf, lanesBelow, type PerThread, Spread, type Tables, WARP_SIZE } from "./tables.ts";
export {
  constant,
  constantOf,
  exactBounds,
  fixedPart,
  isFixed,
  keyOf,
  numberAt,
  ofEntries,
  spreadOf,
  spreadOfTerm,
  type Unknown,
  unknownsOf,
  type Value,
  withTerms,
  zerosOf,
} from "./value.ts";
