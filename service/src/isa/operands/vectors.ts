// Checks `{a, b}`. ptxas gives a vector one type: that of its elements, or mere bits if they differ.
import { DATA_TYPES, type DataType } from "../data-types.ts";
import type { Pattern } from "../notation/operands.ts";
import { findSpecialRegister } from "../special-registers.ts";
import type { Operand } from "../types.ts";
import { quote } from "../wording.ts";
import { type Constant, checkRange, fitsConstant } from "./constants.ts";
import { because, describeOperand, type Mismatch, type Of, wrong } from "./mismatch.ts";
import { checkPacked, checkSelector, fitsType, widthOf } from "./registers.ts";

function bitsLike(type: DataType | undefined): DataType | undefined {
  return type && DATA_TYPES.get(`.b${widthOf(type)}`);
}

function typeOf(element: Operand): DataType | undefined {
  switch (element.kind) {
    case "register":
      return DATA_TYPES.get(element.type ?? "");
    case "special-register":
      return bitsLike(DATA_TYPES.get(findSpecialRegister(element.name)?.type ?? ""));
    case "integer":
      return DATA_TYPES.get(".s64");
    case "float":
      return DATA_TYPES.get(element.bits === 32 ? ".f32" : ".f64");
    default:
      return undefined;
  }
}

function isConstant(element: Operand): element is Constant {
  return element.kind === "integer" || element.kind === "float";
}

function cannotHold(element: Operand): Mismatch {
  return because("shape", `cannot hold ${describeOperand(element)}`);
}

function checkElement(element: Operand, position: number, pattern: Pattern): Mismatch | undefined {
  const { access, flags } = pattern;
  switch (element.kind) {
    case "unknown":
      return;
    case "register":
      if ((element.vector && !element.selector) || (flags.plain && element.type === ".pred")) break;
      return checkSelector(element, pattern);
    case "special-register":
      if (flags.plain)
        return because(
          "type",
          `cannot hold a special register; copy ${quote(element.name)} with \`mov\` first`,
        );
      return;
    case "sink":
      if (access !== "write" && !flags.sink) return because("shape", "is read, so it cannot hold `_`");
      if (flags.register) break;
      return;
    case "integer":
    case "float":
      if (access !== "read") return because("shape", "is written, so it cannot hold a constant");
      return checkRange(element, pattern, position);
  }
  return cannotHold(element);
}

/** ptxas compares only neighbours, so a `.b` register between an integer and a float lets them pass. */
function canNeighbour(a: DataType, b: DataType): boolean {
  if (a.kind === "bits" || b.kind === "bits") return true;
  return a.kind === b.kind && (a.name === ".f16x2") === (b.name === ".f16x2");
}

function mixes(a: Operand, b: Operand): Mismatch {
  const both =
    a.kind === "register" && b.kind === "register"
      ? `${quote(a.type ?? "")} and ${quote(b.type ?? "")} registers`
      : `${describeOperand(a)} and ${describeOperand(b)}`;
  return because("type", `mixes ${both}`);
}

function checkIndex(index: Operand): Mismatch | undefined {
  const kind = typeOf(index)?.kind;
  if (kind !== "float" && kind !== "predicate") return;
  return because("type", `must begin with an integer index into the array, not ${describeOperand(index)}`);
}

/** For a vector of constants that all have `type`. */
function fitsConstants(first: Constant, type: DataType, pattern: Pattern): boolean {
  if (pattern.flags.loose) return fitsType(type, pattern, true);
  return fitsConstant(first, pattern) || (first.kind === "integer" && fitsType(type, pattern, true));
}

export function checkVector(operand: Of<"vector">, pattern: Pattern): Mismatch | undefined {
  const { elements } = operand;
  const { flags, lengths } = pattern;
  const isScalar = elements.length === 1 && flags.braces && lengths.includes(0);
  if (!flags.packed && !isScalar && !lengths.includes(elements.length))
    return wrong("shape", pattern, operand);

  let first: Operand | undefined;
  let firstType: DataType | undefined;
  let previousType: DataType | undefined;
  /** The first element that is no constant, and so has a width of its own. */
  let sized: Operand | undefined;
  let sizedType: DataType | undefined;
  let isUniform = true;
  for (let position = 0; position < elements.length; position++) {
    const element = elements[position] as Operand;
    const mismatch = checkElement(element, position, pattern);
    if (mismatch) return mismatch;
    const type = typeOf(element);
    if (type && previousType && type !== previousType && !flags.mixed && !canNeighbour(previousType, type))
      return mixes(elements[position - 1] as Operand, element);
    previousType = type;
    if (element.kind === "sink") continue;
    if (!first) {
      first = element;
      firstType = type;
    }
    isUniform &&= type === firstType;
    if (!type || isConstant(element)) continue;
    if (sized && sizedType && widthOf(type) !== widthOf(sizedType)) return mixes(sized, element);
    sized ??= element;
    sizedType ??= type;
  }
  if (!first) return because("type", "needs a register besides `_`");
  const badIndex = flags.indexed ? checkIndex(first) : undefined;
  if (badIndex) return badIndex;

  // ptxas does not look at the width of a mixed vector that begins with a constant.
  const type = isUniform ? firstType : isConstant(first) ? undefined : bitsLike(sizedType);
  if (flags.packed) {
    const isOfIntegers = !sized && first.kind === "integer";
    return checkPacked(operand, elements.length, isOfIntegers ? undefined : type?.bits, pattern);
  }
  if (!type) return;
  const fits =
    !sized && isConstant(first) ? fitsConstants(first, type, pattern) : fitsType(type, pattern, true);
  return fits ? undefined : wrong("type", pattern, sized ?? first, "one that holds ");
}
