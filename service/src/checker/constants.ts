// Types and evaluates constant expressions.
import { child, integerValue, isName, type Syntax } from "../analysis/syntax.ts";
import type { Context } from "./context.ts";
import { quote } from "./wording.ts";

/** `value` is absent where it would depend on whether a negative operand is signed. */
export type Constant =
  | { readonly kind: "integer"; readonly value?: bigint }
  | { readonly kind: "float"; readonly bits: 32 | 64; readonly isZero?: boolean }
  | { readonly kind: "unknown" };

const UNKNOWN: Constant = { kind: "unknown" };
const SMALLEST_NORMAL = 2 ** -1022;

const ARITHMETIC: Record<string, (a: bigint, b: bigint) => bigint | boolean> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "&&": (a, b) => a !== 0n && b !== 0n,
  "||": (a, b) => a !== 0n || b !== 0n,
};

const SIGN_DEPENDENT: typeof ARITHMETIC = {
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "<<": (a, b) => a << (b & 63n),
  ">>": (a, b) => a >> (b & 63n),
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
};

function integer(value: bigint | boolean | undefined): Constant {
  return { kind: "integer", value: value === undefined ? undefined : BigInt.asIntN(64, BigInt(value)) };
}

function invalid(context: Context, node: Syntax, message: string): Constant {
  context.error("invalid-constant", node, message);
  return UNKNOWN;
}

function integerLiteral(context: Context, node: Syntax): Constant {
  const value = integerValue(node.text);
  if (value >> 64n === 0n) return integer(value);
  // ptxas drops the high bits, and notices only for some values.
  context.warn("invalid-constant", node, "this constant does not fit in 64 bits");
  return UNKNOWN;
}

function floatLiteral(context: Context, node: Syntax): Constant {
  const { text } = node;
  if (/^0[fd]/i.test(text))
    return { kind: "float", bits: text.length === 10 ? 32 : 64, isZero: /^0.[08]0+$/.test(text) };
  const value = Number(text);
  const isZero = !/^[0.]*[1-9]/.test(text);
  if (isZero || (Number.isFinite(value) && value >= SMALLEST_NORMAL))
    return { kind: "float", bits: 64, isZero };
  return invalid(context, node, `${quote(text)} is out of the range of \`.f64\``);
}

function term(context: Context, node: Syntax): Constant {
  if (node.type === "float_literal") return floatLiteral(context, node);
  if (!isName(node)) return integerLiteral(context, node);
  if (!context.mayLackDeclarations || node.type === "register" || context.resolve(node)) {
    context.error("syntax-error", node, `expected a constant, but ${quote(node.text)} is a name`);
  }
  return UNKNOWN;
}

function binary(context: Context, node: Syntax, operator: string, left: Constant, right: Constant): Constant {
  if (left.kind !== right.kind) {
    return invalid(context, node, `${quote(operator)} cannot mix an integer and a floating-point constant`);
  }
  const isByZero = right.kind === "integer" ? right.value === 0n : right.kind === "float" && right.isZero;
  if (isByZero && (operator === "/" || operator === "%")) return invalid(context, node, "division by zero");
  if (left.kind !== "integer" || right.kind !== "integer") {
    if (/^[-+*/]$/.test(operator)) return { kind: "float", bits: 64 };
    if (/^([<>]=?|[=!]=)$/.test(operator)) return integer(undefined);
    return invalid(context, node, `${quote(operator)} takes integers only`);
  }
  const [a, b] = [left.value, right.value];
  if (a === undefined || b === undefined) return integer(undefined);
  return integer(
    (ARITHMETIC[operator] ?? (a >= 0n && b >= 0n ? SIGN_DEPENDENT[operator] : undefined))?.(a, b),
  );
}

function combine(context: Context, node: Syntax, values: Constant[]): Constant {
  const [first = UNKNOWN, second = UNKNOWN, third = UNKNOWN] = values;
  if (node.type === "parenthesized_expression") return first;
  const single = node.children.find(({ type, text }) => type === "float_literal" && /^0f/i.test(text));
  if (single) {
    const advice = `write ${quote(`(${single.text})`)}`;
    context.error("syntax-error", single, `a \`0f\` literal cannot take an operator; ${advice}`);
    return UNKNOWN;
  }
  if (values.some(({ kind }) => kind === "unknown")) return UNKNOWN;
  const operator = child(node, "operator")?.text ?? "";
  if (node.type === "binary_expression") return binary(context, node, operator, first, second);
  if (first.kind === "float" && (operator === "-" || operator === "+")) return { ...first, bits: 64 };
  if (first.kind !== "integer" || values.some(({ kind }) => kind === "float")) {
    const subject = operator ? quote(operator) : node.type === "cast_expression" ? "a cast" : "`?:`";
    return invalid(context, node, `${subject} takes integers only`);
  }
  const type = child(node, "type");
  if (type && type.text !== ".s64" && type.text !== ".u64") {
    return invalid(context, type, "a constant can be cast only to `.s64` or `.u64`");
  }
  const { value } = first;
  if (value === undefined) return first;
  if (node.type === "conditional_expression") return value === 0n ? third : second;
  return integer(
    operator === "-" ? -value : operator === "~" ? ~value : operator === "!" ? value === 0n : value,
  );
}

function termsOf(node: Syntax): Syntax[] {
  return node.children.filter(({ field }) => field !== "operator" && field !== "type");
}

/** Reports what is wrong with an expression, whose value is then unknown. */
export function evaluate(context: Context, expression: Syntax): Constant {
  if (expression.children.length === 0) return term(context, expression);
  // In this order reversed, every node follows its terms. Nesting can be deeper than the call stack.
  const order: Syntax[] = [];
  const work = [expression];
  for (let node = work.pop(); node; node = work.pop()) {
    order.push(node);
    work.push(...termsOf(node));
  }
  const values: Constant[] = [];
  for (const node of order.reverse()) {
    const count = termsOf(node).length;
    values.push(count === 0 ? term(context, node) : combine(context, node, values.splice(-count)));
  }
  return values[0] ?? UNKNOWN;
}

/** For an offset or an index. */
export function expectInteger(context: Context, expression: Syntax): void {
  if (evaluate(context, expression).kind === "float")
    invalid(context, expression, "expected an integer constant");
}

/** For a size, count or alignment, where ptxas takes no expression. */
export function expectLiteral(context: Context, node: Syntax | undefined): void {
  if (!node) return;
  const { kind } = evaluate(context, node);
  if (kind === "float" || (kind === "integer" && node.children.length > 0)) {
    context.error("syntax-error", node, "expected a plain integer; an expression is not allowed here");
  }
}
