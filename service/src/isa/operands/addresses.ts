// Checks `[base+offset]` and `array[index]`.
import { DATA_TYPES } from "../data-types.ts";
import type { Pattern } from "../notation/operands.ts";
import type { Operand } from "../types.ts";
import { quote } from "../wording.ts";
import { because, describeOperand, type Mismatch, type Of, wrong } from "./mismatch.ts";

function isWholeVector({ vector, selector }: Of<"register">): boolean {
  return vector !== undefined && vector > 0 && !selector;
}

function checkTensorBase(base: Operand, { flags }: Pattern): Mismatch | undefined {
  if (base.kind === "unknown" || (base.kind === "function" && !flags.exact)) return;
  if (base.kind === "register" && !isWholeVector(base)) {
    if ((flags.exact ? /^\.b32$/ : /^\.([bsu]32|f16x2)$/).test(base.type ?? ".b32")) return;
  }
  return because(
    "type",
    `needs a \`.b32\` register for its tensor-memory address, not ${describeOperand(base)}`,
  );
}

function checkSpace(variable: Of<"variable">, space: string): Mismatch | undefined {
  const { space: own } = variable;
  if (!own || (space === "generic" ? own !== ".const" && own !== ".param" : own === space)) return;
  const wanted = space === "generic" ? space : quote(space);
  return because("type", `must be a ${wanted} address, not that of ${describeOperand(variable)}`);
}

function checkBase(base: Operand, space: string): Mismatch | undefined {
  switch (base.kind) {
    case "register": {
      const kind = DATA_TYPES.get(base.type ?? "")?.kind;
      if (kind !== "float" && kind !== "predicate" && !isWholeVector(base)) return;
      return because("type", `needs an integer register for its address, not ${describeOperand(base)}`);
    }
    case "variable":
      return checkSpace(base, space);
    case "integer":
      if (space === ".local") return;
      return because("type", "cannot be a constant address: only `.local` memory has those");
    case "label":
    case "function":
      return because("type", `cannot be the address of ${describeOperand(base)}`);
    default:
      return;
  }
}

function checkBare(operand: Operand, pattern: Pattern): Mismatch | undefined {
  if (operand.kind === "variable") return checkSpace(operand, pattern.space);
  const isScalar =
    operand.kind === "register"
      ? !isWholeVector(operand)
      : ["offset", "negated", "float"].includes(operand.kind);
  return isScalar ? undefined : wrong("shape", pattern, operand);
}

export function checkAddress(operand: Operand, pattern: Pattern): Mismatch | undefined {
  const { space, flags } = pattern;
  if (operand.kind !== "address" && !(operand.kind === "element" && flags.element))
    return flags.bare ? checkBare(operand, pattern) : wrong("shape", pattern, operand);
  const base = operand.base.kind === "offset" ? operand.base.base : operand.base;
  if (space === "any") return;
  return space === "tensor" ? checkTensorBase(base, pattern) : checkBase(base, space);
}
