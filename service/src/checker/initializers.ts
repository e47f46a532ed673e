import type { Declaration } from "../analysis/declarations.ts";
import { resolveLocal } from "../analysis/scopes.ts";
import { child, integerValue, isName, type Syntax } from "../analysis/syntax.ts";
import { dataTypes } from "../isa/data-types.ts";
import { evaluate, expectInteger } from "./constants.ts";
import type { Context } from "./context.ts";
import { FIELD_VALUES, OPAQUE_FIELDS } from "./opaque-types.ts";
import { describeKind, plural, quote, unknownWord } from "./wording.ts";

function invalid(context: Context, node: Syntax, message: string): void {
  context.error("invalid-initializer", node, message);
}

function isList({ type }: Syntax): boolean {
  return type === "initializer_list" || type === "integer_list";
}

function lengthOf(list: Syntax): number {
  if (list.type === "initializer_list") return list.children.length;
  let length = 1;
  for (let at = list.text.indexOf(","); at >= 0; at = list.text.indexOf(",", at + 1)) length++;
  return length;
}

function isAddress(node: Syntax): boolean {
  return isName(node) || node.type === "generic_address" || node.type === "offset_expression";
}

function checkFields(context: Context, list: Syntax, fields: readonly string[]): void {
  if (list.type !== "initializer_list" || list.children.some(({ type }) => type !== "field_initializer")) {
    invalid(context, list, "expected named fields, as in `{ filter_mode = nearest }`");
    return;
  }
  for (const [name, value] of list.children.map((field) => field.children)) {
    if (!name || !value) continue;
    if (!fields.includes(name.text)) {
      context.unknown("invalid-initializer", name, ...unknownWord("field", name.text, fields));
    } else if (!isName(value)) {
      evaluate(context, value);
    } else if (!FIELD_VALUES.includes(value.text) && !context.mayLackDeclarations) {
      context.unknown("invalid-initializer", value, ...unknownWord("value", value.text, FIELD_VALUES));
    }
  }
}

/** Whether an `.extern` or a name of an outer scope stands in for one that is still being declared. */
function isDeclaredBefore(context: Context, name: string, { statement }: Declaration): boolean {
  return !!(resolveLocal(context.scopes, name, statement.start) ?? context.global(name, statement.start));
}

function checkAddress(context: Context, node: Syntax, owner: Declaration, types: readonly string[]): void {
  const [base = node, offset] = node.type === "offset_expression" ? node.children : [];
  const name = child(base, "name") ?? base;
  if (offset) expectInteger(context, offset);
  const target = context.use(name);
  if (!target) return;
  if (context.declaring.has(name.text) && !isDeclaredBefore(context, name.text, owner)) {
    invalid(context, name, `${quote(name.text)} cannot be used before its declaration ends`);
  } else if (target.kind === "function" || target.kind === "kernel") {
    if (node !== name) invalid(context, node, "a function's address takes no offset and no `generic()`");
    else if (target.kind === "kernel") context.require("a kernel's address", name, "@3.1");
  } else if (target.space !== ".global" && target.space !== ".const") {
    const what = target.kind === "variable" ? `in ${quote(target.space ?? "")}` : describeKind(target);
    invalid(context, name, `${quote(name.text)} is ${what}, so it has no address to start with`);
  }
  if (!types.includes(owner.type ?? "")) {
    invalid(
      context,
      node,
      `an address needs ${types.map(quote).join(" or ")}, not ${quote(owner.type ?? "")}`,
    );
  } else if (base === name) context.require("an address as an initial value", node, "@2.1");
  else context.require("`generic()`", base, "@3.1");
}

function checkMask(context: Context, node: Syntax, owner: Declaration): void {
  const [mask, value] = node.children;
  if (!mask || !value) return;
  context.require("a mask", node, "@7.1");
  if (!/^ff(00){0,7}$/.test(integerValue(mask.text).toString(16))) {
    invalid(context, mask, "a mask must select one byte, as `0xFF00` does");
  } else if (isList(value) || value.type === "mask_expression") {
    context.error("syntax-error", value, "a mask takes an address or an integer");
  } else if (isAddress(value)) checkAddress(context, value, owner, [".u8", ".u32", ".u64"]);
  else {
    context.require("a mask of an integer", value, "@7.2");
    expectInteger(context, value);
    checkNumber(context, node, "integer", owner.type ?? "");
  }
}

function checkNumber(context: Context, node: Syntax, given: string, type: string): void {
  const { kind } = dataTypes.get(type) ?? {};
  if (given === "integer" && kind === "float") {
    invalid(context, node, `${quote(type)} needs a floating-point value, such as \`1.0\``);
  } else if (given === "float" && kind === "integer")
    invalid(context, node, `${quote(type)} needs an integer`);
}

function checkScalar(context: Context, node: Syntax, owner: Declaration): void {
  const type = owner.type ?? "";
  const fields = OPAQUE_FIELDS.get(type);
  const [left, operator] = node.type === "binary_expression" ? node.children : [];
  if (fields) checkFields(context, node, fields);
  else if (isList(node)) invalid(context, node, "expected one value, with no braces");
  else if (node.type === "field_initializer") invalid(context, node, `${quote(type)} has no fields`);
  else if (node.type === "mask_expression") checkMask(context, node, owner);
  else if (isAddress(node)) checkAddress(context, node, owner, [".u32", ".u64"]);
  else if (left && operator?.text === "-" && isName(left) && context.resolve(left)) {
    context.error("syntax-error", operator, "an offset cannot be subtracted; write `+-`", "+-");
  } else checkNumber(context, node, evaluate(context, node).kind, type);
}

function checkList(
  context: Context,
  list: Syntax,
  owner: Declaration,
  depth: number,
  levels: readonly number[],
): void {
  const [length, size = 0] = [lengthOf(list), levels[depth]];
  const isInnermost = depth === levels.length - 1;
  if (isInnermost && owner.vector && length !== size) {
    invalid(context, list, `a vector needs exactly ${size} values, not ${length}`);
  } else if (size === 0 && length === 0) {
    invalid(context, list, "an array with no size needs at least one value");
  } else if (size > 0 && length > size) {
    invalid(context, list, `there is room for ${plural(size, "value")}, not ${length}`);
  } else if (list.type === "integer_list") {
    if (isInnermost) checkNumber(context, list, "integer", owner.type ?? "");
    else invalid(context, list, "expected a list in braces for each element");
  }
}

/** Stops at the first error: the values of a table tend to be wrong all in the same way. */
export function checkInitializer(context: Context, value: Syntax, owner: Declaration): void {
  const { space, linkage, type, dimensions = [], vector } = owner;
  if (space !== ".global" && space !== ".const") {
    invalid(context, value, `a ${quote(space ?? "")} variable cannot have an initializer`);
    return;
  }
  if (linkage === ".extern" || type === ".f16" || type === ".f16x2") {
    invalid(
      context,
      value,
      `${quote(linkage === ".extern" ? linkage : `${type}`)} variables cannot have an initializer`,
    );
    return;
  }
  const levels = vector ? [...dimensions, vector] : dimensions;
  const { diagnostics } = context.findings;
  const reported = diagnostics.length;
  const work = [{ node: value, depth: 0 }];
  for (let next = work.pop(); next && diagnostics.length === reported; next = work.pop()) {
    const { node, depth } = next;
    if (depth === levels.length) checkScalar(context, node, owner);
    else if (isList(node)) {
      checkList(context, node, owner, depth, levels);
      for (const element of node.children.toReversed()) work.push({ node: element, depth: depth + 1 });
    } else if (!isName(node) || !context.mayLackDeclarations)
      invalid(context, node, "expected a list in braces");
  }
}
