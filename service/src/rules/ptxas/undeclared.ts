// Words the names that nothing declares, so that one mistake gives one error.

import { counted, type Span, shifted } from "../../document/index.ts";
import { error } from "../../findings/index.ts";
import { didYouMean, quote, SPECIAL_REGISTERS, similarWords } from "../../isa/index.ts";
import {
  accessTo,
  type Declaration,
  describeOperand,
  type Model,
  type Module,
  type Segment,
  splitIndex,
  stemOf,
  type Unit,
} from "../../model/index.ts";
import { type Damage, wordsOf } from "../../syntax-errors/index.ts";
import { inKernel } from "../examples.ts";
import type { CheckedModule, Part, Undeclared } from "../results.ts";
import { defineRule, type Findings } from "../rule.ts";
import { mendRegister } from "./declare-register.ts";
import { fitsAs } from "./register-type.ts";

/** A hint takes a search of every name in scope, so only this many errors of a module get one. */
const MAX_ADVISED = 25;
/** Finding a fix can mean reading a whole function. */
const MAX_MENDED = 100;
/** More missing registers of one stem than this are taken for one wrong `%r<N>`. */
const MAX_PER_STEM = 3;
/** OptiX programs call these with no prototype. They go to OptiX's own compiler, not to ptxas. */
const OPTIX_INTRINSIC = /^_(rti?|optix)_/;

function candidatesFor(name: string, visible: readonly Declaration[]): string[] {
  const index = splitIndex(name)?.index;
  const names = visible.flatMap(({ name: own, count }) =>
    count === undefined ? own : index !== undefined && index < count ? own + index : [],
  );
  // `%p1` is an ordinary register, and no slip for `%pm1`.
  const builtIn = /^%[a-z]{1,2}\d+$/.test(name) ? [] : SPECIAL_REGISTERS.map((register) => register.name);
  return [...names, ...builtIn, "WARP_SZ"].filter(
    (candidate) => Math.abs(candidate.length - name.length) <= 3,
  );
}

/** `%tidx` and `%tid_x` are slips for `%tid.x`. */
function withComponent(name: string): string | undefined {
  const [, base, component] = /^%?(\w+?)_?([xyz])$/i.exec(name) ?? [];
  const isVector = SPECIAL_REGISTERS.some(({ name, vector }) => vector && name === `%${base}`);
  return isVector ? `%${base}.${component?.toLowerCase()}` : undefined;
}

/** Any name of one letter is one slip from any other, such as its kernel's. */
function sharesALetter(word: string, name: string): boolean {
  return [...name.toLowerCase()].some((letter) => word.toLowerCase().includes(letter));
}

/** Whether the instruction would be right with another name in place of the undeclared one. */
function suits(model: Model, { name, start, isBranchTarget }: Undeclared, text: string): boolean {
  const declaration = model.resolve(text, start);
  const instruction = model.statementAt(start);
  if (instruction?.kind !== "instruction") return true;
  if (isBranchTarget) return declaration?.kind === "label";
  const used = instruction.names.find((each) => each.start === start);
  if (!used || instruction.problem || text === "WARP_SZ") return true;
  const { header } = model.moduleAt(start);
  const meant = describeOperand({ ...used, text, declaration }, header);
  // A special register may be followed by a component, or be misused in a way that its own error explains best.
  if (meant.kind === "special-register") return accessTo(used, instruction) === "read";
  return fitsAs(instruction, (each) => each.text === name, meant, header);
}

function advice(model: Model, unit: Unit | undefined, use: Undeclared): [string, string?] {
  const { name, start } = use;
  if (name.startsWith("%%")) return ["; `%%` is for inline assembly only", name.slice(1)];
  const local = unit?.scopes.all.find((scope) => scope.names.find(name));
  if (local && (start < local.start || start > local.end)) return [" here; it belongs to another block"];
  if (local || model.moduleAt(start).globals.names.find(name)) return [" yet; declare it before this use"];
  const visible = [...model.visibleAt(start)];
  const stem = stemOf(name);
  const count = visible.find((each) => each.count !== undefined && each.name === stem)?.count;
  if (count !== undefined) {
    return [
      `; ${quote(`${stem}<${count}>`)} ${count > 0 ? `ends at ${quote(stem + (count - 1))}` : "is empty"}`,
    ];
  }
  const candidates = candidatesFor(name, visible);
  const suggestion = candidates.includes(`%${name}`)
    ? `%${name}`
    : (withComponent(name) ??
      similarWords(name, candidates).find((word) => sharesALetter(word, name) && suits(model, use, word)));
  return [didYouMean(suggestion), suggestion];
}

function hasRange(unit: Unit | undefined, name: string): boolean {
  const stem = splitIndex(name)?.stem;
  return stem !== undefined && unit?.scopes.all[0]?.names.get(`${stem}<`) !== undefined;
}

/** Without a header, or with a newer one, only a name that the function itself must have declared is blamed. */
function isCertain(
  { header }: Module,
  unit: Unit | undefined,
  { name, isBranchTarget }: Undeclared,
): boolean {
  if (OPTIX_INTRINSIC.test(name)) return false;
  if (!header.isFragment && !(header.platform.newerThanTable && name.startsWith("%"))) return true;
  if (!unit?.declaration) return false;
  return isBranchTarget ? !/^[%$][\d[{]/.test(name) : hasRange(unit, name);
}

/** The first use of each name, by stem. */
function families(uses: readonly Undeclared[]): Undeclared[][] {
  const byStem = new Map<string, Map<string, Undeclared>>();
  for (const use of uses) {
    const stem = stemOf(use.name);
    const family = byStem.get(stem) ?? new Map<string, Undeclared>();
    byStem.set(stem, family);
    if (!family.has(use.name)) family.set(use.name, use);
  }
  return [...byStem.values()].map((family) => [...family.values()]);
}

/** The names that a segment declares in any scope, and the words that the parser could not place. */
function namesWithin(segment: Segment): Set<string> {
  const declared = segment.declarations.flatMap((each) => [each, ...each.formals]);
  const unread = segment.extents().filter(({ kind, hasError }) => hasError && kind !== "instruction");
  const words = unread.flatMap((extent) => wordsOf(segment.textOf(extent)));
  return new Set([...declared.map(({ name }) => name), ...words]);
}

/** A part's undeclared names, less those that another error explains. `before` is where the last body ended. */
function unexplained(model: Model, { checked }: Part, before: Span, damage: Damage): Undeclared[] {
  const explained = new Set(checked.flatMap(({ result }) => result.explained));
  // A broken header or a lost brace can put a declaration out of reach.
  const outOfReach = damage.touches(before)
    ? model
        .segmentsIn(before)
        .filter(({ start }) => start >= before.start)
        .map((each) => each.fact(namesWithin, undefined))
    : [];
  const verdicts = new Map<string, boolean>();
  const isExplained = (name: string) => {
    if (!verdicts.has(name))
      verdicts.set(
        name,
        explained.has(name) || damage.mentions(name) || outOfReach.some((names) => names.has(name)),
      );
    return verdicts.get(name);
  };
  return checked.flatMap(({ result, shift }) =>
    result.undeclared.filter(({ name }) => !isExplained(name)).map((use) => shifted(use, shift)),
  );
}

function* reportUndeclared(whole: CheckedModule): Findings {
  const { model, module, parts, damage } = whole;
  if (whole.checked.every(({ isClean }) => isClean)) return;
  let reported = 0;
  let start = module.start;
  for (const part of parts) {
    const { unit, checked, end } = part;
    const sinceLastBody = { start, end };
    if (unit?.declaration) start = end;
    if (checked.every(({ result }) => result.undeclared.length === 0)) continue;
    const uses = unexplained(model, part, sinceLastBody, damage).filter((use) =>
      isCertain(module, unit, use),
    );
    for (const family of families(uses)) {
      const first = family[0]?.name ?? "";
      // One missing `%r<N>` is likelier than several slips.
      const mayBeSlips = hasRange(unit, first) || !first.startsWith("%");
      const shown = mayBeSlips && family.length <= MAX_PER_STEM ? family : family.slice(0, 1);
      const rest = family.length - shown.length;
      for (const use of shown) {
        const [hint, suggestion] = reported++ < MAX_ADVISED ? advice(model, unit, use) : [""];
        const subject =
          rest > 0 ? `${quote(use.name)} (and ${counted(rest, "other")} like it)` : quote(use.name);
        const finding = error("undeclared-name", use, `${subject} is not declared${hint}`, suggestion);
        const declare = reported <= MAX_MENDED && (yield* mendRegister(model, use));
        // A slip is made once. A name that comes again is meant, and lacks its declaration.
        const isMeant =
          declare &&
          (family.length > 1 || uses.findLast(({ name }) => name === use.name)?.start !== use.start);
        const fixes = [...(finding.fixes ?? []), ...(declare ? [declare] : [])];
        yield fixes.length > 0 ? { ...finding, fixes: isMeant ? fixes.reverse() : fixes } : finding;
        yield module.end;
      }
    }
  }
}

export const UNDECLARED = defineRule({
  explains: {
    "undeclared-name": {
      severity: "error",
      summary: "A name is not in scope.",
      details:
        "A variable or function is visible from its declaration to the end of its block, and a label in the whole of its block. `%r<10>` declares `%r0` to `%r9`. A name is reported at its first use in a function, and missing registers of one stem share one error. In a fragment, only a function's own labels and `%r<N>` members must be declared. OptiX's `_rt_*`, `_rti_*` and `_optix_*` need no prototype.",
      warnsOf: "a `function_name` that no section has as a label.",
      wrong: inKernel(".reg .b32 %r<10>;\nmov.b32 %r10, 0;"),
      right: inKernel(".reg .b32 %r<11>;\nmov.b32 %r10, 0;"),
    },
  },
  module: reportUndeclared,
});
