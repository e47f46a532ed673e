// Where the matrix of a descriptor starts. Its bits are worked out as if its variable lay at a known address.
import type { Declaration } from "../model/index.ts";
import { type Algebra, entryOf, keyOf, type Unknown, type Value } from "../values/index.ts";
import type { Place, Reading } from "./events.ts";
import { Offsets } from "./offsets.ts";
import { regionOf } from "./places.ts";
import { warpOf } from "./threads.ts";

/** It is as aligned as any matrix needs. */
const ADDRESS = 1024n;
const WINDOW = 1n << 32n;
/** The low 14 bits count units of 16 bytes. */
const START = { mask: 0x3fffn, shift: 4n };
const MAX_DEPTH = 50;

/** These may exceed what a number holds. */
const WIDE: Readonly<Record<string, (a: bigint, b: bigint, bits: number) => bigint>> = {
  "": (a) => a,
  low32: (a) => a,
  ">>": (a, b) => a >> BigInt.asUintN(32, b),
  ">>>": (a, b, bits) => BigInt.asUintN(bits, a) >> BigInt.asUintN(32, b),
  "+": (a, b) => a + b,
  "×": (a, b) => a * b,
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
};

class Evaluation {
  readonly #thread: number;
  readonly #variables: Set<Declaration | undefined>;
  readonly #known = new Map<Unknown, bigint | undefined>();

  constructor(thread: number, variables: Set<Declaration | undefined>) {
    this.#thread = thread;
    this.#variables = variables;
  }

  of({ bits, constant, terms }: Value, depth = 0): bigint | undefined {
    let sum = constant;
    for (const { unknowns, factor } of terms) {
      let term = BigInt(entryOf(factor, this.#thread));
      for (const unknown of unknowns) {
        if (!this.#known.has(unknown)) this.#known.set(unknown, this.#ofUnknown(unknown, depth));
        const known = this.#known.get(unknown);
        if (known === undefined) return undefined;
        term *= known;
      }
      sum += term;
    }
    return BigInt.asIntN(bits, sum);
  }

  #ofUnknown({ kind, space, declaration, operation, bits }: Unknown, depth: number): bigint | undefined {
    if (kind === "window") return WINDOW;
    if (kind === "variable" && space === ".shared") {
      this.#variables.add(declaration);
      return ADDRESS;
    }
    if (!operation || depth > MAX_DEPTH) return undefined;
    const operands = operation.operands.map((each) => this.of(each, depth + 1));
    if (operands.includes(undefined)) return undefined;
    const wide = WIDE[operation.operator];
    if (wide) return BigInt.asIntN(bits, wide(operands[0] ?? 0n, operands[1] ?? 0n, bits));
    const [a = 0, b = 0, c = 0] = operands.map(Number);
    const result = [a, b, c].every(Number.isSafeInteger) ? operation.compute?.(a, b, c) : undefined;
    return Number.isSafeInteger(result) ? BigInt.asIntN(bits, BigInt(result as number)) : undefined;
  }
}

/** All of a warp give the same descriptor. One that no single variable explains has no region. */
export function matrixPlaceOf({ tables }: Algebra, { value, isChosen }: Reading): Place {
  const variables = new Set<Declaration | undefined>();
  const startFor = (thread: number) => {
    const bits = new Evaluation(thread, variables).of(value);
    return bits === undefined ? Number.NaN : Number(((bits & START.mask) << START.shift) - ADDRESS);
  };
  const starts = [startFor(0)];
  const [variable, other] = variables;
  const offsets =
    variable && !other
      ? tables.of(`matrix ${keyOf(value)}`, (thread) => (starts[warpOf(thread)] ??= startFor(thread)))
      : undefined;
  const isExact = offsets !== undefined;
  const region = isExact ? regionOf(variable) : undefined;
  return { value, isChosen, space: ".shared", variable, region, isExact, offsets: new Offsets(offsets ?? 0) };
}
