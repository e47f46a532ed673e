// How a matrix is spread over the registers of the threads that share it.
import { DATA_TYPES } from "../data-types.ts";
import { numbersIn } from "../notation/entry.ts";

/** M, N and K of a shape such as `.m16n8k16`. */
export function shapeOf(modifiers: readonly string[]): [number, number, number] {
  const [m = 0, n = 0, k = 0] = numbersIn(modifiers, /^\.m(\d+)n(\d+)k(\d+)$/);
  return [m, n, k];
}

const REGISTER_TYPES: Record<string, string> = {
  ".f16": "f16x2",
  ".bf16": "bf16x2",
  ".tf32": "tf32",
  ".f32": "f32",
  ".s32": "s32",
  ".f64": "f64",
};

export function registerCount(elements: number, type = "", bits = DATA_TYPES.get(type)?.bits ?? 0): number {
  return Math.ceil((elements * bits) / Math.max(bits, 32));
}

/** One thread's share, in the operand notation. ptxas takes any 32 bits for elements narrower than 16. */
export function fragment(registers: number, type = ""): string {
  const known = REGISTER_TYPES[type];
  const word = !known ? " loose" : type === ".f64" ? " lax" : "";
  return `${known ?? "b32"}*${registers}${word}`;
}
