// Checks one operand against one pattern. Each function returns what is wrong, or nothing.
import type { Pattern } from "../notation/operands.ts";
import type { Operand } from "../types.ts";
import { checkAddress } from "./addresses.ts";
import { checkConstant, checkLimit } from "./constants.ts";
import { because, describeOperand, type Mismatch, type Of, wrong } from "./mismatch.ts";
import { checkRegister, checkSpecialRegister } from "./registers.ts";
import { checkVector } from "./vectors.ts";

/** A scalar that is neither a register nor a constant, and so can only be read. */
function checkExpression(operand: Operand, pattern: Pattern): Mismatch | undefined {
  const { flags, types } = pattern;
  switch (operand.kind) {
    case "offset":
      if (pattern.selectors) break;
      return operand.base.kind === "register" && !flags.lax
        ? checkRegister(operand.base, pattern)
        : undefined;
    case "function":
      if (flags.lax && !flags.register) return;
      break;
    case "variable":
    case "element":
      if (flags.symbol && types.some(({ kind }) => kind === "bits" || kind === "integer")) return;
      break;
    case "negated": {
      const isAllowed =
        operand.operator === "-" ? flags.minus : flags.loose || types[0]?.kind === "predicate";
      if (isAllowed) return checkValue(operand.operand, pattern);
    }
  }
  return wrong("shape", pattern, operand);
}

function checkValue(operand: Operand, pattern: Pattern): Mismatch | undefined {
  const { flags } = pattern;
  if (operand.kind === "unknown") return;
  if (operand.kind === "sink")
    return flags.sink || flags.discarded ? undefined : wrong("shape", pattern, operand);
  if (flags.discarded) return wrong("shape", pattern, operand);
  if (operand.kind === "register") return checkRegister(operand, pattern);
  if (operand.kind === "vector") return checkVector(operand, pattern);
  if (operand.kind === "special-register") return checkSpecialRegister(operand, pattern);
  if (!pattern.lengths.includes(0)) return wrong("shape", pattern, operand);
  if (operand.kind === "integer" || operand.kind === "float") return checkConstant(operand, pattern);
  return pattern.access === "read" ? checkExpression(operand, pattern) : wrong("shape", pattern, operand);
}

function checkPair(operand: Of<"pair">, pattern: Pattern): Mismatch | undefined {
  const { first, second } = operand;
  if (second.kind === "sink") {
    if (first.kind === "vector") return because("shape", "is a vector, so `|_` cannot follow it");
  } else if (!pattern.pair) {
    return wrong("shape", pattern, operand);
  } else if (
    second.kind !== "unknown" &&
    !(second.kind === "register" && (second.type ?? ".pred") === ".pred")
  ) {
    return because("type", `needs a \`.pred\` register after \`|\`, not ${describeOperand(second)}`);
  }
  return checkValue(first, pattern);
}

function checkCoordinates(operand: Operand, pattern: Pattern): Mismatch | undefined {
  // In `[%0]`, the placeholder may stand for all the parts.
  if (operand.kind === "address" && operand.base.kind === "unknown") return;
  const given = operand.kind === "coordinates" ? operand.elements : [];
  const parts = pattern.partLists.find(({ length }) => length === given.length);
  if (!parts) return wrong("shape", pattern, operand);
  for (let index = 0; index < parts.length; index++) {
    const mismatch = checkOperand(given, parts, index);
    if (mismatch) return { ...mismatch, part: parts[index]?.name };
  }
  return;
}

function checkShape(operand: Operand, pattern: Pattern): Mismatch | undefined {
  switch (pattern.shape) {
    case "value":
      if (operand.kind === "pair") return checkPair(operand, pattern);
      return pattern.pair === "required" ? wrong("shape", pattern, operand) : checkValue(operand, pattern);
    case "address":
      return checkAddress(operand, pattern);
    case "coordinates":
      return checkCoordinates(operand, pattern);
    case "constant":
      if (operand.kind === "integer" || operand.kind === "float") return checkConstant(operand, pattern);
      break;
    case "callee":
      if (operand.kind === "register" || (operand.kind === "function" && !operand.kernel)) return;
      break;
    default:
      if (operand.kind === pattern.shape || (operand.kind === "variable" && pattern.flags.symbol)) return;
  }
  return wrong("shape", pattern, operand);
}

/** Checks the operand at `index`. The two lists have the same length. */
export function checkOperand(
  operands: readonly Operand[],
  patterns: readonly Pattern[],
  index: number,
): Mismatch | undefined {
  const operand = operands[index] as Operand;
  const pattern = patterns[index] as Pattern;
  if (operand.kind === "unknown" || pattern.flags.unchecked) return;
  const mismatch = checkShape(operand, pattern);
  if (mismatch) return pattern.others.some((other) => !checkShape(operand, other)) ? undefined : mismatch;
  const { atMost } = pattern;
  if (!atMost) return;
  return checkLimit(operand, operands[patterns.findIndex(({ name }) => name === atMost)], atMost);
}
