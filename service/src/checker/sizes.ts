import type { Declaration } from "../analysis/declarations.ts";
import { dataTypes } from "../isa/data-types.ts";

/** In bytes. NaN for a type that has no size. */
export function elementSizeOf({ type, vector = 1 }: Declaration): number {
  return ((dataTypes.get(type ?? "")?.bits ?? Number.NaN) / 8) * vector;
}

/** 0 for an array with no size. */
export function sizeOf(declaration: Declaration): number {
  return (declaration.dimensions ?? []).reduce((size, length) => size * length, elementSizeOf(declaration));
}

export function alignmentOf(declaration: Declaration): number {
  return declaration.alignment ?? elementSizeOf(declaration);
}
