// Finds LLVM.jl's `@asmcall assembly [constraints] [side_effects] [return type] [argument types] arguments...`.
import { type Fix, replacement } from "../../findings/index.ts";
import type { AsmVariant, HostStatement, HostSyntax } from "../types.ts";
import { Bindings, Constant, Inliner, type Lookup } from "./constants.ts";
import { isMovable, llvmConstraints, operandsOf } from "./llvm.ts";
import { type Quoting, stringOf, Template } from "./template.ts";
import {
  itemsOf,
  Lexicon,
  linesOf,
  listsIn,
  type StatementText,
  split,
  type Token,
  tokensOf,
  upTo,
} from "./tokens.ts";

const STRING = `(?:[A-Za-z_]\\w{0,40})?(?:"""${upTo('"""')}|"${upTo('"')})`;
const COMMAND = `\`\`\`${upTo("```")}|\`${upTo("`")}`;
/** After a value, `'` transposes it. */
const CHARACTER = String.raw`(?<![\w)\]}'.])'(?:[^'\\]|\\.[^']{0,9})'`;
const LEXICON = new Lexicon(
  ["string", STRING, /["A-Za-z_]/],
  ["word", String.raw`@?\w+`, /[\w@]/],
  [undefined, String.raw`\s+|#=|#[^\r\n]*|${COMMAND}`, /[\s#`]/],
  ["punctuation", String.raw`${CHARACTER}|\.{3}|[=!<>]=`, /['.=!<>]/],
);
const ESCAPE = String.raw`\\(?:[0-7]{1,3}|x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|U[\da-fA-F]{1,8}|(?:\r\n?|\n)[ \t]*|[\s\S])`;
/** One whose parentheses are not simple takes the rest of the literal. */
const INTERPOLATION = String.raw`\$(?:[A-Za-z_\u0080-\uFFFF][\w!\u0080-\uFFFF]*|\((?:[^()]{0,200}(?:\([^()]{0,200}\)[^()]{0,200}){0,9}\)|[\s\S]*))`;
const SPECIAL = new RegExp(String.raw`${ESCAPE}|${INTERPOLATION}|\r\n?`, "g");
/** In `raw"…"` a backslash is an escape only in a run of them before a quote. */
const RAW_SPECIAL = /\\\\(?=\\{0,99}(?:"|$))|\\"|\r\n?/g;

function quotingOf(literal: string): Quoting {
  const [opening = "", prefix, mark = ""] = /^(\w*)("""|")/.exec(literal) ?? [];
  const closing = literal.slice(opening.length).endsWith(mark) ? mark.length : 0;
  const isRaw = prefix !== "";
  return {
    opening: opening.length,
    closing,
    mark,
    isRaw,
    special: isRaw ? RAW_SPECIAL : SPECIAL,
    hasDollarFields: !isRaw,
  };
}

/** A literal, or a product of them. Within `@eval`, a `$` stands before it. */
function readString(source: StatementText, tokens: readonly Token[], text = new Template()): Template {
  const isChosen = tokens.some((token) => token.text === "?");
  for (const factor of isChosen ? [tokens] : split(tokens, "*")) {
    const [first, other] = factor[0]?.text === "$" ? factor.slice(1) : factor;
    if (first?.text === "(" && !other) readString(source, first.inner ?? [], text);
    else if (first?.kind === "string" && !other)
      text.addLiteral(first.start - source.base, first.text, quotingOf(first.text));
    else text.addHole(source.spanOf(factor));
  }
  return text;
}

/** `tokens` follow the macro's name. Without parentheses, spaces part its arguments. */
function argumentsOf(name: Token, tokens: readonly Token[]): Token[][] {
  const [first] = tokens;
  if (first?.text === "(" && first.start === name.end) return itemsOf(first.inner);
  const items: Token[][] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.start === tokens[index - 1]?.end) items.at(-1)?.push(token);
    else items.push([token]);
  }
  return items;
}

function volatileFixOf(
  source: StatementText,
  name: Token,
  call: Token,
  [, constraints = [], flag = []]: Token[][],
): Fix | undefined {
  const [title, written] = ["Pass `true` for its side effects", source.textOf(flag)];
  if (written === "false") return replacement(source.spanOf(flag), "true", title);
  // It is left out if a type comes next.
  const { end } = source.spanOf(constraints);
  const separator = call.start === name.end ? ", " : " ";
  return /^[A-Z]/.test(written) ? replacement({ start: end, end }, `${separator}true`, title) : undefined;
}

function read(source: StatementText, [name, ...tokens]: readonly Token[]): AsmVariant[] {
  const items = argumentsOf(name as Token, tokens);
  const [code, written, ...rest] = items;
  if (!code) return [];
  const texts = rest.map((item) => source.textOf(item));
  const given = texts.slice(/^(true|false)$/.test(texts[0] ?? "") ? 3 : 2);
  const inputs = given.some((text) => text.includes("...")) ? undefined : given;
  const hasNone = !written || /^(Cvoid|Nothing)$/.test(source.textOf(written));
  const constraints = hasNone ? [] : llvmConstraints(readString(source, written).template, inputs);
  return [
    {
      notation: "llvm",
      ...readString(source, code),
      operands: operandsOf(constraints),
      constraints: constraints ?? [],
      volatileFix: isMovable(constraints)
        ? volatileFixOf(source, name as Token, tokens[0] as Token, items)
        : undefined,
    },
  ];
}

/** The tokens of each call, from the macro's name on. */
function callsIn(line: readonly Token[]): Token[][] {
  const calls: Token[][] = [];
  for (const [index, token] of line.entries()) {
    const call = calls.at(-1);
    if (token.text === "@asmcall") calls.push([token]);
    else if (call && call.at(-1) === line[index - 1] && !/^([,;]|end)$/.test(token.text)) {
      const [name, first] = call as [Token, Token?];
      if (first?.start !== name.end) call.push(token);
    }
  }
  return calls.filter(({ length }) => length > 1);
}

/** A name has one value if it is assigned once, and the file mentions it nowhere else but in `followed`. */
function constantsOf(lines: readonly Token[][], followed: readonly Token[]): Bindings {
  const names = new Bindings();
  const uses = new Set(listsIn(followed).flat());
  for (const line of lines) {
    const [name, sign, ...value] = line[0]?.text === "const" ? line.slice(1) : line;
    const isString = sign?.text === "=" && value[0]?.kind === "string" && value.at(-1)?.kind === "string";
    for (const token of line)
      if (token.kind === "word" && !uses.has(token))
        names.bind(token.text, token === name && isString ? new Constant(value) : undefined);
  }
  return names;
}

export const JULIA: HostSyntax = {
  ids: ["julia"],
  endings: [".jl"],
  sign: /@asmcall/,
  find(file) {
    const top = tokensOf(file, LEXICON, { start: 0, end: file.length }, /#=|=#/g);
    const lines = listsIn(top).flatMap((list) => linesOf(file, list));
    const calls = lines.flatMap(callsIn).map((tokens) => ({
      tokens,
      followed: argumentsOf(tokens[0] as Token, tokens.slice(1))
        .slice(0, 2)
        .flat(),
    }));
    const names = constantsOf(
      lines,
      calls.flatMap(({ followed }) => followed),
    );
    const inliner = new Inliner(file);
    const lookup: Lookup = {
      isGrouped: true,
      constantAt: (tokens, index) => names.get(tokens[index]?.text ?? ""),
    };
    const statements = calls.map(({ tokens: written, followed }): HostStatement => {
      const span = { start: (written[0] as Token).start, end: (written.at(-1) as Token).end };
      const { source, text, tokens } = inliner.inline(span, written, followed, lookup);
      return { ...span, isConditional: false, source, read: () => read(text, tokens) };
    });
    // A string that begins a line outside brackets documents what follows.
    const docs = new Set(
      linesOf(file, top).map(([first, second]) => (first?.text === "@doc" ? second : first)),
    );
    const strings = lines.flat().filter((token) => token.kind === "string" && !docs.has(token));
    return { statements, strings: strings.map((token) => stringOf([token], quotingOf)) };
  },
};
