// Reads from its text what plain-patterns.ts matches. A test holds that a walk of the tree gives the same nodes.
import { isPlainText } from "./plain-patterns.ts";
import type { Name, StatementKind, Syntax, SyntaxKind } from "./syntax.ts";

const TYPE =
  /^\.(?:[bsuf]\d+(?:x\d+)?(?:_p\d+)?|(?:bf16|tf32|u?e\dm\d|s2f6)(?:x\d+)?|pred|(?:tex|sampler|surf)ref)$/;
const STATE_SPACE = /^\.(?:global|local|const|shared(?:::cta|::cluster)?|param(?:::entry|::func)?)$/;
const IN_WORD = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[\w$]/.test(String.fromCharCode(code))),
);
const [SPACE, COLON] = [32, 58];

export function leaf<Kind extends SyntaxKind>(kind: Kind, start: number, text: string): Syntax<Kind> {
  return { kind, start, end: start + text.length, text, isBroken: false, declaration: undefined } as never;
}

function isDigit(character: string | undefined = ""): boolean {
  return character >= "0" && character <= "9";
}

/** A cursor over the tokens of a plain text. Its offsets are the document's. */
class Words {
  /** Where the next token begins, and its first character. */
  start: number;
  next: string | undefined;
  /** Of the last token that was taken. */
  end: number;
  readonly #base: number;
  readonly #text: string;

  constructor(start: number, text: string) {
    this.#base = this.start = this.end = start;
    this.#text = text;
    this.next = text[0];
  }

  get second(): string | undefined {
    return this.#text[this.start - this.#base + 1];
  }

  startsWith(word: string): boolean {
    return this.#text.startsWith(word, this.start - this.#base);
  }

  textFrom(start: number): string {
    return this.#text.slice(start - this.#base, this.end - this.#base);
  }

  /** Passes a sign, if it is next. */
  skip(sign: string): boolean {
    if (this.next !== sign) return false;
    this.#moveTo(this.start - this.#base + 1);
    return true;
  }

  sign<Kind extends "!" | "+" | "-">(kind: Kind): Syntax<Kind> | undefined {
    const { start } = this;
    return this.skip(kind) ? leaf(kind, start, kind) : undefined;
  }

  /** Takes the next character and the word that it begins, with the `::` of a modifier. */
  word(): string {
    const text = this.#text;
    const from = this.start - this.#base;
    let at = from + 1;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (IN_WORD[code] === 0 && code !== COLON) break;
    }
    this.#moveTo(at);
    return text.slice(from, at);
  }

  leaf<Kind extends SyntaxKind>(kind: Kind): Syntax<Kind> {
    return leaf(kind, this.start, this.word());
  }

  #moveTo(end: number): void {
    const text = this.#text;
    let at = end;
    while (at < text.length && text.charCodeAt(at) <= SPACE) at++;
    this.end = this.#base + end;
    this.start = this.#base + at;
    this.next = at < text.length ? text[at] : undefined;
  }
}

function listOf<Item>(words: Words, read: (words: Words) => Item): Item[] {
  const items = [read(words)];
  while (words.skip(",")) items.push(read(words));
  return items;
}

/** The node that began at `start`, and ends with the last token. The commonest are spelled out, which is quicker. */
function node<Kind extends SyntaxKind>(
  kind: Kind,
  start: number,
  words: Words,
  fields: Partial<Syntax<Kind>>,
): Syntax<Kind> {
  const piece = { kind, start, end: words.end, text: words.textFrom(start), isBroken: false };
  return Object.assign(piece, fields) as never;
}

function name(words: Words): Name {
  const { next } = words;
  if ((next === "%" || next === "$") && isDigit(words.second)) return words.leaf("placeholder");
  return words.leaf(next === "%" ? "register" : "identifier");
}

function integer(words: Words): Syntax<"integer_literal"> {
  return words.leaf("integer_literal");
}

function signed(words: Words): Syntax<"integer_literal" | "unary_expression"> {
  const operator = words.sign("-");
  const operand = integer(words);
  return operator ? node("unary_expression", operator.start, words, { operator, operand }) : operand;
}

function value(
  words: Words,
): Name | Syntax<"integer_literal" | "unary_expression" | "float_literal" | "sink"> {
  const { next } = words;
  if (next === "0" && "fFdD".includes(words.second as string)) return words.leaf("float_literal");
  if (next === "-" || isDigit(next)) return signed(words);
  return next === "_" && !IN_WORD[words.second?.charCodeAt(0) ?? 0] ? words.leaf("sink") : name(words);
}

function values<Kind extends "vector" | "result_list" | "argument_list">(
  words: Words,
  kind: Kind,
): Syntax<Kind> {
  const { start } = words;
  words.skip(kind === "vector" ? "{" : "(");
  const children = words.next === ")" ? [] : listOf(words, value);
  words.skip(kind === "vector" ? "}" : ")");
  return { kind, start, end: words.end, text: words.textFrom(start), isBroken: false, children } as never;
}

function address(words: Words): Syntax<"address" | "coordinate_address"> {
  const { start } = words;
  words.skip("[");
  const base = name(words);
  if (words.skip(",")) {
    const coordinates = values(words, "vector");
    words.skip("]");
    return node("coordinate_address", start, words, { base, override: [], coordinates });
  }
  const operator = words.sign("+");
  const offset = operator && signed(words);
  words.skip("]");
  const text = words.textFrom(start);
  return { kind: "address", start, end: words.end, text, isBroken: false, base, operator, offset };
}

function operand(words: Words): Syntax<"instruction">["operand"][number] {
  const { start, next } = words;
  if (next === "[") return address(words);
  if (next === "{") return values(words, "vector");
  if (next === "!")
    return node("negation", start, words, { operator: words.sign("!"), operand: name(words) });
  const first = value(words);
  const base = first as Name;
  if (words.next === ".") return node("selection", start, words, { base, selector: words.leaf("selector") });
  if (words.skip("|")) return node("destination_pair", start, words, { first: base, second: name(words) });
  return words.skip("+") ? node("offset_expression", start, words, { base, offset: signed(words) }) : first;
}

function guard(words: Words): Syntax<"guard"> | undefined {
  const { start } = words;
  if (!words.skip("@")) return undefined;
  const operator = words.sign("!");
  const predicate = name(words);
  const text = words.textFrom(start);
  return { kind: "guard", start, end: words.end, text, isBroken: false, operator, predicate };
}

function modifiers(words: Words): Syntax<"type" | "state_space" | "modifier">[] {
  const found: Syntax<"type" | "state_space" | "modifier">[] = [];
  while (words.next === ".") {
    const { start } = words;
    const word = words.word();
    found.push(
      leaf(TYPE.test(word) ? "type" : STATE_SPACE.test(word) ? "state_space" : "modifier", start, word),
    );
  }
  return found;
}

function instruction(words: Words, text: string): Syntax<"instruction"> {
  const { start } = words;
  const own = guard(words);
  const opcode = words.leaf("opcode");
  const modifier = modifiers(words);
  const isCall = opcode.text === "call";
  const target = opcode.text === "bra" ? words.leaf("identifier") : undefined;
  const results = isCall && words.next === "(" ? values(words, "result_list") : undefined;
  if (results) words.skip(",");
  const callee = isCall ? name(words) : undefined;
  return {
    kind: "instruction",
    start,
    end: start + text.length,
    text,
    isBroken: false,
    guard: own,
    opcode,
    modifier,
    target,
    results,
    callee,
    arguments: isCall && words.skip(",") ? values(words, "argument_list") : undefined,
    prototype: isCall && words.skip(",") ? words.leaf("identifier") : undefined,
    operand: words.next === ";" ? [] : listOf(words, operand),
  };
}

function inlinedAt(words: Words): Syntax<"inlined_at"> {
  const { start } = words;
  words.word();
  const file = integer(words);
  const line = integer(words);
  const column = integer(words);
  const text = words.textFrom(start);
  return { kind: "inlined_at", start, end: words.end, text, isBroken: false, file, line, column };
}

function location(words: Words, text: string): Syntax<"location_directive"> {
  const { start } = words;
  words.word();
  return {
    kind: "location_directive",
    start,
    end: start + text.length,
    text,
    isBroken: false,
    file: integer(words),
    line: integer(words),
    column: integer(words),
    function_name: words.skip(",") && words.word() ? words.leaf("identifier") : undefined,
    inlined_at: words.skip(",") ? inlinedAt(words) : undefined,
  };
}

function reference(words: Words): Syntax<"identifier" | "section_name" | "offset_expression"> {
  const base = words.leaf(words.next === "." ? "section_name" : "identifier");
  return words.skip("+")
    ? node("offset_expression", base.start, words, { base, offset: integer(words) })
    : base;
}

function data(words: Words, text: string): Syntax<"data_directive"> {
  const { start } = words;
  const type = words.leaf("type");
  const value = isDigit(words.next) ? listOf(words, integer) : [reference(words)];
  return { kind: "data_directive", start, end: words.end, text, isBroken: false, type, value };
}

function alignment(words: Words): Syntax<"alignment"> | undefined {
  const { start } = words;
  if (!words.startsWith(".align")) return undefined;
  words.word();
  return node("alignment", start, words, { value: integer(words) });
}

function dimension(words: Words): Syntax<"array_dimension"> | undefined {
  const { start } = words;
  if (!words.skip("[")) return undefined;
  const size = words.next === "]" ? undefined : integer(words);
  words.skip("]");
  return node("array_dimension", start, words, { size });
}

function listed<Item>(item: Item | undefined): Item[] {
  return item ? [item] : [];
}

function declarator(words: Words): Syntax<"declarator"> {
  const { start } = words;
  const own = name(words);
  const count = words.skip("<") ? integer(words) : undefined;
  words.skip(">");
  const sizes = listed(dimension(words));
  const text = words.textFrom(start);
  return {
    kind: "declarator",
    start,
    end: words.end,
    text,
    isBroken: false,
    name: own,
    count,
    dimension: sizes,
  };
}

function vectorSize(words: Words): Syntax<"vector_size"> | undefined {
  return words.second === "v" ? words.leaf("vector_size") : undefined;
}

function variable(words: Words, text: string): Syntax<"variable_declaration"> {
  const { start } = words;
  return {
    kind: "variable_declaration",
    start,
    end: start + text.length,
    text,
    isBroken: false,
    state_space: words.leaf("state_space"),
    alignment: listed(alignment(words)),
    attribute: [],
    vector_size: vectorSize(words),
    type: words.leaf("type"),
    declarator: listOf(words, declarator),
  };
}

function pointer(words: Words): Syntax<"pointer_attribute"> | undefined {
  const { start } = words;
  if (words.next !== ".") return undefined;
  words.word();
  const space = words.next === "." && words.second !== "a" ? words.leaf("state_space") : undefined;
  return node("pointer_attribute", start, words, { state_space: space, alignment: alignment(words) });
}

function parameter(words: Words): Syntax<"parameter"> {
  const { start } = words;
  return {
    kind: "parameter",
    start,
    state_space: words.leaf("state_space"),
    alignment: listed(alignment(words)),
    attribute: [],
    vector_size: vectorSize(words),
    type: words.leaf("type"),
    pointer: pointer(words),
    name: name(words),
    dimension: dimension(words),
    end: words.end,
    text: words.textFrom(start),
    isBroken: false,
  };
}

/** For a text that `isPlainText`. */
export function readPlain(kind: StatementKind, start: number, text: string): Syntax<StatementKind> {
  const end = start + text.length;
  switch (kind) {
    case "instruction":
      return instruction(new Words(start, text), text);
    case "location_directive":
      return location(new Words(start, text), text);
    case "data_directive":
      return data(new Words(start, text), text);
    case "variable_declaration":
      return variable(new Words(start, text), text);
    case "label":
      return { kind, start, end, text, isBroken: false, name: leaf("identifier", start, text.slice(0, -1)) };
    default:
      return { kind: "block", start, end, text, isBroken: false };
  }
}

export function readPlainParameters(start: number, text: string): Syntax<"parameter_list"> | undefined {
  if (!isPlainText("parameter_list", text)) return undefined;
  const words = new Words(start, text);
  words.skip("(");
  const children = listOf(words, parameter);
  words.skip(")");
  return node("parameter_list", start, words, { children });
}

/** A table of millions of bytes needs no node for each until someone asks. */
class IntegerList {
  readonly kind = "initializer_list";
  readonly start: number;
  readonly end: number;
  readonly text: string;
  readonly isBroken = false;
  #children: Syntax<"integer_literal">[] | undefined;

  constructor(start: number, text: string) {
    this.start = start;
    this.end = start + text.length;
    this.text = text;
  }

  get children(): readonly Syntax<"integer_literal">[] {
    const items = this.text.slice(1).trimStart();
    this.#children ??= listOf(new Words(this.end - items.length, items), integer);
    return this.#children;
  }
}

export function readPlainList(start: number, text: string): Syntax<"initializer_list"> | undefined {
  const areIntegers =
    /^\{[\d \t\r\n,]*\d[ \t\r\n]*\}$/.test(text) && !/\d{20}|\d\s+\d|[{,]\s*,|\D0\d/.test(text);
  return areIntegers ? new IntegerList(start, text) : undefined;
}

/** The length of a list that is known to hold only decimal integers which fit in 64 bits. */
export function plainIntegerCount(list: Syntax): number | undefined {
  if (!(list instanceof IntegerList)) return undefined;
  let count = 1;
  for (let at = list.text.indexOf(","); at >= 0; at = list.text.indexOf(",", at + 1)) count++;
  return count;
}
