// The statements that compilers write by the hundred thousand. Whatever these patterns match is free of syntax errors
// and can be read from its text, which costs much less than stepping through the tree. Tests hold them to the parser.
import type { StatementKind, SyntaxKind } from "./syntax.ts";

const GAP = String.raw`[ \t\r\n]*`;
const BLANK = String.raw`[ \t]+`;
/** Spelled like neither a placeholder nor a keyword, nor like an opcode that the parser's scanner would take note of. */
const NAME = String.raw`(?:[%$][A-Za-z_$]|(?!WARP_SZ|(?:ret|exit|trap|brkpt|bra|call)\b)[A-Za-z]|_[\w$])[\w$]*`;
const OPERAND_NAME = String.raw`(?:${NAME}|[%$]\d+)`;
const INTEGER = String.raw`(?:[1-9]\d*|0x[\da-fA-F]+|0)U?`;
const NUMBER = String.raw`(?:-?${INTEGER}|0[fF][\da-fA-F]{8}|0[dD][\da-fA-F]{16})`;
const VALUE = `(?:${OPERAND_NAME}|${NUMBER}|_)`;

/** One or more, with commas between them. The bound keeps the pattern's own stack small. */
function listOf(item: string, end: string): string {
  return String.raw`(?:${item}${GAP}(?:,${GAP}(?![\s${end}])|(?=[${end}]))){1,256}[${end}]`;
}

const OFFSET = String.raw`(?: ?\+ ?-?${INTEGER})`;
const VECTOR = String.raw`\{${GAP}${listOf(VALUE, "}")}`;
const OPERAND = `(?:${[
  String.raw`${OPERAND_NAME}(?:\.[xyz]|\|${OPERAND_NAME}|${OFFSET})?`,
  NUMBER,
  String.raw`\[ ?${OPERAND_NAME}(?:${OFFSET}|, ?${VECTOR})? ?\]`,
  VECTOR,
  `!${NAME}|_`,
].join("|")})`;
const VALUES = String.raw`\(${GAP}(?:\)|${listOf(VALUE, ")")})`;
const COMMA = `${GAP},${GAP}`;
const MNEMONIC = String.raw`(?!(?:bra|brx|call)\b)[a-z]\w*(?:\.(?:[a-zA-Z]|\d+[a-dx])\w*(?:::\w+){0,4}){0,32}`;
const GUARD = `(?:@!?${NAME}${BLANK})?`;

const INSTRUCTION = String.raw`${GUARD}(?:${MNEMONIC}(?:${BLANK}${listOf(OPERAND, ";")}|[ \t]*;)|bra(?:\.uni)?${BLANK}${NAME};)`;
const CALL = String.raw`${GUARD}call(?:\.uni)?[ \t\r\n]+(?:${VALUES}${COMMA})?${NAME}(?:${COMMA}${VALUES}(?:${COMMA}${NAME})?)?${GAP};`;

const POSITION = `${INTEGER}${BLANK}${INTEGER}${BLANK}${INTEGER}`;
/** For a statement that ends with a word. */
const END = String.raw`(?![^ \t\r\n])`;
const LOCATION = String.raw`\.loc${BLANK}${POSITION}(?:, function_name ${NAME}, inlined_at ${POSITION})?${END}`;
const DATA = String.raw`\.b\d+${BLANK}(?:${INTEGER}(?:, ?${INTEGER}){0,255}|(?:${NAME}|\.debug_\w+)(?:\+${INTEGER})?)${END}`;

const ALIGNMENT = String.raw`(?:\.align${BLANK}${INTEGER}${BLANK})?`;
const SPECIFIERS = String.raw`\.(?:reg|param|local|shared|global|const)${BLANK}${ALIGNMENT}(?:\.v[24]${BLANK})?\.(?:pred|[bsuf]\d+)${BLANK}`;
const DIMENSION = String.raw`\[(?:${INTEGER})?\]`;
const VARIABLE = SPECIFIERS + listOf(`${NAME}(?:<${INTEGER}>|${DIMENSION})?`, ";");
const POINTER = String.raw`(?:\.ptr${BLANK}(?:\.(?:global|shared|const|local)${BLANK})?${ALIGNMENT})?`;
const PARAMETERS = String.raw`\(${GAP}${listOf(`${SPECIFIERS}${POINTER}${NAME}(?:${DIMENSION})?`, ")")}`;

const sticky = (source: string) => new RegExp(source, "y");
const PATTERNS = {
  instruction: sticky(INSTRUCTION),
  label: sticky(`${NAME}:`),
  location_directive: sticky(LOCATION),
  data_directive: sticky(DATA),
  variable_declaration: sticky(VARIABLE),
  parameter_list: sticky(PARAMETERS),
} satisfies Partial<Record<SyntaxKind, RegExp>>;
/** Apart from the other instructions, since a pattern is compiled only when it is first used. */
const PLAIN_CALL = sticky(CALL);

/** Where a match that begins at `start` ends, or 0. */
function endOf(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : 0;
}

export function isPlainText(kind: SyntaxKind, text: string): boolean {
  if (!(kind in PATTERNS)) return false;
  if (endOf(PATTERNS[kind as keyof typeof PATTERNS], text, 0) === text.length) return true;
  return kind === "instruction" && text.includes("call") && endOf(PLAIN_CALL, text, 0) === text.length;
}

/** No rule has anything to say of such a one. */
const COMMENT = /\/\/[\t -~]*(?=\r?\n)/y;
/** Without a `;` before it, this is sure to be no part of the last statement. */
const NEXT_STATEMENT = /[\w$%@{}]|\.(?!call|branch)/y;

/** Where the text goes on after white space and comments. */
function skipSpace(text: string, from: number): number {
  for (let at = from; at < text.length; at++) {
    const next = text[at];
    if (next === "\n" || next === "\t" || next === " " || (next === "\r" && text[at + 1] === "\n")) continue;
    const end = next === "/" ? endOf(COMMENT, text, at) : 0;
    if (end === 0) return at;
    at = end - 1;
  }
  return text.length;
}

/** A cursor over the plain statements that follow one another in a body. */
export class PlainScanner {
  kind: StatementKind = "label";
  start = 0;
  end = 0;
  /** Where the text after the statement goes on. */
  next = 0;
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  /** `offset` is the end of a statement, or of the body's `{`. */
  startAfter(offset: number): void {
    this.end = offset;
    this.next = skipSpace(this.#text, offset);
  }

  /** Goes to the next statement, if that is plain. */
  advance(): boolean {
    const text = this.#text;
    const start = this.next;
    if (text[start] !== ".") {
      return (
        this.#take("instruction", PATTERNS.instruction) ||
        this.#take("label", PATTERNS.label) ||
        ((text[start] === "c" || text[start] === "@") && this.#take("instruction", PLAIN_CALL))
      );
    }
    if (text[start + 1] === "b") return this.#take("data_directive", PATTERNS.data_directive);
    return (
      this.#take("location_directive", PATTERNS.location_directive) ||
      this.#take("variable_declaration", PATTERNS.variable_declaration)
    );
  }

  #take(kind: StatementKind, pattern: RegExp): boolean {
    const text = this.#text;
    const end = endOf(pattern, text, this.next);
    if (end === 0) return false;
    const next = skipSpace(text, end);
    if (text[end - 1] !== ";" && endOf(NEXT_STATEMENT, text, next) === 0) return false;
    this.kind = kind;
    this.start = this.next;
    this.end = end;
    this.next = next;
    return true;
  }
}
