// Shortcuts for what compilers write by the hundred thousand. The parser has already said what the node is;
// its parts are read from the text, since stepping through them in WASM costs more than the parse did.
// Anything unusual gets `undefined`, and is walked.
import { type Syntax, syntax } from "./syntax.ts";

// Names that are spelled like neither a placeholder nor a keyword.
const NAME = String.raw`(?!WARP_SZ)(?:[A-Za-z]|[%$][A-Za-z_$]|_[\w$])[\w$]*`;
const INTEGER = String.raw`(?:[1-9]\d*|0x[\da-fA-F]+|0)`;
const FLOAT = String.raw`0(?:f[\da-fA-F]{8}|d[\da-fA-F]{16})`;

const HEAD = new RegExp(
  String.raw`^(?:@(!?)(${NAME})[ \t]+)?([a-z][a-z\d_]*)((?:\.[a-zA-Z][\w:]*)*)(?:[ \t]+|(?=;))`,
);
const OPERAND = new RegExp(
  String.raw`(?:(${NAME})|(-?${INTEGER})|(${FLOAT})|\[(${NAME})(?:\+(-?${INTEGER}))?\]|(\{${NAME}(?:, ${NAME}){0,255}\}))(?:, ?|;$)`,
  "y",
);
const LOCATION = new RegExp(
  String.raw`^\.loc[ \t]+(\d+) (\d+) (\d+)(?:, function_name (${NAME}), (inlined_at (\d+) (\d+) (\d+)))?$`,
);
const DATUM = new RegExp(String.raw`^(\.b\d+)[ \t]+(${INTEGER})$`);
const BYTE = String.raw`(?:1\d\d|2[0-4]\d|25[0-5]|[1-9]?\d)`;
const BYTES = new RegExp(String.raw`^\.b8[ \t]+${BYTE}(?:, ?${BYTE}){0,255}$`);
const LABEL = new RegExp(`^${NAME}:$`);

function name(field: string | undefined, start: number, text: string): Syntax {
  return syntax(text[0] === "%" ? "register" : "identifier", field, start, text);
}

function integer(field: string, start: number, text: string): Syntax {
  if (text[0] !== "-") return syntax("integer_literal", field, start, text);
  const parts = [syntax("-", "operator", start, "-"), integer("operand", start + 1, text.slice(1))];
  return syntax("unary_expression", field, start, text, parts);
}

function address(start: number, base: string, offset: string | undefined): Syntax {
  const parts = [name("base", start + 1, base)];
  if (offset === undefined) return syntax("address", "operand", start, `[${base}]`, parts);
  const plus = start + 1 + base.length;
  parts.push(syntax("+", "operator", plus, "+"), integer("offset", plus + 1, offset));
  return syntax("address", "operand", start, `[${base}+${offset}]`, parts);
}

function vector(start: number, text: string): Syntax {
  let at = start + 1;
  const elements = text
    .slice(1, -1)
    .split(", ")
    .map((element) => {
      const node = name(undefined, at, element);
      at += element.length + 2;
      return node;
    });
  return syntax("vector", "operand", start, text, elements);
}

function instruction(start: number, text: string): Syntax | undefined {
  const head = HEAD.exec(text);
  if (!head) return undefined;
  const [whole, not, predicate, opcode = "", modifiers = ""] = head;
  if (opcode === "call" || opcode === "brx") return undefined;
  const parts: Syntax[] = [];
  let at = start;
  if (predicate !== undefined) {
    const guard = not ? [syntax("!", "operator", start + 1, "!")] : [];
    guard.push(name("predicate", start + 1 + guard.length, predicate));
    parts.push(syntax("guard", "guard", start, `@${not}${predicate}`, guard));
    at += text.indexOf(opcode, 1 + (not?.length ?? 0) + predicate.length);
  }
  parts.push(syntax("opcode", "opcode", at, opcode));
  at += opcode.length;
  // The checker asks the ISA table what a modifier is, so types and state spaces are not told apart.
  for (let from = 0; from < modifiers.length; ) {
    const dot = modifiers.indexOf(".", from + 1);
    const to = dot < 0 ? modifiers.length : dot;
    parts.push(syntax("modifier", "modifier", at + from, modifiers.slice(from, to)));
    from = to;
  }
  const firstOperand = parts.length;
  for (let from = whole.length; from < text.length - 1; from = OPERAND.lastIndex) {
    OPERAND.lastIndex = from;
    const match = OPERAND.exec(text);
    if (!match) return undefined;
    at = start + from;
    if (opcode === "bra") {
      if (!match[1] || parts.length > firstOperand) return undefined;
      parts.push(syntax("identifier", "target", at, match[1]));
    } else if (match[1]) parts.push(name("operand", at, match[1]));
    else if (match[2]) parts.push(integer("operand", at, match[2]));
    else if (match[3]) parts.push(syntax("float_literal", "operand", at, match[3]));
    else if (match[4]) parts.push(address(at, match[4], match[5]));
    else parts.push(vector(at, match[6] as string));
  }
  const isWhole = text.endsWith(";") && !/, ?;$/.test(text.slice(-3));
  return isWhole ? syntax("instruction", undefined, start, text, parts) : undefined;
}

function position(start: number, file: string, line: string, column: string): Syntax[] {
  return [
    integer("file", start, file),
    integer("line", start + file.length + 1, line),
    integer("column", start + file.length + line.length + 2, column),
  ];
}

function location(start: number, text: string): Syntax | undefined {
  const match = LOCATION.exec(text);
  if (!match) return undefined;
  const [, file = "", line = "", column = "", label, inlined, ...outer] = match;
  const parts = position(start + text.indexOf(file), file, line, column);
  if (label && inlined) {
    const at = start + text.length - inlined.length;
    const place = position(at + "inlined_at ".length, ...(outer as [string, string, string]));
    parts.push(
      syntax("identifier", "function_name", at - ", ".length - label.length, label),
      syntax("inlined_at", "inlined_at", at, inlined, place),
    );
  }
  return syntax("location_directive", undefined, start, text, parts);
}

/** A line of bytes that are all in range becomes a `byte_list`, with no children: it can have no fault. */
function datum(start: number, text: string): Syntax | undefined {
  if (BYTES.test(text)) return syntax("byte_list", undefined, start, text);
  const [, type, value] = DATUM.exec(text) ?? [];
  if (!type || !value) return undefined;
  const parts = [
    syntax("type", "type", start, type),
    integer("value", start + text.length - value.length, value),
  ];
  return syntax("data_directive", undefined, start, text, parts);
}

function label(start: number, text: string): Syntax | undefined {
  if (!LABEL.test(text)) return undefined;
  return syntax("label", undefined, start, text, [syntax("identifier", "name", start, text.slice(0, -1))]);
}

/** A list of decimal integers alone becomes an `integer_list`, with no children: only its length matters. */
function integerList(field: string | undefined, start: number, text: string): Syntax | undefined {
  const isPlain = /^\{[\d\s,]*\d\s*\}$/.test(text) && !/\d{20}|\d\s+\d|[{,]\s*,/.test(text);
  return isPlain ? syntax("integer_list", field, start, text) : undefined;
}

export function readPlain(
  type: string,
  field: string | undefined,
  start: number,
  text: string,
): Syntax | undefined {
  switch (type) {
    case "instruction":
      return instruction(start, text);
    case "location_directive":
      return location(start, text);
    case "data_directive":
      return datum(start, text);
    case "label":
      return label(start, text);
    case "initializer_list":
      return integerList(field, start, text);
    default:
      return undefined;
  }
}
