// Picks kernels and functions by name, for `--kernel`.
import { qualifiedName, shortName } from "../symbols/index.ts";

export type KernelFilter = (names: { readonly name: string; readonly demangled: string }) => boolean;

function expressionOf(pattern: string): RegExp | undefined {
  try {
    return new RegExp(pattern);
  } catch {
    return undefined;
  }
}

/**
 * The pattern may be any part of the symbol or of the C++ name, or a regular expression that matches in one.
 * A pasted name such as `sum<float*>` is seldom an expression for itself, so it is tried as text too.
 */
export function kernelFilter(pattern: string): KernelFilter {
  const expression = expressionOf(pattern);
  const matches = (text: string) => text.includes(pattern) || expression?.test(text) === true;
  return ({ name, demangled }) =>
    matches(name) || matches(demangled) || matches(shortName(name)) || matches(qualifiedName(name));
}
