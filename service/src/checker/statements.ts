// Walks a unit, and hands each statement to its rules.
import { type Declaration, isCode } from "../analysis/declarations.ts";
import { labelsOfRange } from "../analysis/scopes.ts";
import { STEP_SIZE, type Steps } from "../analysis/steps.ts";
import { child, children, isDefinition, isFunction, type Syntax } from "../analysis/syntax.ts";
import type { Span } from "../document/index.ts";
import { expectLiteral } from "./constants.ts";
import type { Context } from "./context.ts";
import { checkData, checkDebugLabel, checkFile, checkLocation, checkSectionName } from "./debug-data.ts";
import { checkSignature } from "./functions.ts";
import { checkInstruction } from "./instructions.ts";
import { checkPragma } from "./pragmas.ts";
import { checkSpacing } from "./spacing.ts";
import { checkDeclaredName, checkVariables } from "./variables.ts";
import { describeKind, quote } from "./wording.ts";

const MODULE_ONLY: ReadonlyMap<string, string> = new Map([
  ["version_directive", "`.version`"],
  ["address_size_directive", "`.address_size`"],
  ["file_directive", "`.file`"],
  ["section_directive", "`.section`"],
  ["dwarf_directive", "`@@DWARF`"],
  ["intermediate_source_directive", "`.nv_intermediate_source_section`"],
  ["kernel_declaration", "a kernel's prototype"],
  ["kernel_definition", "a kernel"],
  ["function_definition", "a function's body"],
  ["dump_banner", "a dump's banner"],
]);

const REQUIREMENTS: ReadonlyMap<string, [subject: string, needs: string]> = new Map([
  ["address_size_directive", ["`.address_size`", "@2.3"]],
  ["pragma_directive", ["`.pragma`", "@2.0"]],
  ["alias_directive", ["`.alias`", "@6.3/30"]],
  ["branch_targets_directive", ["`.branchtargets`", "@6.0/30"]],
  ["call_targets_directive", ["`.calltargets`", "@2.1/20"]],
  ["call_prototype_directive", ["`.callprototype`", "@2.1/20"]],
  ["section_directive", ["`.section`", "@2.0"]],
  ["dwarf_directive", ["`@@DWARF`", "@<2.0"]],
  ["intermediate_location_directive", ["`.loc_intermediate`", "@9.4"]],
  ["intermediate_source_directive", ["`.nv_intermediate_source_section`", "@9.4"]],
]);

/** A statement's first line, so that an error on a long one does not underline it all. */
export function firstLine({ start, text }: Pick<Syntax, "start" | "text">): Span {
  return { start, end: start + (/^[^\r\n]*/.exec(text)?.[0].trimEnd().length ?? 0) };
}

function checkTargets(context: Context, list: Syntax, wanted: "label" | "function"): void {
  for (const target of children(list, "target")) {
    if (target.type === "label_range") {
      const { missing } = labelsOfRange(target);
      if (missing) context.undeclared(target, missing);
      continue;
    }
    const declaration = context.use(target);
    if (!declaration || (declaration.space === undefined && isCode(declaration) === (wanted === "function")))
      continue;
    const message = `expected a ${wanted}, but ${quote(target.text)} is ${describeKind(declaration)}`;
    context.error("invalid-directive", target, message);
  }
}

function checkStatement(context: Context, node: Syntax, isInBody: boolean): void {
  checkSpacing(context, node);
  const requirement = REQUIREMENTS.get(node.type);
  if (requirement) context.require(requirement[0], firstLine(node), requirement[1]);
  if (isFunction(node.type) || node.type === "call_prototype_directive") checkSignature(context, node);
  else if (node.type === "variable_declaration") checkVariables(context, node, isInBody);
  else if (node.type === "label") checkDeclaredName(context, child(node, "name"));
  else if (node.type === "branch_targets_directive") checkTargets(context, node, "label");
  else if (node.type === "call_targets_directive") checkTargets(context, node, "function");
  else if (node.type === "alias_directive") for (const name of node.children) context.use(name);
  else if (node.type === "pragma_directive") checkPragma(context, node, isInBody);
  else if (node.type === "address_size_directive") expectLiteral(context, child(node, "size"));
  else if (node.type === "section_directive") checkSectionName(context, child(node, "name"));
  else if (node.type === "file_directive") checkFile(context, node);
  else if (node.type === "dwarf_directive") checkData(context, node);
  if (isInBody && node.type === "function_declaration" && !node.text.endsWith(";")) {
    context.error("syntax-error", firstLine(node), "missing `;` after this prototype");
  }
}

export function reportClashes(
  context: Context,
  clashes: readonly (readonly [Declaration, Declaration])[],
): void {
  for (const [later, earlier] of clashes) {
    context.contested.add(earlier).add(later);
    if (later.isBroken || earlier.isBroken || context.setting.hasMacros) continue;
    const name = later.count !== undefined && earlier.count === undefined ? earlier.name : later.name;
    context.error("duplicate-name", later, `${quote(name)} is already declared, as ${describeKind(earlier)}`);
  }
}

export function* checkStatements(context: Context, root: Syntax, isUnclosed: boolean): Steps<void> {
  const { isFromGcc, isFragment } = context.setting;
  const work = [root];
  let visited = 0;
  for (let node = work.pop(); node; node = work.pop()) {
    if (++visited % STEP_SIZE === 0) yield;
    const { type } = node;
    if (type === "byte_list") continue;
    if (type === "instruction") {
      if (!node.isBroken) checkInstruction(context, node);
    } else if (type === "location_directive") {
      if (!node.isBroken) checkLocation(context, node);
    } else if (type === "data_directive") {
      if (!node.isBroken) checkData(context, node);
    } else if (type === "label" && root.type === "section_directive") {
      checkDebugLabel(context, node);
    } else {
      const misplaced = node === root ? undefined : MODULE_ONLY.get(type);
      if (misplaced && !(type === "file_directive" && (isFromGcc || isFragment))) {
        // After a lost `}`, the function holds what was meant to follow it.
        if (!isUnclosed)
          context.error("misplaced-statement", firstLine(node), `${misplaced} cannot be inside a function`);
      } else if (!node.isBroken) checkStatement(context, node, node !== root);
      const hasBody = isDefinition(type) || (type === "section_directive" && node === root);
      const body = type === "block" ? node : hasBody ? child(node, "body") : undefined;
      for (const statement of body?.children.toReversed() ?? []) work.push(statement);
    }
  }
}
