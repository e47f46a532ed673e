// Words the names that nothing declares, so that one mistake gives one error.
import type { Analysis, PtxSymbol } from "../analysis/index.ts";
import type { Module } from "../analysis/module.ts";
import { splitIndex } from "../analysis/name-table.ts";
import { isDefinition } from "../analysis/syntax.ts";
import type { Unit } from "../analysis/unit.ts";
import { similarWords, specialRegisters } from "../isa/index.ts";
import type { NamedSpan } from "./context.ts";
import { error, placed } from "./report.ts";
import type { Diagnostic } from "./types.ts";
import { didYouMean, plural, quote } from "./wording.ts";

/** Advice means reading every name in scope, so only this many errors of a module get any. */
const MOST_ADVISED = 25;
/** More missing registers of one stem than this are taken for one wrong `%r<N>`. */
const MOST_OF_A_STEM = 3;
/** OptiX programs call these with no prototype. They go to OptiX's own compiler, not to ptxas. */
const OPTIX_INTRINSIC = /^_(rti?|optix)_/;

function candidatesFor(name: string, visible: readonly PtxSymbol[]): string[] {
  const index = splitIndex(name)?.index;
  const names = visible.flatMap(({ name: own, range }) =>
    !range ? [own] : index !== undefined && index < range.count ? [own + index] : [],
  );
  return [...names, ...specialRegisters.map((register) => register.name), "WARP_SZ"].filter(
    (candidate) => Math.abs(candidate.length - name.length) <= 3,
  );
}

function advice(analysis: Analysis, module: Module, unit: Unit, use: NamedSpan): [string, string?] {
  const { name } = use;
  if (name.startsWith("%%")) return ["; `%%` is for inline assembly only", name.slice(1)];
  const local = unit.names.scopes.find((scope) => scope.names.find(name));
  if (local && (use.start < local.start || use.start > local.end))
    return [" here; it belongs to another block"];
  if (local || module.globals.find(name)) return [" yet; declare it before this use"];
  const visible = analysis.symbolsInScope(unit.start + use.start);
  const stem = splitIndex(name)?.stem ?? name;
  const range = visible.find((symbol) => symbol.range?.stem === stem)?.range;
  if (range) {
    const members = range.count > 0 ? `ends at ${quote(stem + (range.count - 1))}` : "is empty";
    return [`; ${quote(`${stem}<${range.count}>`)} ${members}`];
  }
  const candidates = candidatesFor(name, visible);
  const [suggestion] = candidates.includes(`%${name}`) ? [`%${name}`] : similarWords(name, candidates);
  return [didYouMean(suggestion), suggestion];
}

/** Without a header, or with a newer one, only a name that the function itself must have declared is blamed. */
function isCertain(module: Module, unit: Unit, { name, start }: NamedSpan): boolean {
  if (OPTIX_INTRINSIC.test(name)) return false;
  if (!module.isFragment && !(module.platform.newerThanTable && name.startsWith("%"))) return true;
  if (!isDefinition(unit.type)) return false;
  if (/\bbra(\.uni)?\s+$/.test(unit.text.slice(Math.max(0, start - 40), start)))
    return !/^[%$][\d[{]/.test(name);
  const stem = splitIndex(name)?.stem;
  return stem !== undefined && unit.names.scopes[0]?.names.get(`${stem}<`) !== undefined;
}

/** The first use of each name, by stem. */
function families(uses: readonly NamedSpan[]): NamedSpan[][] {
  const byStem = new Map<string, Map<string, NamedSpan>>();
  for (const use of uses) {
    const stem = splitIndex(use.name)?.stem ?? use.name;
    const family = byStem.get(stem) ?? new Map<string, NamedSpan>();
    byStem.set(stem, family);
    if (!family.has(use.name)) family.set(use.name, use);
  }
  return [...byStem.values()].map((family) => [...family.values()]);
}

export function* reportUndeclared(
  analysis: Analysis,
  module: Module,
  missing: Iterable<readonly [Unit, readonly NamedSpan[]]>,
): Generator<Diagnostic> {
  let advised = 0;
  for (const [unit, uses] of missing) {
    for (const family of families(uses.filter((use) => isCertain(module, unit, use)))) {
      const stem = splitIndex(family[0]?.name ?? "")?.stem;
      const hasRange = unit.names.scopes[0]?.names.get(`${stem}<`) !== undefined;
      // One missing `%r<N>` is likelier than several slips.
      const mayBeSlips = hasRange || !stem?.startsWith("%");
      const shown = mayBeSlips && family.length <= MOST_OF_A_STEM ? family : family.slice(0, 1);
      const rest = family.length - shown.length;
      for (const use of shown) {
        const [hint, suggestion] = advised++ < MOST_ADVISED ? advice(analysis, module, unit, use) : [""];
        const subject =
          rest > 0 ? `${quote(use.name)} (and ${plural(rest, "other")} like it)` : quote(use.name);
        yield error("undeclared-name", placed(use, unit), `${subject} is not declared${hint}`, suggestion);
      }
    }
  }
}
