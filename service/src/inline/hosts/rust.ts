// Finds Rust's `asm!`, and cuda-oxide's `ptx_asm!`.
import { type Fix, replacement } from "../../findings/index.ts";
import type { AsmVariant, HostOperand, HostStatement, HostSyntax } from "../types.ts";
import { Bindings, Constant, Inliner, type Lookup } from "./constants.ts";
import { register, UNKNOWN } from "./constraints.ts";
import { readPtxAsm } from "./rust-oxide.ts";
import { type Quoting, stringOf, Template } from "./template.ts";
import {
  integerOf,
  isClosed,
  itemsOf,
  Lexicon,
  listsIn,
  MAX_DEPTH,
  type StatementText,
  type Token,
  tokensOf,
  upTo,
} from "./tokens.ts";

const STRING = String.raw`[bc]?r(?<hashes>#{0,255})"[\s\S]*?(?:"\k<hashes>|$)|[bc]?"${upTo('"')}`;
/** A `'` that begins no character is a lifetime's. */
const CHARACTER = String.raw`'(?:[^'\\]|\\.[^']{0,9})'`;
const LEXICON = new Lexicon(
  ["string", STRING, /["bcr]/],
  ["word", String.raw`\w+`, /\w/],
  [undefined, String.raw`\s+|//[^\r\n]*|/\*`, /[\s/]/],
  ["punctuation", `${CHARACTER}|=>`, /['=]/],
);
const ESCAPE = /\\(?:x[\da-fA-F]{2}|u\{[\da-fA-F]{1,6}\}|[\r\n]\s*|[^0-9])|\\0|\r\n?/g;

const DIRECTIONS: ReadonlyMap<string, HostOperand["direction"]> = new Map([
  ["in", "in"],
  ["const", "in"],
  ["sym", "in"],
  ["label", "in"],
  ["out", "out"],
  ["lateout", "out"],
  ["inout", "in-out"],
  ["inlateout", "in-out"],
]);

function quotingOf(literal: string): Quoting {
  const opening = literal.indexOf('"') + 1;
  const hashes = /^[bc]?r(#*)/.exec(literal)?.[1];
  const [isRaw, mark] = [hashes !== undefined, `"${hashes ?? ""}`];
  return { opening, closing: mark.length, mark, isRaw, special: isRaw ? /\r\n?/g : ESCAPE };
}

/** The arguments of `concat!`, or else the item itself. */
function partsOf(item: readonly Token[], depth = 0): (readonly Token[])[] {
  const isJoined = item[0]?.text === "concat" && item.length === 3 && depth < MAX_DEPTH;
  return isJoined ? itemsOf(item[2]?.inner).flatMap((part) => partsOf(part, depth + 1)) : [item];
}

function addPiece(text: Template, source: StatementText, item: readonly Token[]): Template {
  for (const part of partsOf(item)) {
    const [first, other] = part;
    if (first?.kind === "string" && !other)
      text.addLiteral(first.start - source.base, first.text, quotingOf(first.text));
    else text.addHole(source.spanOf(part));
  }
  return text;
}

function readOperand(source: StatementText, item: readonly Token[]): HostOperand | undefined {
  const name = item[1]?.text === "=" ? item[0]?.text : undefined;
  const [keyword, ...rest] = name ? item.slice(2) : item;
  const direction = DIRECTIONS.get(keyword?.text ?? "");
  if (!keyword || !direction) return undefined;
  const head = /^(const|sym|label)$/.test(keyword.text) ? [keyword] : [keyword, ...rest.splice(0, 1)];
  const [constraint, expression] = [source.textOf(head), source.textOf(rest)];
  const bits = /\breg(16|32|64)\b/.exec(constraint)?.[1];
  const constant: HostOperand["value"] = { kind: "integer", value: integerOf(expression) };
  const early = keyword.text.replace("late", "");
  const change = (text: string) => replacement(source.spanOf([keyword]), text);
  return {
    ...source.spanOf(item),
    // `out(reg32) _` asks for a scratch register, which need not be written.
    direction: expression === "_" ? "in-out" : direction,
    value: bits ? register(`.b${bits}`) : keyword.text === "const" ? constant : UNKNOWN,
    constraint,
    expression,
    name,
    readWriteFix: change(`in${keyword.text}`),
    ownRegisterFix: early === keyword.text ? undefined : change(early),
    retyped(type) {
      const width = /^\.[bf](16|32|64)$/.exec(type)?.[1];
      return width ? { ...source.spanOf(head[1]?.inner ?? []), text: `reg${width}` } : undefined;
    },
  };
}

/** Takes `pure` out of `options(…)`. */
function volatileFixOf(source: StatementText, options: readonly Token[]): Fix | undefined {
  const index = options.findIndex(({ text }) => text === "pure");
  if (index < 0) return undefined;
  const span = source.spanOf(options.slice(index, index + (options[index + 1]?.text === "," ? 2 : 1)));
  return replacement(span, "", "Remove `pure`");
}

function read(source: StatementText, call: Token): AsmVariant[] {
  const items = itemsOf(call.inner);
  const text = new Template();
  const operands: (HostOperand | undefined)[] = [];
  for (const item of items) {
    const operand = readOperand(source, item);
    if (/^(options|clobber_abi)$/.test(item[0]?.text ?? "") && !operand) continue;
    if (operand || operands.length > 0) operands.push(operand);
    else {
      // Each argument is a line.
      const { length } = text.template.text;
      const { end } = text.template.sourceOf({ start: length, end: length });
      if (item !== items[0]) text.template.append("\n", end, end);
      addPiece(text, source, item);
    }
  }
  // In a macro's body, `$(…)*` may stand for any number of lines and operands.
  const isPlain = !items.some(([first]) => first?.text === "$" || first?.text === "#");
  const options = items.flatMap(([name, list]) => (name?.text === "options" && list?.inner) || []);
  return [
    {
      notation: options.some(({ text }) => text === "raw") ? "raw" : "rust",
      ...text,
      operands: isPlain && operands.every((each) => each !== undefined) ? operands : undefined,
      // Rust has these register classes for no other processor.
      processor: operands.some((each) => each?.value.kind === "register") ? "ptx" : undefined,
      constraints: [],
      volatileFix: volatileFixOf(source, options),
    },
  ];
}

/** `macro_rules! name { () => { value } }`, by its name and a `!`, and `const NAME: &str = value;`. */
function constantsOf(lists: readonly (readonly Token[])[]): Bindings {
  const names = new Bindings();
  for (const list of lists) {
    let declared: { name: string; value?: number } | undefined;
    for (const [index, { text }] of list.entries()) {
      const [second, third, fourth] = [list[index + 1], list[index + 2], list[index + 3]];
      if (text === "macro_rules" && third) {
        const [matcher, , body, ...rest] = fourth?.inner ?? [];
        const isConstant = matcher?.inner?.length === 0 && body?.inner && rest.length < 2;
        names.bind(`${third.text}!`, isConstant ? new Constant(body.inner ?? [], 3) : undefined);
      } else if ((text === "const" || text === "static") && second && third?.text === ":") {
        // One that never gets a value is a generic parameter, or a trait's.
        if (declared) names.bind(declared.name);
        declared = { name: second.text };
      } else if (declared && text === "=") declared.value ??= index + 1;
      else if (declared && text === ";") {
        names.bind(
          declared.name,
          declared.value ? new Constant(list.slice(declared.value, index)) : undefined,
        );
        declared = undefined;
      }
    }
  }
  return names;
}

/** The template's tokens, and those of each `in("C")` operand. */
function namesIn(call: Token): Token[] {
  return itemsOf(call.inner).flatMap((item) => {
    const [keyword, list] = item[1]?.text === "=" ? item.slice(2) : item;
    if (list?.inner?.[0]?.text === '"C"') return item.slice(2);
    return DIRECTIONS.has(keyword?.text ?? "") || list?.text === "(" ? [] : item;
  });
}

/** Each literal, but as one those that `concat!` joins. */
function stringsIn(lists: readonly (readonly Token[])[]): Token[][] {
  const joined = new Set(
    lists.flatMap((list) =>
      list.flatMap(({ inner }, at) => (list[at - 2]?.text === "concat" && inner ? [inner] : [])),
    ),
  );
  const runs: Token[][] = [];
  for (const list of lists) {
    for (const [index, token] of list.entries()) {
      if (token.kind !== "string" || list[index - 2]?.text === "doc") continue;
      if (joined.has(list as Token[]) && list[index - 2]?.kind === "string") runs.at(-1)?.push(token);
      else runs.push([token]);
    }
  }
  return runs;
}

export const RUST: HostSyntax = {
  ids: ["rust"],
  endings: [".rs"],
  sign: /asm/,
  find(file) {
    const lists = listsIn(tokensOf(file, LEXICON, { start: 0, end: file.length }, /\/\*|\*\//g));
    const names = constantsOf(lists);
    const inliner = new Inliner(file);
    const lookup: Lookup = {
      constantAt(tokens, index) {
        const [before, name, bang, list] = [-1, 0, 1, 2].map((step) => tokens[index + step]);
        if (/^[:$.]$/.test(before?.text ?? "")) return undefined;
        return names.get(
          bang?.text === "!" && list?.inner?.length === 0 ? `${name?.text}!` : (name?.text ?? ""),
        );
      },
    };
    const statements: HostStatement[] = [];
    for (const list of lists) {
      for (const [index, { text: name, start }] of list.entries()) {
        const call = list[index + 2];
        if ((name !== "asm" && name !== "ptx_asm") || list[index + 1]?.text !== "!" || !isClosed(call))
          continue;
        const span = { start, end: call.end };
        const { source, text, tokens } = inliner.inline(span, [call], namesIn(call), lookup);
        const [own] = tokens as [Token];
        const readString = (item: readonly Token[]) => addPiece(new Template(), text, item);
        const readOwn = () => (name === "asm" ? read(text, own) : readPtxAsm(text, own, readString));
        statements.push({ ...span, isConditional: false, source, read: readOwn });
      }
    }
    return { statements, strings: stringsIn(lists).map((run) => stringOf(run, quotingOf)) };
  },
};
