// How a matrix is spread over the registers of the threads that share it.
import { dataTypes } from "../data-types.ts";
import { numbersIn } from "../notation/entry.ts";

/** M, N and K of a shape such as `.m16n8k16`. */
export function shapeOf(modifiers: readonly string[]): [number, number, number] {
  const [m = 0, n = 0, k = 0] = numbersIn(modifiers, /^\.m(\d+)n(\d+)k(\d+)$/);
  return [m, n, k];
}

/** One thread's share, in the operand notation: `f32*4`, or `b32*2` where elements are packed. */
export function fragment(elements: number, type = "", bits = dataTypes.get(type)?.bits ?? 0): string {
  const isPacked = ![".f32", ".s32", ".f64"].includes(type);
  const registers = isPacked ? Math.ceil((elements * bits) / 32) : elements;
  return `${isPacked ? "b32" : type.slice(1)}*${registers === 1 ? "1/0" : registers}`;
}
