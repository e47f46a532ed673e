// Checks a constant's type and value.
import type { Pattern, Range } from "../notation/operands.ts";
import type { Operand } from "../types.ts";
import { alternatives, quote } from "../wording.ts";
import { because, type Mismatch, type Of, wrong } from "./mismatch.ts";

export type Constant = Of<"integer" | "float">;

export function fitsConstant(operand: Constant, { types, flags }: Pattern): boolean {
  if (operand.kind === "integer") {
    if (flags.loose) return flags.lax;
    for (const { kind } of types) if (kind !== "float" && kind !== "packed") return true;
    return false;
  }
  return types.some(({ kind, bits, name }) =>
    kind === "bits" || flags.loose
      ? bits === (operand.bits ?? Math.max(bits, 32))
      : name === ".f32" || name === ".f64",
  );
}

function describeRange({ first, last }: Range): string {
  if (first === last) return String(first);
  return last === Infinity ? `at least ${first}` : `from ${first} to ${last}`;
}

/** `position` is the constant's place in a vector. */
export function checkRange(operand: Constant, { ranges, step }: Pattern, position = 0): Mismatch | undefined {
  const value = operand.kind === "integer" ? operand.value : undefined;
  // ptxas cuts a longer constant to 32 bits for some operands, and not for others.
  if (value === undefined || Math.abs(value) >= 2 ** 32) return;
  const allowed = ranges[position];
  const where = ranges.length > 1 ? ` in element ${position + 1}` : "";
  const isInRange = !allowed || allowed.some(({ first, last }) => first <= value && value <= last);
  if (isInRange && value % step === 0) return;
  const wanted = [allowed && alternatives(allowed.map(describeRange)), step > 1 && `a multiple of ${step}`];
  return because("value", `must be ${wanted.filter(Boolean).join(" and ")}${where}, not ${value}`);
}

export function checkConstant(operand: Constant, pattern: Pattern): Mismatch | undefined {
  if (pattern.access !== "read" || pattern.flags.register) return wrong("shape", pattern, operand);
  return fitsConstant(operand, pattern) ? checkRange(operand, pattern) : wrong("type", pattern, operand);
}

/** `limit` is the operand that the pattern's `atMost` names. */
export function checkLimit(operand: Operand, limit: Operand | undefined, name: string): Mismatch | undefined {
  if (operand.kind !== "integer" || limit?.kind !== "integer") return;
  const { value = 0 } = operand;
  const { value: most = Infinity } = limit;
  if (value <= most || most < 0 || value >= 2 ** 32) return;
  return because("value", `must be at most ${quote(name)}, which is ${most}, not ${value}`);
}
