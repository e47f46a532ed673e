// Runs the rules on one module: on each segment, which is kept, and then on the whole.
import { type Steps, scaled } from "../document/index.ts";
import { type Finding, movedFinding } from "../findings/index.ts";
import type { Model, Module } from "../model/index.ts";
import type { Damage, SyntaxProblem } from "../syntax-errors/index.ts";
import { checkSegment, keptResult } from "./check-segment.ts";
import { RULES } from "./list.ts";
import { isStrayBlock } from "./ptxas/placement.ts";
import { hasMacros } from "./ptxas/preprocessor.ts";
import type { Checked, CheckedModule, ModuleSubject, NoteType, Part, Setting } from "./results.ts";
import type { Findings } from "./rule.ts";

const DECLARATION_CHECKS = RULES.flatMap((rule) => rule.declarations ?? []);
const MODULE_CHECKS = RULES.flatMap((rule) => rule.module ?? []);
const REVIEWS = RULES.flatMap((rule) => rule.review ?? []);

function* collect(into: Finding[], found: Findings): Steps<void> {
  for (const each of found) {
    if (typeof each === "number") yield each;
    else into.push(each);
  }
}

/** What all the checks of a text share. Equal settings are one object, so that each segment can compare them at once. */
function sharedByChecks() {
  return { noted: new Set<NoteType<unknown>>(), settings: new Map<string, Setting>() };
}

function subjectOf(model: Model, module: Module): ModuleSubject {
  const { noted, settings } = model.fact(sharedByChecks, undefined);
  const own = { ...module.header, hasMacros: hasMacros(module) };
  const key = JSON.stringify(own);
  const setting = settings.get(key) ?? own;
  settings.set(key, setting);
  return { model, module, setting, distrusted: new Set(), noted };
}

function* checkParts(subject: ModuleSubject): Steps<Pick<CheckedModule, "parts" | "checked">> {
  const { module, setting } = subject;
  const parts: Part[] = [];
  const all: Checked[] = [];
  let nextUnit = 0;
  let part: Part | undefined;
  for (const segment of module.segments) {
    const { start } = segment;
    if (!part || start >= part.end) {
      const unit = module.units[nextUnit]?.start === start ? module.units[nextUnit++] : undefined;
      part = { unit, start, end: unit?.end ?? module.units[nextUnit]?.start ?? module.end, checked: [] };
      parts.push(part);
    }
    if (isStrayBlock(part.unit, setting)) continue;
    let checked = keptResult(segment, subject);
    if (!checked) {
      checked = yield* checkSegment(segment, part.unit, subject);
      yield segment.end;
    }
    part.checked.push(checked);
    all.push(checked);
  }
  return { parts, checked: all };
}

/** Yields its progress, as an offset within the module. */
export function* checkModule(
  model: Model,
  module: Module,
  syntaxErrors: readonly SyntaxProblem[],
  damage: Damage,
  findInFunctions: (module: CheckedModule) => Steps<Finding[]>,
): Steps<Finding[]> {
  const subject = subjectOf(model, module);
  const findings: Finding[] = [];
  for (const check of DECLARATION_CHECKS) yield* collect(findings, check(subject));

  // Its statements and its functions are each gone through once, and take about as long.
  const { parts, checked } = yield* scaled(checkParts(subject), (offset) => (module.start + offset) / 2);
  for (const { result, shift } of checked.filter(({ isClean }) => !isClean))
    for (const finding of result.findings) findings.push(movedFinding(finding, shift));

  const whole: CheckedModule = { ...subject, parts, checked, syntaxErrors, damage };
  if (!subject.setting.hasMacros) {
    for (const check of MODULE_CHECKS) yield* collect(findings, check(whole));
    yield* collect(findings, yield* scaled(findInFunctions(whole), (offset) => (offset + module.end) / 2));
  }
  return REVIEWS.reduce((kept, review) => review(kept, whole), findings);
}
