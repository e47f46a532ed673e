// What each constraint letter gives to the PTX.
import type { HostOperand } from "../types.ts";

type Value = HostOperand["value"];

export const UNKNOWN: Value = { kind: "unknown" };

export function register(type: string): Value {
  return { kind: "register", type };
}

/** The letters that nvcc takes. */
export const CUDA_LETTERS: ReadonlyMap<string, Value> = new Map([
  ["h", register(".b16")],
  ["r", register(".b32")],
  ["l", register(".b64")],
  ["q", register(".b128")],
  ["f", register(".f32")],
  ["d", register(".f64")],
  ["n", { kind: "integer" }],
  ["C", { kind: "text" }],
]);

/** LLVM knows more, and lets a constant be a float. */
export const LLVM_LETTERS: ReadonlyMap<string, Value> = new Map([
  ...[...CUDA_LETTERS].filter(([, { kind }]) => kind === "register"),
  ["b", register(".pred")],
  ["c", register(".b16")],
  ["N", register(".b64")],
]);

export function directionOf(constraint: string): HostOperand["direction"] {
  return constraint.startsWith("=") ? "out" : constraint.startsWith("+") ? "in-out" : "in";
}
