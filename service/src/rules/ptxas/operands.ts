// The forms of operand that the grammar takes and ptxas refuses, whatever the instruction.

import { DATA_TYPES, quote } from "../../isa/index.ts";
import {
  describeOperand,
  isName,
  isSingle,
  type Name,
  partsOf,
  type Syntax,
  specialRegisterOf,
} from "../../model/index.ts";
import type { Context } from "../context.ts";
import { describeType } from "../wording.ts";
import { checkConstant, expectInteger, subtractsFromName } from "./constants.ts";

/** Returns whether it is known what the name is. */
function checkName(context: Context, name: Name | undefined): boolean {
  if (!name) return false;
  if (name.declaration) return !name.declaration.isBroken;
  if (specialRegisterOf(name, context.setting)) return true;
  if ((context.setting.placeholders?.get(name.text)?.kind ?? "unknown") !== "unknown") return true;
  context.undeclared(name, name.text);
  return false;
}

function isTrusted(context: Context, { declaration }: Name): boolean {
  return !declaration || context.trusts(declaration);
}

function refuse(context: Context, node: Syntax, message: string): void {
  context.error("syntax-error", node, message);
}

function checkOffset(context: Context, offset: Syntax | undefined): void {
  if (!offset || isSmallInteger(offset)) return;
  if (isName(offset) && (offset.kind === "register" || offset.declaration))
    refuse(context, offset, `an offset must be a constant; add ${quote(offset.text)} beforehand`);
  else expectInteger(context, offset);
}

function isSmallInteger(node: Syntax): boolean {
  const number = node.kind === "unary_expression" ? node.operand : node;
  return number?.kind === "integer_literal" && node.text.length < 16;
}

function checkAddress(context: Context, { base, operator, offset }: Syntax<"address">): void {
  if (!base) {
    if (offset) expectInteger(context, offset);
    return;
  }
  if (offset && operator?.kind === "-" && offset.kind !== "register") {
    const remedy = quote(`[${base.text}+-${offset.text}]`);
    context.error("syntax-error", operator, `an offset cannot be subtracted; write ${remedy}`, "+-");
  } else checkOffset(context, offset);
  checkName(context, base);
}

function checkElement(context: Context, { base, index, start, text }: Syntax<"array_element">): void {
  if (!base || !index) return;
  if (checkName(context, base) && !base.declaration?.dimensions && isTrusted(context, base)) {
    // `%r1 [%rd1]` parses as an element.
    if (/^\s/.test(text.slice(base.end - start))) {
      context.error(
        "syntax-error",
        { start: base.end, end: base.end },
        `missing \`,\` after ${quote(base.text)}`,
        ",",
      );
    } else context.error("operand-type", base, `${quote(base.text)} is not an array`);
    return;
  }
  const variable = index.kind === "offset_expression" ? index.base : index;
  if (index.kind === "sink") refuse(context, index, "`_` cannot be an index");
  else if (!variable || !isName(variable)) expectInteger(context, index);
  else {
    checkOperand(context, index);
    const { declaration } = variable;
    const kind = DATA_TYPES.get(declaration?.type ?? "")?.kind;
    if (declaration && context.trusts(declaration) && (kind === "float" || kind === "predicate"))
      context.error(
        "operand-type",
        variable,
        `an index must be an integer, not ${describeType(declaration)}`,
      );
  }
}

function checkSelection(context: Context, selection: Syntax<"selection">): void {
  const { base } = selection;
  if (
    base &&
    checkName(context, base) &&
    isTrusted(context, base) &&
    describeOperand(base, context.setting).kind === "variable"
  ) {
    context.error(
      "operand-type",
      selection,
      `only a register takes a selector, and ${quote(base.text)} is in memory`,
    );
  }
}

export function checkOperand(context: Context, node: Syntax | undefined): void {
  if (!node) return;
  switch (node.kind) {
    case "register":
    case "identifier":
    case "placeholder":
      checkName(context, node);
      break;
    case "address":
      checkAddress(context, node);
      break;
    case "vector":
      for (const element of node.children) checkOperand(context, element);
      break;
    case "coordinate_address":
    case "result_list":
    case "argument_list":
      for (const part of partsOf(node)) checkOperand(context, part);
      break;
    case "selection":
      checkSelection(context, node);
      break;
    case "array_element":
      checkElement(context, node);
      break;
    case "offset_expression":
      checkOperand(context, node.base);
      checkOffset(context, node.offset);
      break;
    case "negation":
      if (node.operator?.kind === "!" && node.operand?.kind === "selection")
        refuse(context, node, "`!` takes a predicate with no selector");
      else checkOperand(context, node.operand);
      break;
    case "destination_pair":
      checkOperand(context, node.first);
      checkOperand(context, node.second);
      if (node.first?.kind === "sink" && node.second?.kind === "sink")
        refuse(context, node, "only one side of `|` can be `_`");
      break;
    case "sink":
      break;
    default:
      if (isSmallInteger(node) || isSingle(node)) break;
      if (!subtractsFromName(context, node)) checkConstant(context, node);
  }
}
