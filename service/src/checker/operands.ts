// Turns an instruction's operands into what the ISA table matches, and reports the forms that ptxas refuses.
import type { Declaration } from "../analysis/declarations.ts";
import { child, isName, type Syntax } from "../analysis/syntax.ts";
import { dataTypes } from "../isa/data-types.ts";
import { findSpecialRegister, type Operand } from "../isa/index.ts";
import { evaluate, expectInteger } from "./constants.ts";
import type { Context } from "./context.ts";
import { describeType, quote } from "./wording.ts";

const UNKNOWN: Operand = { kind: "unknown" };
const declared = new WeakMap<Declaration, Operand>();

function describe({ kind, space, type, vector }: Declaration): Operand {
  if (kind === "function" || kind === "kernel") return { kind: "function", kernel: kind === "kernel" };
  if (space === ".reg") return { kind: "register", type, vector };
  return space ? { kind: "variable", space, type } : { kind: "label" };
}

/** Inline assembly doubles the `%` of a special register. */
function specialRegisterName(context: Context, { text }: Syntax): string | undefined {
  return findSpecialRegister(context.setting.isFragment ? text.replace("%%", "%") : text)?.name;
}

function named(context: Context, node: Syntax): Operand {
  const special = node.declaration ? undefined : specialRegisterName(context, node);
  if (special && !context.resolve(node)) return { kind: "special-register", name: special };
  const declaration = context.use(node);
  if (!declaration) return UNKNOWN;
  let operand = declared.get(declaration);
  if (!operand) {
    operand = describe(declaration);
    declared.set(declaration, operand);
  }
  return operand;
}

function refuse(context: Context, node: Syntax, message: string): Operand {
  context.error("syntax-error", node, message);
  return UNKNOWN;
}

function checkOffset(context: Context, offset: Syntax): void {
  const isVariable = isName(offset) && (offset.type === "register" || context.resolve(offset));
  if (isVariable)
    refuse(context, offset, `an offset must be a constant; add ${quote(offset.text)} beforehand`);
  else expectInteger(context, offset);
}

function address(context: Context, node: Syntax): Operand {
  const [base, operator, offset] = ["base", "operator", "offset"].map((field) => child(node, field));
  if (!base) return offset ? { kind: "address", base: integerAddress(context, offset) } : UNKNOWN;
  if (offset && operator?.text === "-" && offset.type !== "register") {
    const remedy = quote(`[${base.text}+-${offset.text}]`);
    context.error("syntax-error", operator, `an offset cannot be subtracted; write ${remedy}`, "+-");
  } else if (offset) checkOffset(context, offset);
  return { kind: "address", base: named(context, base) };
}

function integerAddress(context: Context, offset: Syntax): Operand {
  const faults = context.faults;
  const { kind } = evaluate(context, offset);
  if (kind === "float") context.error("invalid-constant", offset, "expected an integer constant");
  return kind === "integer" && context.faults === faults ? { kind } : UNKNOWN;
}

function element(context: Context, node: Syntax): Operand {
  const [name, index] = [child(node, "base"), child(node, "index")];
  if (!name || !index) return UNKNOWN;
  const base = named(context, name);
  if (base.kind !== "unknown" && !context.resolve(name)?.dimensions) {
    // `%r1 [%rd1]` parses as an element.
    const hint = /^\s/.test(node.text.slice(name.text.length)) ? "; is a `,` missing?" : "";
    context.error("operand-type", name, `${quote(name.text)} is not an array${hint}`);
    return UNKNOWN;
  }
  const variable = index.type === "offset_expression" ? child(index, "base") : index;
  if (index.type === "sink") return refuse(context, index, "`_` cannot be an index");
  if (!variable || !isName(variable)) expectInteger(context, index);
  else if (toOperand(context, index).kind !== "unknown") {
    const declaration = context.resolve(variable);
    const kind = dataTypes.get(declaration?.type ?? "")?.kind;
    if (declaration && (kind === "float" || kind === "predicate")) {
      context.error(
        "operand-type",
        variable,
        `an index must be an integer, not ${describeType(declaration)}`,
      );
    }
  }
  return base.kind === "unknown" ? UNKNOWN : { kind: "element", base };
}

function selection(context: Context, node: Syntax): Operand {
  const [name, selector] = node.children;
  const base = name ? named(context, name) : UNKNOWN;
  if (name && base.kind === "variable") {
    context.error(
      "operand-type",
      node,
      `only a register takes a selector, and ${quote(name.text)} is in memory`,
    );
    return UNKNOWN;
  }
  return base.kind === "register" || base.kind === "special-register"
    ? { ...base, selector: selector?.text }
    : base;
}

function pair(context: Context, node: Syntax): Operand {
  const [first = UNKNOWN, second = UNKNOWN] = node.children.map((part) => toOperand(context, part));
  if (first.kind === "sink" && second.kind === "sink")
    return refuse(context, node, "only one side of `|` can be `_`");
  return { kind: "pair", first, second };
}

function negation(context: Context, node: Syntax): Operand {
  const [operator, value] = node.children;
  if (!operator || !value) return UNKNOWN;
  if (operator.text === "!" && value.type === "selection") {
    return refuse(context, node, "`!` takes a predicate with no selector");
  }
  const operand = toOperand(context, value);
  return operand.kind === "unknown"
    ? UNKNOWN
    : { kind: "negated", operator: operator.text as "!" | "-", operand };
}

function offsetOperand(context: Context, node: Syntax): Operand {
  const [name, offset] = node.children;
  if (!name || !offset) return UNKNOWN;
  const base = named(context, name);
  checkOffset(context, offset);
  return base.kind === "unknown" ? UNKNOWN : { kind: "offset", base };
}

function constant(context: Context, node: Syntax): Operand {
  if (node.type === "integer_literal" && /^(0|[1-9]\d{0,14})$/.test(node.text)) {
    return { kind: "integer", value: Number(node.text) };
  }
  const [left, operator] = node.type === "binary_expression" ? node.children : [];
  if (left && operator?.text === "-" && isName(left) && context.resolve(left)) {
    context.error("syntax-error", operator, "an offset cannot be subtracted; write `+-`", "+-");
    return UNKNOWN;
  }
  const result = evaluate(context, node);
  if (result.kind !== "integer") return result;
  return { kind: "integer", value: result.value === undefined ? undefined : Number(result.value) };
}

/** Operands nest at most three deep; only constant expressions go further. */
export function toOperand(context: Context, node: Syntax): Operand {
  switch (node.type) {
    case "register":
    case "identifier":
    case "placeholder":
      return named(context, node);
    case "address":
      return address(context, node);
    case "vector":
      return { kind: "vector", elements: node.children.map((part) => toOperand(context, part)) };
    case "coordinate_address":
      return { kind: "coordinates", elements: node.children.map((part) => toOperand(context, part)) };
    case "selection":
      return selection(context, node);
    case "array_element":
      return element(context, node);
    case "offset_expression":
      return offsetOperand(context, node);
    case "negation":
      return negation(context, node);
    case "destination_pair":
      return pair(context, node);
    case "sink":
      return { kind: "sink" };
    case "result_list":
    case "argument_list":
      return { kind: "list" };
    default:
      return constant(context, node);
  }
}
