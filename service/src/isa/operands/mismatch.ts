// What is wrong with an operand, and how to say it.
import type { DataType } from "../data-types.ts";
import type { Pattern } from "../notation/operands.ts";
import type { Operand } from "../types.ts";
import { alternatives, quote } from "../wording.ts";

export type Of<Kind extends Operand["kind"]> = Extract<Operand, { kind: Kind }>;

export interface Mismatch {
  /** `shape` is the wrong kind of operand altogether. */
  readonly level: "shape" | "type" | "value";
  /** Follows "operand `a` of `add.s32`". Worded on demand, as another form often fits. */
  readonly explain: () => string;
  /** For coordinates: the name of the part in the brackets that is wrong. */
  readonly part?: string;
}

export function describeOperand(operand: Operand): string {
  switch (operand.kind) {
    case "register": {
      const vector = operand.vector && !operand.selector ? `.v${operand.vector}` : "";
      return operand.type ? `a ${quote(vector + operand.type)} register` : "a register";
    }
    case "variable":
      return operand.space ? `a ${quote(operand.space)} variable` : "a variable";
    case "special-register":
      return `the special register ${quote(operand.name)}`;
    case "vector":
      return `a vector of ${operand.elements.length}`;
    case "coordinates":
      return `an address of ${operand.elements.length} parts`;
    case "negated":
      return `a value negated with ${quote(operand.operator)}`;
    case "function":
      return operand.kernel ? "a kernel" : "a function";
    default:
      return PLAIN_DESCRIPTIONS[operand.kind];
  }
}

const PLAIN_DESCRIPTIONS = {
  unknown: "this",
  integer: "an integer constant",
  float: "a floating-point constant",
  address: "an address",
  element: "an array element",
  offset: "a sum",
  list: "a list",
  pair: "a pair",
  sink: "`_`",
  label: "a label",
};

/** A packed type cannot be declared, so a message names the registers that hold it. */
function declarableName({ name, kind, bits }: DataType): string {
  return quote(kind === "packed" ? `.b${bits}` : name);
}

export function describePattern({ shape, types, lengths, access, flags, pair, text }: Pattern): string {
  const type = alternatives(types.map(declarableName));
  if (flags.discarded) return "`_`";
  if (shape === "address") return "an address in brackets";
  if (shape === "coordinates") return `${quote(text)}, with ${lengths[0] || 1} × ${type} last`;
  if (shape === "constant") return "a constant";
  if (shape !== "value") return shape === "callee" ? "a function or a register" : `a ${shape}`;
  const noun =
    access !== "read" || flags.register || flags.loose || types[0]?.kind === "packed" ? "register" : "value";
  const single = lengths[0] ? `a vector of ${lengths[0]} × ${type}` : `a ${type} ${noun}`;
  return pair === "required" ? `${single}, \`|\` and a predicate` : single;
}

export function wrong(level: Mismatch["level"], pattern: Pattern, operand: Operand, prefix = ""): Mismatch {
  return {
    level,
    explain: () => `must be ${describePattern(pattern)}, not ${prefix}${describeOperand(operand)}`,
  };
}

export function because(level: Mismatch["level"], reason: string): Mismatch {
  return { level, explain: () => reason };
}
