// Reads `asm qualifiers (template : outputs : inputs : clobbers)`, as nvcc and Clang do.
import { replacement } from "../../findings/index.ts";
import { HOLE } from "../mapped-text.ts";
import type { AsmVariant, Constraint, HostOperand } from "../types.ts";
import { branchesOf } from "./c-conditions.ts";
import {
  C_LETTERS,
  constantValue,
  directionOf,
  lettersOf,
  retyping,
  tiedOutput,
  UNKNOWN,
} from "./constraints.ts";
import { type Quoting, Template } from "./template.ts";
import { type StatementText, split, type Token } from "./tokens.ts";

const ESCAPE = /\\(?:[0-7]{1,3}|x[\da-fA-F]+|u[\da-fA-F]{4}|U[\da-fA-F]{8}|\r\n|[\s\S])/g;
const LINE_END = /\r\n?/g;

/** What is known of a statement apart from its tokens. */
interface Enclosure {
  readonly isClosed: boolean;
  /** It is in a kernel or a `__device__` function. */
  readonly isForGpu: boolean;
  /** A macro adds `volatile` to its keyword. */
  readonly isVolatile: boolean;
}

export function quotingOf(literal: string): Quoting {
  if (literal.startsWith('"'))
    return { opening: 1, closing: literal.endsWith('"') ? 1 : 0, mark: '"', isRaw: false, special: ESCAPE };
  const opening = literal.indexOf("(") + 1;
  const mark = `)${literal.slice(2, opening - 1)}"`;
  return { opening, closing: literal.endsWith('"') ? mark.length : 0, mark, isRaw: true, special: LINE_END };
}

function readString(source: StatementText, pieces: readonly Token[]): Template {
  const text = new Template();
  for (const piece of pieces) {
    if (piece.kind === "string")
      text.addLiteral(piece.start - source.base, piece.text, quotingOf(piece.text));
    else text.addHole(source.spanOf([piece]));
  }
  return text;
}

interface Item {
  readonly separator: Token | undefined;
  readonly tokens: Token[];
}

/** nvcc does not need the comma between two operands, and CUTLASS leaves some out. */
function itemsIn(list: readonly Token[], colon: Token | undefined): Item[] {
  const items: Item[] = [];
  let [separator, start] = [colon, 0];
  for (let end = 0; end <= list.length; end++) {
    const token = list[end];
    const lacksComma = token?.kind === "string" && end > 0 && list[end - 1]?.text === "(";
    if (token && token.text !== "," && !lacksComma) continue;
    if (start < end) items.push({ separator, tokens: list.slice(start, end) });
    separator = lacksComma ? undefined : token;
    start = lacksComma ? end : end + 1;
  }
  return items;
}

function readOperand(source: StatementText, literal: Token, argument: Token, name?: Token): HostOperand {
  const { start, end } = source.spanOf([literal]);
  const constraint = literal.text.slice(1, -1);
  const expression = source.textOf(argument.inner ?? []);
  const direction = directionOf(constraint);
  const named = C_LETTERS.get(lettersOf(constraint));
  const value = named && (direction === "in" || named.kind === "register") ? named : UNKNOWN;
  const afterSign = start + 2;
  return {
    start,
    end: argument.end - source.base,
    direction,
    value: constantValue(value, expression, () => readString(source, argument.inner ?? [])),
    constraint: literal.text,
    expression: expression.includes(HOLE) ? undefined : expression,
    name: name?.inner?.[0]?.text,
    readWriteFix:
      direction === "out"
        ? replacement({ start: start + 1, end: afterSign }, "+", "Change `=` to `+`")
        : undefined,
    ownRegisterFix:
      direction !== "in" && !constraint.includes("&")
        ? replacement({ start: afterSign, end: afterSign }, "&", "Add `&`")
        : undefined,
    retyped: retyping({ end: end - 1 }),
  };
}

/** Undefined for what is not one constraint, or may not be. */
function readItem(
  source: StatementText,
  { separator, tokens }: Item,
  list: Constraint["list"],
): Constraint | undefined {
  const name = tokens[0]?.text === "[" ? tokens[0] : undefined;
  const first = name ? 1 : 0;
  const literal = tokens[first];
  const argument = tokens[first + 1];
  if (literal?.kind !== "string" || (argument && argument.text !== "(") || tokens.length > first + 2)
    return undefined;
  if (literal.text.includes(HOLE)) return undefined;
  const { start, end } = source.spanOf([literal]);
  return {
    start,
    end,
    text: literal.text.slice(1, -1),
    list,
    separator: separator && source.spanOf([separator]),
    operand: argument && readOperand(source, literal, argument, name),
  };
}

/** An output and the input that is tied to it are one register, which is read and written. */
function withTies(constraints: readonly Constraint[]): readonly Constraint[] {
  if (!constraints.some(({ text }) => /^[\d[]/.test(text))) return constraints;
  const outputs = constraints.flatMap(({ list, operand }) => (list === "outputs" && operand) || []);
  const ties = new Map<HostOperand | undefined, HostOperand>();
  for (const { text, list, operand } of constraints) {
    const output = list === "inputs" ? tiedOutput(text, outputs) : undefined;
    if (!operand || output?.direction !== "out") continue;
    ties.set(output, { ...output, direction: "in-out" });
    ties.set(operand, { ...operand, direction: "in-out", value: output.value, retyped: undefined });
  }
  return constraints.map((each) =>
    ties.has(each.operand) ? { ...each, operand: ties.get(each.operand) } : each,
  );
}

function read(
  source: StatementText,
  head: readonly Token[],
  inner: readonly Token[],
  { isClosed, isForGpu, isVolatile }: Enclosure,
): AsmVariant {
  const [pieces = [], outputs = [], inputs = [], clobbers = []] = split(inner, ":");
  const colons = inner.filter(({ text }) => text === ":");
  const stray = pieces.findIndex(
    (piece, index) => piece.kind === "string" && pieces[index + 1]?.text === "(",
  );
  const { template, literals } = readString(source, stray > 0 ? pieces.slice(0, stray) : pieces);
  // A macro or an `#if` at the template's end may hold a colon and operands of its own.
  const hasPlainColons =
    isClosed &&
    stray < 0 &&
    pieces.at(-1)?.kind === "string" &&
    !inner.some(({ kind }) => kind === "directive");
  const itemsOf = (list: Constraint["list"], tokens: readonly Token[], colon?: Token) =>
    itemsIn(tokens, colon).map((item) => readItem(source, item, list));
  const items = hasPlainColons
    ? [
        ...itemsOf("outputs", outputs, colons[0]),
        ...itemsOf("inputs", inputs, colons[1]),
        ...itemsOf("clobbers", clobbers, colons[2]).filter((each) => each !== undefined),
      ]
    : itemsOf("template", stray > 0 ? pieces.slice(stray, stray + 2) : []);
  const constraints = withTies(items.filter((each) => each !== undefined));
  const operands = constraints.filter(({ list }) => list !== "clobbers").map(({ operand }) => operand);
  // The labels of `asm goto` are operands too.
  const isComplete = hasPlainColons && constraints.length === items.length && colons.length < 4;
  const isPure =
    !isVolatile &&
    head.every(({ text }) => /^_*(asm|inline)_*$/.test(text)) &&
    outputs.length > 0 &&
    clobbers.every(({ kind, text }) => kind === "string" && text !== '"memory"' && !text.includes(HOLE));
  const { end } = source.spanOf(head.slice(0, 1));
  return {
    notation: "gcc",
    processor: isForGpu ? "gpu" : undefined,
    template,
    literals,
    operands: isComplete && operands.every((each) => each !== undefined) ? operands : undefined,
    constraints,
    colons: colons.map((colon) => source.spanOf([colon])),
    volatileFix: isPure ? replacement({ start: end, end }, " volatile", "Add `volatile`") : undefined,
  };
}

/** `tokens` are the keyword, its qualifiers and its parentheses. */
export function readStatement(
  source: StatementText,
  tokens: readonly Token[],
  enclosure: Enclosure,
): AsmVariant[] {
  return branchesOf(tokens.at(-1)?.inner ?? []).map((inner) =>
    read(source, tokens.slice(0, -1), inner, enclosure),
  );
}
