// Works out as much of a Python expression's text as its literals give.
import { PERCENT_FIELD, type Quoting, Template } from "./template.ts";
import { AT_LINE_END, type StatementText, split, type Token, upTo } from "./tokens.ts";

function quoted(mark: string): string {
  return `${mark}{3}${upTo(`${mark}{3}`)}|${mark}${upTo(`${mark}|${AT_LINE_END}`)}`;
}

export const STRING = `[rRfFbBuU]{0,2}(?:${quoted('"')}|${quoted("'")})`;

const ESCAPE = String.raw`\\(?:[0-7]{1,3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|\r\n|[\r\n\\'"abfnrtv])`;
export const FIELD: string = String.raw`\{\{|\}\}|\{[^{}]*(?:\{[^{}]*\}[^{}]*){0,99}\}?`;
/** With one of these, an expression is not the sum of its parts. */
const KEYWORDS = new Set(["if", "or", "and", "for", "lambda", ","]);
/** These give back their argument, but for spaces. */
const WRAPPER = /^(?:\w+\.){0,3}(?:constexpr|dedent)\($/;
const MAX_NESTING = 12;

/** For each choice of escapes, fields and `%` fields, which are the bits of the index. */
const SPECIALS = Array.from({ length: 8 }, (_, bits) => {
  const chosen = [ESCAPE, FIELD, PERCENT_FIELD].filter((_, bit) => bits & (1 << bit));
  return new RegExp([String.raw`\r\n?`, ...chosen].join("|"), "g");
});

type Fields = Pick<Quoting, "hasFields" | "hasPercentFields">;

export function quotingOf(literal: string, fields: Fields = {}): Quoting {
  const [opening = "", prefix = "", mark = ""] = /^(\w*)("""|'''|.)/.exec(literal) ?? [];
  const isRaw = /r/i.test(prefix);
  const hasFields = fields.hasFields || /f/i.test(prefix);
  const hasPercentFields = fields.hasPercentFields ?? false;
  return {
    opening: opening.length,
    closing: literal.length >= opening.length + mark.length && literal.endsWith(mark) ? mark.length : 0,
    mark,
    isRaw,
    hasFields,
    hasPercentFields,
    special: SPECIALS[(isRaw ? 0 : 1) + (hasFields ? 2 : 0) + (hasPercentFields ? 4 : 0)] as RegExp,
  };
}

function spellingOf(tokens: readonly Token[]): string {
  return tokens.map(({ text }) => text).join("");
}

/** How the tokens after a string fill it in. Undefined if they may make anything of it. */
function fieldsOf(after: readonly Token[]): Fields | undefined {
  const spelled = spellingOf(after);
  if (spelled === "" || spelled === ".strip(") return {};
  if (spelled === ".format(") return { hasFields: true };
  return after[0]?.text === "%" ? { hasPercentFields: true } : undefined;
}

function addExpression(
  text: Template,
  source: StatementText,
  tokens: readonly Token[],
  outer: Fields,
  depth: number,
): void {
  if (depth > MAX_NESTING || tokens.some((token) => KEYWORDS.has(token.text))) {
    text.addHole(source.spanOf(tokens));
    return;
  }
  for (const whole of split(tokens, "+").filter(({ length }) => length > 0)) {
    const call = whole.findIndex((token) => token.text === "(");
    const isWrapped = call > 0 && WRAPPER.test(spellingOf(whole.slice(0, call + 1)));
    const term = isWrapped ? whole.slice(call) : whole;
    const group = term[0]?.text === "(" ? term[0] : undefined;
    const other = group ? 1 : term.findIndex(({ kind }) => kind !== "string");
    const count = other < 0 ? term.length : other;
    const own = count > 0 ? fieldsOf(term.slice(count)) : undefined;
    const fields = { ...outer, ...own };
    // Braces that are filled in twice are written four times, which is not worth following.
    const isFilledTwice =
      Object.keys(own ?? {}).some((kind) => kind in outer) ||
      (fields.hasFields && term.slice(0, count).some((token) => /^r?f/i.test(token.text)));
    if (!own || isFilledTwice) text.addHole(source.spanOf(whole));
    else if (group) addExpression(text, source, group.inner ?? [], fields, depth + 1);
    else
      for (const literal of term.slice(0, count))
        text.addLiteral(literal.start - source.base, literal.text, quotingOf(literal.text, fields));
  }
}

export function readString(source: StatementText, tokens: readonly Token[]): Template {
  const text = new Template();
  addExpression(text, source, tokens, {}, 0);
  return text;
}
