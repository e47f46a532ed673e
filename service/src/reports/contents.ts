// What a text turns out to hold, for a command's summary.
import type { PtxDocument } from "../document/index.ts";
import { modelOf } from "../model/index.ts";

export type Contents = "nothing" | "fragment" | "modules";

export function contentsOf(document: PtxDocument): Contents {
  const filled = modelOf(document).modules.filter(({ segments }) =>
    segments.some((segment) => segment.extents().some(({ kind }) => kind !== "dump_banner")),
  );
  if (filled.length === 0) return "nothing";
  return filled.some(({ header }) => header.isFragment) ? "fragment" : "modules";
}

export function hasModuleOrFunction(document: PtxDocument): boolean {
  const { modules, units } = modelOf(document);
  return modules.some(({ header }) => header.version) || units.some(({ declaration }) => declaration);
}

export function hasSyntaxError(document: PtxDocument): boolean {
  return modelOf(document).hasSyntaxError;
}
