// Checks a register's type, length and selector.
import { DATA_TYPES, type DataType, holds } from "../data-types.ts";
import type { Pattern } from "../notation/operands.ts";
import { findSpecialRegister, narrowestRead } from "../special-registers.ts";
import { quote } from "../wording.ts";
import { because, describeOperand, describePattern, type Mismatch, type Of, wrong } from "./mismatch.ts";

const COMPONENT = /^\.[xyzwrgba]$/;

/** Where ptxas compares widths, it counts a predicate as 32 bits. */
export function widthOf({ kind, bits }: DataType): number {
  return kind === "predicate" ? 32 : bits;
}

/** `register` is the type of a register, or that of all a vector's elements. */
export function fitsType(register: DataType, { types, flags }: Pattern, isVector: boolean): boolean {
  for (const wanted of types) {
    if (register === wanted) return true;
    if (flags.exact) continue;
    if (flags.loose && widthOf(register) === wanted.bits) return true;
    if (!flags.lax && register.name === ".f16x2" && wanted.kind !== "bits") continue;
    if (holds(register, wanted, flags.wider)) return true;
    const takesIntegers = isVector && flags.lax && wanted.kind === "float" && wanted.name !== ".f16x2";
    if (takesIntegers && register.kind === "integer" && register.bits === wanted.bits) return true;
  }
  return false;
}

export function checkSelector(
  { selector, vector, type }: Of<"register">,
  { selectors }: Pattern,
): Mismatch | undefined {
  if (!selector) return;
  if (selectors ? selectors.syntax.test(selector) : COMPONENT.test(selector) && (vector || !type)) return;
  const instead = selectors ? `; it takes ${selectors.inWords}` : "";
  return because("shape", `cannot take the selector ${quote(selector)}${instead}`);
}

/** `partBits` is the width of each of the operand's parts, if known. */
export function checkPacked(
  operand: Of<"register" | "vector">,
  length: number,
  partBits: number | undefined,
  pattern: Pattern,
): Mismatch | undefined {
  const bits = pattern.types[0]?.bits ?? 0;
  const fits = [1, 2, 4].includes(length) && (!partBits || partBits * length === bits);
  return fits
    ? undefined
    : because("type", `must add up to ${bits} bits in 2 or 4 parts, unlike ${describeOperand(operand)}`);
}

export function checkRegister(operand: Of<"register">, pattern: Pattern): Mismatch | undefined {
  const badSelector = checkSelector(operand, pattern);
  const type = DATA_TYPES.get(operand.type ?? "");
  if (badSelector || !type) return badSelector;
  const length = operand.selector ? 0 : (operand.vector ?? 0);
  if (length > 0 && pattern.flags.packed) return checkPacked(operand, length, type.bits, pattern);
  if (!pattern.lengths.includes(length)) return wrong("shape", pattern, operand);
  return fitsType(type, pattern, length > 0) ? undefined : wrong("type", pattern, operand);
}

export function checkSpecialRegister(
  operand: Of<"special-register">,
  pattern: Pattern,
): Mismatch | undefined {
  const { name, selector } = operand;
  if (pattern.access !== "read") return because("type", `is written, but ${quote(name)} is read-only`);
  if (!pattern.flags.special)
    return because("type", `cannot be a special register; copy ${quote(name)} with \`mov\` first`);
  const register = findSpecialRegister(name);
  const type = DATA_TYPES.get(register?.type ?? "");
  if (!register || !type) return;
  if (selector && !(register.vector && COMPONENT.test(selector))) {
    return because("shape", `names ${quote(selector)}, which ${quote(name)} does not have`);
  }
  const length = register.vector && !selector ? 4 : 0;
  if (length > 0 && pattern.flags.packed && pattern.types[0]?.bits === 128) return;
  if (!pattern.lengths.includes(length)) {
    return length
      ? because("shape", `needs a component, as in ${quote(`${name}.x`)}`)
      : wrong("shape", pattern, operand);
  }
  const narrowest = narrowestRead(register) ?? type.bits;
  const fits = pattern.types.some(
    (wanted) =>
      wanted.kind !== "float" &&
      wanted.bits <= type.bits &&
      (wanted.bits >= narrowest || pattern.flags.wider),
  );
  return fits
    ? undefined
    : because("type", `must be ${describePattern(pattern)}, but ${quote(name)} is ${quote(type.name)}`);
}
