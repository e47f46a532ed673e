// What an operand holds: a constant, a special register, a variable's address, or a register plus an offset.
import {
  alignmentOf,
  type Declaration,
  evaluate,
  isName,
  type Name,
  type Syntax,
  sizeOf,
} from "../model/index.ts";
import type { Algebra } from "./algebra.ts";
import { FALSE, not, TRUE } from "./predicates.ts";
import { Spread, zerosOfNumber } from "./tables.ts";
import { constant, type Value } from "./value.ts";

/** What a function knows of names. `offset` is where they are read. Without `bits`, a predicate is wanted. */
export interface Names {
  readonly algebra: Algebra;
  readonly isInKernel: boolean;
  register(name: Name, offset: number, bits: number | undefined): Value | undefined;
  /** Undefined if it is not one, or nothing is known of it. */
  special(name: Name, selector?: string): Value | undefined;
  anything(offset: number, bits: number | undefined): Value;
}

function addressOf({ algebra, isInKernel }: Names, declaration: Declaration): Value {
  const known = algebra.known(declaration);
  if (known) return known;
  const { name, space } = declaration;
  // Threads can come into a function by different calls, and so with stacks of different depths.
  const isOnStack = !isInKernel && (space === ".local" || space === ".param");
  const traits = {
    kind: "variable",
    declaration,
    name,
    space,
    spread: isOnStack ? Spread.thread : Spread.block,
    zeros: zerosOfNumber(alignmentOf(declaration) || 1),
    ...(space !== ".global" && { min: 0, max: 2 ** 31 - 1 }),
  } as const;
  return algebra.unknown(64, traits, declaration);
}

function named(names: Names, name: Name, offset: number, bits: number | undefined): Value | undefined {
  const { declaration } = name;
  if (!declaration) return (bits && names.special(name)) || names.register(name, offset, bits);
  if (declaration.isBroken || !declaration.space) return undefined;
  if (declaration.space !== ".reg") return bits ? addressOf(names, declaration) : undefined;
  // A call can change a register of the module, and the parts of a vector are not followed.
  return declaration.isModuleLevel || declaration.vector ? undefined : names.register(name, offset, bits);
}

function known(names: Names, node: Syntax, offset: number, bits: number | undefined): Value | undefined {
  if (isName(node)) return named(names, node, offset, bits);
  return node.kind === "integer_literal" ? evaluated(node, bits) : composed(names, node, offset, bits);
}

function evaluated(node: Syntax, bits: number | undefined): Value | undefined {
  const result = evaluate(node);
  if (result.kind !== "integer" || result.value === undefined) return undefined;
  return bits ? constant(result.value, bits) : result.value === 0n ? FALSE : TRUE;
}

function composed(names: Names, node: Syntax, offset: number, bits: number | undefined): Value | undefined {
  const { algebra } = names;
  const part = (each: Syntax | undefined) =>
    each ? operandValue(names, each, offset, bits) : constant(0, bits);
  switch (node.kind) {
    case "selection":
      return bits && node.base ? names.special(node.base, node.selector?.text) : undefined;
    case "negation":
      return node.operator?.text === "!" && !bits ? not(algebra, part(node.operand)) : undefined;
    case "address":
    case "offset_expression":
      if (!bits || (node.kind === "address" && node.operator?.text === "-")) return undefined;
      return node.offset ? algebra.add(part(node.base), part(node.offset)) : part(node.base);
    case "array_element": {
      const { declaration } = node.base ?? {};
      const size = declaration?.dimensions?.length === 1 ? sizeOf({ ...declaration, dimensions: [] }) : 0;
      return bits && size > 0 && node.index && evaluate(node.index).kind === "integer"
        ? algebra.add(part(node.base), algebra.multiply(part(node.index), constant(size, bits)))
        : undefined;
    }
  }
  return evaluated(node, bits);
}

export function operandValue(
  names: Names,
  node: Syntax | undefined,
  offset: number,
  bits: number | undefined,
): Value {
  const value = node && known(names, node, offset, bits);
  return value ? names.algebra.resize(value, bits ?? 32, false) : names.anything(offset, bits);
}
