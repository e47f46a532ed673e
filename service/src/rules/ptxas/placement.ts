// Statements on the wrong side of a function's braces.

import { lastStarted } from "../../document/index.ts";
import { error, type Finding, movedFinding } from "../../findings/index.ts";
import { directiveOfStatement, quote } from "../../isa/index.ts";
import {
  type Declaration,
  type Header,
  isFunction,
  isName,
  type Model,
  type Module,
  type Statement,
  type Unit,
} from "../../model/index.ts";
import { type Damage, hasUnbalancedBraces } from "../../syntax-errors/index.ts";
import type { Context } from "../context.ts";
import { inKernel, inModule } from "../examples.ts";
import { type CheckedModule, notesInModule } from "../results.ts";
import { defineRule } from "../rule.ts";
import { firstLine } from "../wording.ts";

type Nouns = Partial<Record<Statement["kind"], string>>;

const BODY_ONLY: Nouns = { instruction: "an instruction", label: "a label" };
const MODULE_ONLY: Nouns = {
  kernel_declaration: "a kernel's prototype",
  kernel_definition: "a kernel",
  function_definition: "a function's body",
  dump_banner: "a dump's banner",
};

function directiveNotFor(place: "module" | "body", { kind }: Statement): string | undefined {
  const directive = directiveOfStatement(kind);
  return directive && !directive.places.includes(place) ? quote(directive.name) : undefined;
}

function needsBody(space: string | undefined, { platform, isFromGcc }: Header): boolean {
  const hasStack = (platform.version ?? 0) >= 300 && !isFromGcc;
  return space === ".param" || (hasStack && (space === ".reg" || space === ".local"));
}

/** For a declaration of the module. */
export function isStray({ kind, space, isCode }: Declaration, header: Header): boolean {
  if (header.isFragment || isCode) return false;
  return kind === "variable" || kind === "register" ? needsBody(space, header) : true;
}

/** For a statement outside any function. */
function asStray(statement: Statement, header: Header): Finding | undefined {
  if (header.isFragment) return undefined;
  const name = statement.kind === "variable_declaration" ? statement.declarator[0]?.name : undefined;
  const space = name && isName(name) ? name.declaration?.space : undefined;
  const noun = needsBody(space, header)
    ? `a ${quote(space ?? "")} variable`
    : (BODY_ONLY[statement.kind] ?? directiveNotFor("module", statement));
  return noun
    ? error("misplaced-statement", firstLine(statement), `${noun} must be inside a function`)
    : undefined;
}

function blockAsStray(model: Model, { opening }: Unit): Finding {
  const before = model
    .segmentAt(opening.start - 1)
    ?.extents()
    .at(-1);
  const semicolon = before && isFunction(before) && { start: before.end - 1, end: before.end };
  if (semicolon && model.document.getText(semicolon) === ";")
    return error("syntax-error", semicolon, "this `;` cuts the function off from its body", "");
  return error("misplaced-statement", opening, "a block must be inside a function");
}

/** For a statement in a body. */
function asIntruder(statement: Statement, { isFromGcc, isFragment }: Header): Finding | undefined {
  if (statement.kind === "file_directive" && (isFromGcc || isFragment)) return undefined;
  const noun = MODULE_ONLY[statement.kind] ?? directiveNotFor("body", statement);
  return noun
    ? error("misplaced-statement", firstLine(statement), `${noun} cannot be inside a function`)
    : undefined;
}

/** A segment's first statement that belongs in a function, and is in none. */
class Stray {
  first: Finding | undefined;
}

/** No other rule judges a statement that is. */
export function reportIfMisplaced(context: Context, statement: Statement): boolean {
  const isInBody = context.isInBody(statement);
  if (isInBody && statement.kind === "instruction") return false;
  const finding = (isInBody ? asIntruder : asStray)(statement, context.setting);
  if (finding && isInBody) context.report(finding);
  else if (finding) context.notes(Stray).first ??= finding;
  return finding !== undefined;
}

/** Nothing in such a block is judged. */
export function isStrayBlock(unit: Unit | undefined, { isFragment }: Header): boolean {
  return unit?.kind === "block" && !isFragment;
}

function strayBlocksOf({ units, header }: Module): Unit[] {
  return units.filter((unit) => isStrayBlock(unit, header));
}

/** What stands in the module and belongs in a function, in order. */
export function straysIn(whole: CheckedModule): Finding[] {
  const { model, module } = whole;
  return [
    ...module.fact(strayBlocksOf, undefined).map((unit) => blockAsStray(model, unit)),
    ...notesInModule(whole, Stray).map(({ notes, shift }) => movedFinding(notes.first as Finding, shift)),
  ].sort((a, b) => a.start - b.start);
}

/**
 * A lost brace or a broken header spills a whole body into the module. So the strays between two functions
 * get one error, or none if a syntax error there explains them.
 */
function firstOfEachRun(module: Module, strays: readonly Finding[], damage: Damage): Finding[] {
  if (strays.length === 0) return [];
  const functions = module.units.filter(({ declaration }) => declaration);
  const runs = [module, ...functions].map(({ start }, index) => ({
    start,
    end: functions[index]?.start ?? module.end,
  }));
  const runOf = (stray: Finding | undefined) => stray && lastStarted(runs, stray.start);
  return strays.filter((stray, index) => {
    const run = runOf(stray);
    return run && run !== runOf(strays[index - 1]) && !damage.touches(run);
  });
}

export const PLACEMENT = defineRule({
  explains: {
    "misplaced-statement": {
      severity: "error",
      summary: "A statement is on the wrong side of a function's braces.",
      details:
        "A body that spills into the module, because its header or `{` is broken, gets one error. In a fragment, any statement may stand at the top.",
      wrong: inKernel('.file 1 "k.cu"'),
      right: inModule('.file 1 "k.cu"'),
    },
  },
  review(findings, whole) {
    const { model, module, damage } = whole;
    const strays = straysIn(whole);
    // A header that a `;` cuts off from its body is judged as a prototype, which it was not meant to be.
    const cutOff = strays.flatMap(
      ({ code, start }) => (code === "syntax-error" && model.segmentAt(start)?.extentAt(start)) || [],
    );
    // After a lost `}`, the function holds what was meant to follow it.
    const intruded = findings.flatMap(
      ({ code, start }) => (code === "misplaced-statement" && model.unitAt(start)) || [],
    );
    const unclosed = new Set<Unit | undefined>(
      [...new Set(intruded)].filter(({ segments }) => hasUnbalancedBraces(segments)),
    );
    const isExplained = ({ code, start }: Finding) =>
      start < (lastStarted(cutOff, start)?.end ?? 0) ||
      (code === "misplaced-statement" && unclosed.has(model.unitAt(start)));
    return [...firstOfEachRun(module, strays, damage), ...findings.filter((each) => !isExplained(each))];
  },
});
