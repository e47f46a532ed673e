// Checks one module: each unit by itself, which is cached, and then the rules that span units.
import { analyze } from "../analysis/index.ts";
import type { Module } from "../analysis/module.ts";
import { child, isDefinition, literalValue } from "../analysis/syntax.ts";
import type { Unit } from "../analysis/unit.ts";
import type { PtxDocument } from "../document/index.ts";
import type { Findings, NamedSpan, Setting } from "./context.ts";
import { type Damage, declaredWords } from "./damage.ts";
import { checkHeaderOrder, checkHeaderValues } from "./header.ts";
import { checkDebugInformation } from "./module-debug.ts";
import { checkDefinitions, checkRedeclarations } from "./module-names.ts";
import { checkPlacement } from "./placement.ts";
import { placed } from "./report.ts";
import { hasMacros } from "./source-text.ts";
import type { CheckOptions, Diagnostic } from "./types.ts";
import { reportUndeclared } from "./undeclared.ts";
import { cachedFindings, checkUnit } from "./unit-cache.ts";

function settingOf(module: Module): Setting {
  const { platform, isFragment, isFromGcc, options } = module;
  return {
    platform,
    isFragment,
    isFromGcc,
    hasMacros: hasMacros(module),
    hasIndependentSamplers: options.includes("texmode_independent"),
    addressSize: literalValue(child(module.directivesOf("address_size_directive")[0]?.directive, "size")),
  };
}

/** Yields the offset that it has reached. */
export function* checkModule(
  document: PtxDocument,
  module: Module,
  damage: Damage,
  { onCheck }: CheckOptions,
): Generator<number, Diagnostic[], void> {
  const setting = settingOf(module);
  const placement = checkPlacement(module, (span) => damage.touches(span));
  const redeclarations = checkRedeclarations(module, placement.strays);
  const surroundings = { module, setting, key: JSON.stringify(setting), contested: redeclarations.contested };

  const checked = new Map<Unit, Findings>();
  for (const unit of module.units) {
    if (placement.strays.has(unit)) continue;
    let findings = cachedFindings(surroundings, unit);
    if (!findings) {
      onCheck?.({ start: unit.start, end: unit.end });
      const steps = checkUnit(surroundings, unit);
      for (let step = steps.next(); !findings; step = steps.next()) {
        if (step.done) findings = step.value;
        yield unit.start;
      }
    }
    checked.set(unit, findings);
  }

  const diagnostics = [...placement.diagnostics];
  const add = (found: Iterable<Diagnostic>) => {
    for (const diagnostic of found) diagnostics.push(diagnostic);
  };
  // A broken line before the first declaration may be the part of the header that seems to be missing.
  const headerEnd = module.units.find(({ type }) => !type.endsWith("_directive"))?.start ?? module.end;
  if (!damage.touches({ start: module.start, end: headerEnd - 1 }))
    add(checkHeaderOrder(module, document.length));
  add(checkHeaderValues(module));
  for (const [unit, findings] of checked) {
    for (const each of findings.diagnostics) diagnostics.push({ ...each, ...placed(each, unit) });
  }
  if (setting.hasMacros) return diagnostics;

  const isWhole = !module.isFragment && !damage.touches(module) && placement.strays.size === 0;
  add(redeclarations.diagnostics);
  add(checkDefinitions(module, (name) => damage.mentions(name) || placement.strays.size > 0));
  add(checkDebugInformation(module, checked, isWhole));
  add(reportUndeclared(analyze(document), module, unexplained(document, module.start, checked, damage)));
  return diagnostics;
}

function* unexplained(
  document: PtxDocument,
  moduleStart: number,
  checked: ReadonlyMap<Unit, Findings>,
  damage: Damage,
): Generator<[Unit, NamedSpan[]]> {
  let start = moduleStart;
  for (const [unit, { undeclared, explained }] of checked) {
    const sinceLastBody = { start, end: unit.end };
    if (isDefinition(unit.type) || undeclared.length > 0) start = unit.end;
    if (undeclared.length === 0) continue;
    // A broken header or a lost brace can put a declaration out of reach.
    const outOfReach = damage.touches(sinceLastBody) ? declaredWords(document.getText(sinceLastBody)) : [];
    const words = new Set([...explained, ...outOfReach]);
    yield [unit, undeclared.filter(({ name }) => !words.has(name) && !damage.mentions(name))];
  }
}
