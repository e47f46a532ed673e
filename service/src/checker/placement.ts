// Statements that belong in a function, but stand outside one.
import type { Module } from "../analysis/module.ts";
import { isDefinition } from "../analysis/syntax.ts";
import type { Unit } from "../analysis/unit.ts";
import type { Span } from "../document/index.ts";
import { error } from "./report.ts";
import { firstLine } from "./statements.ts";
import type { Diagnostic } from "./types.ts";
import { quote } from "./wording.ts";

const BODY_ONLY: ReadonlyMap<string, string> = new Map([
  ["instruction", "an instruction"],
  ["label", "a label"],
  ["block", "a block"],
  ["location_directive", "`.loc`"],
  ["intermediate_location_directive", "`.loc_intermediate`"],
  ["branch_targets_directive", "`.branchtargets`"],
  ["call_targets_directive", "`.calltargets`"],
  ["call_prototype_directive", "`.callprototype`"],
]);

function strayName(module: Module, unit: Unit): string | undefined {
  const space = unit.type === "variable_declaration" ? unit.declarations[0]?.space : undefined;
  const hasStack = (module.platform.version ?? 0) >= 300 && !module.isFromGcc;
  const isLocal = space === ".param" || (hasStack && (space === ".reg" || space === ".local"));
  return isLocal ? `a ${quote(space)} variable` : BODY_ONLY.get(unit.type);
}

export interface Placement {
  readonly strays: ReadonlySet<Unit>;
  readonly diagnostics: readonly Diagnostic[];
}

/**
 * A lost brace or a broken header spills a whole body into the module. So the strays between two functions
 * get one error, or none if a syntax error there explains them.
 */
export function checkPlacement(module: Module, isDamaged: (span: Span) => boolean): Placement {
  const strays = new Set<Unit>();
  const diagnostics: Diagnostic[] = [];
  if (module.isFragment) return { strays, diagnostics };
  let from = module.start;
  let pending: Diagnostic | undefined;
  const endRun = (end: number) => {
    if (pending && !isDamaged({ start: from, end })) diagnostics.push(pending);
    pending = undefined;
  };
  for (const unit of module.units) {
    const name = strayName(module, unit);
    if (name) {
      strays.add(unit);
      pending ??= error("misplaced-statement", firstLine(unit), `${name} must be inside a function`);
    } else if (isDefinition(unit.type)) {
      endRun(unit.start);
      from = unit.start;
    }
  }
  endRun(module.end);
  return { strays, diagnostics };
}
