// Finds the `asm` statements of C, C++ and CUDA, with no preprocessor and no parser.
import type { HostStatement, HostString, HostSyntax } from "../types.ts";
import { Conditions } from "./c-conditions.ts";
import { CConstants, DEFINITION } from "./c-constants.ts";
import { quotingOf, readStatement } from "./c-statement.ts";
import { Inliner } from "./constants.ts";
import { stringOf } from "./template.ts";
import { AT_LINE_END, Cursor, Lexicon, Nesting, type Token, upTo } from "./tokens.ts";

const SPLICE = String.raw`\\(?:\r\n?|\n)`;
const REST_OF_LINE = String.raw`[\s\S]*?(?:(?<!\\)(?:${AT_LINE_END})|(?![\s\S]))`;
const COMMENT = String.raw`//${REST_OF_LINE}|/\*[\s\S]*?(?:\*/|(?![\s\S]))`;
const RAW_STRING = String.raw`R"(?<delimiter>[^\s()\\"]{0,16})\([\s\S]*?(?:\)\k<delimiter>"|(?![\s\S]))`;
const STRING = `"${upTo(`"|${AT_LINE_END}`)}`;
/** After a digit, `'` separates digits. */
const CHARACTER = String.raw`(?<![\da-fA-F](?<!u8))'(?:[^'\\\r\n]|\\.){1,12}'`;

/** All that matters between statements. Its first group is a directive's name, and `declared` may be a string's. */
const OUTSIDE = new RegExp(
  [
    String.raw`#(?<=^[ \t\uFEFF]*#)[ \t]*(\w+)`,
    COMMENT,
    RAW_STRING,
    STRING,
    CHARACTER,
    String.raw`\b(?:asm|__asm|__asm__|NV_\w*TARGET|__(?:global|device|host)__)\b`,
    String.raw`\b(?:char|auto|string_view)\b(?=[\s*&(]{0,9}(?:const\b[\s*&(]{0,9})?(?<declared>\w+))`,
  ].join("|"),
  "gm",
);
const INSIDE = new Lexicon(
  ["string", `${RAW_STRING}|${STRING}`, /["R]/],
  ["word", String.raw`(?!R")[\w$]+`, /[\w$]/],
  [undefined, String.raw`${COMMENT}|${SPLICE}|[\r\n]\s*|\s`, /[/\\\s]/],
  ["punctuation", CHARACTER, /'/],
);
const PUNCTUATION = new RegExp(`${COMMENT}|${RAW_STRING}|${STRING}|${CHARACTER}|[(){};]`, "g");
/** From a declared name up to its value. */
const INITIALIZER = /[\s*&(]*(?:const\b[\s*&(]*)?\w+\)?\s*(?:\[\w*\]\s*)?=/y;
const LINE = new RegExp(REST_OF_LINE, "y");
/** `volatile`, `inline` and `goto`. */
const MAX_QUALIFIERS = 3;
/** Between a value and its `;`. */
const MAX_GAP = 100;

function restOfLine(text: string, start: number): string {
  LINE.lastIndex = start;
  return LINE.exec(text)?.[0] ?? "";
}

interface Scanned {
  /** The keyword, its qualifiers and its parentheses. Fewer if it is no statement. */
  readonly tokens: Token[];
  readonly end: number;
  readonly isClosed: boolean;
}

/** `limit` is the end of the `#define` that holds the statement, if one does. */
function scan(text: string, start: number, limit: number | undefined, conditions: Conditions): Scanned {
  const nesting = new Nesting();
  const { top, open } = nesting;
  let end = start;
  const cursor = new Cursor(text, INSIDE, start);
  while (end < (limit ?? text.length) && cursor.next()) {
    const { kind, start: at } = cursor;
    const word = kind ? cursor.text : "";
    if (word === "#" && limit === undefined) {
      const line = restOfLine(text, at);
      conditions.follow(line, at);
      if (open.length > 0) nesting.add("directive", at, line);
      end = cursor.end = at + line.length;
      continue;
    }
    if (conditions.isDead) {
      end = cursor.end;
      continue;
    }
    const isStray =
      open.length === 0
        ? kind !== undefined && word !== "(" && (kind !== "word" || top.length > MAX_QUALIFIERS)
        : word === ";" && open.length === 1;
    if (isStray) break;
    end = cursor.end;
    if (kind && nesting.add(kind, at, word) && open.length === 0) return { tokens: top, end, isClosed: true };
  }
  return { tokens: top, end, isClosed: false };
}

/** Where the next brackets of a kind close, or a `;` comes before them. */
function endOfGroup(text: string, start: number, [opening, closing]: "()" | "{}"): number {
  let depth = 0;
  PUNCTUATION.lastIndex = start;
  for (let match = PUNCTUATION.exec(text); match; match = PUNCTUATION.exec(text)) {
    const { 0: mark, index } = match;
    if (mark === opening) depth++;
    else if (mark === closing ? --depth <= 0 : mark === ";" && depth === 0) return index;
    // The branches of an `#if` may each open a block, but only a function's brace begins a line.
    else if (mark === "}" && mark === closing && text[index - 1] === "\n") return index;
  }
  return text.length;
}

/** The tokens from `start` up to `limit`, or up to the first that is not `wanted`. None if they are cut short. */
function tokensFrom(
  text: string,
  start: number,
  limit: number,
  isWanted: (kind: Token["kind"]) => boolean = () => true,
): Token[] | undefined {
  const nesting = new Nesting();
  for (const cursor = new Cursor(text, INSIDE, start); cursor.end < limit && cursor.next(); ) {
    const { kind, text: word } = cursor;
    if (cursor.end > limit && /^(\/\*|R")/.test(word)) return undefined;
    if (!kind) continue;
    if (!isWanted(kind)) break;
    if (/^[)\]}]$/.test(word) && nesting.open.length === 0) return undefined;
    nesting.add(kind, cursor.start, word);
  }
  return nesting.open.length === 0 ? nesting.top : undefined;
}

/** Adjacent literals. */
function literalsFrom(text: string, start: number, limit: number): Token[] {
  return tokensFrom(text, start, limit, (kind) => kind === "string") ?? [];
}

/** The value of a declaration whose name comes after `start`, if it is nothing but literals. */
function initializerAt(text: string, start: number): Token[] | undefined {
  INITIALIZER.lastIndex = start;
  const literals = INITIALIZER.test(text) ? literalsFrom(text, INITIALIZER.lastIndex, text.length) : [];
  const end = literals.at(-1)?.end;
  return end && /^\s*;/.test(text.slice(end, end + MAX_GAP)) ? literals : undefined;
}

/** The names among its pieces, and the text of each `"C"` operand. */
function namesIn(inner: readonly Token[]): Token[] {
  return inner.filter(
    ({ kind }, index) => kind === "word" || (kind === "group" && inner[index - 1]?.text === '"C"'),
  );
}

function find(text: string): ReturnType<HostSyntax["find"]> {
  const conditions = new Conditions();
  const constants = new CConstants();
  const inliner = new Inliner(text);
  /** They wait until every definition has been seen. */
  const pending: (() => HostStatement)[] = [];
  const strings: HostString[] = [];
  /** The keywords that a `#define` has given a `volatile`. */
  const volatileKeywords = new Set<string>();
  let directive: { end: number; parameters: readonly string[] } = { end: 0, parameters: [] };
  /** The end of libcu++'s `NV_IF_TARGET(…)`, which is an `#if` in all but name. */
  let dispatchEnd = 0;
  /** The last function with `__global__`, `__device__` or `__host__`. */
  let qualified = { end: 0, isForGpu: false };

  const follow = (line: string, start: number): void => {
    const [head = "", name, parameters] = (!conditions.isDead && DEFINITION.exec(line)) || [];
    directive = { end: start + line.length, parameters: parameters?.match(/\w+/g) ?? [] };
    if (name && /^_*asm_*$/.test(name)) volatileKeywords[line.includes("volatile") ? "add" : "delete"](name);
    if (name && /^#\s*undef/.test(head)) constants.undefine(name, start);
    else if (name) {
      const isKnown = !parameters && !conditions.isGuard(name);
      const value = isKnown ? tokensFrom(text, start + head.length, directive.end) : undefined;
      constants.define(name, start, conditions.innermost, value);
    }
    conditions.follow(line, start);
  };

  for (let from = 0; from < text.length; ) {
    OUTSIDE.lastIndex = from;
    const match = OUTSIDE.exec(text);
    if (!match) break;
    const { 0: word, 1: directiveName, index: start } = match;
    const macro = start < directive.end ? directive : undefined;
    const isConditional = conditions.isConditional || !!macro || start < dispatchEnd;
    from = OUTSIDE.lastIndex;
    if (directiveName) {
      if (!macro) follow(restOfLine(text, start), start);
    } else if (word.startsWith("NV_")) {
      if (start >= dispatchEnd) dispatchEnd = endOfGroup(text, from, "()");
    } else if (/^__[gdh]/.test(word)) {
      if (macro) continue;
      if (start >= qualified.end) qualified = { end: endOfGroup(text, from, "{}"), isForGpu: true };
      if (word === "__host__") qualified.isForGpu = false;
    } else if (conditions.isDead) continue;
    else if (match.groups?.declared) {
      constants.define(match.groups.declared, start, conditions.innermost, initializerAt(text, from));
    } else if (/^R?"/.test(word)) {
      const literals = literalsFrom(text, start, macro?.end ?? text.length);
      if (literals.length > 0) strings.push({ ...stringOf(literals, quotingOf), isConditional });
      from = Math.max(from, literals.at(-1)?.end ?? 0);
    } else if (/^_*asm/.test(word)) {
      const { tokens: written, end, isClosed } = scan(text, start, macro?.end, conditions);
      from = Math.max(from, end);
      const inner = written.at(-1)?.inner;
      if (!inner) continue;
      const isForGpu = start < qualified.end && qualified.isForGpu;
      const enclosure = { isClosed, isForGpu, isVolatile: volatileKeywords.has(word) };
      pending.push(() => {
        const lookup = constants.lookupAt(start, macro?.parameters);
        const { source, text: own, tokens } = inliner.inline({ start, end }, written, namesIn(inner), lookup);
        const setting = `${isForGpu} ${enclosure.isVolatile}`;
        return {
          start,
          end,
          isConditional,
          setting,
          source,
          read: () => readStatement(own, tokens, enclosure),
        };
      });
    }
  }
  return { statements: pending.map((finish) => finish()), strings };
}

export const C: HostSyntax = {
  ids: ["c", "cpp", "opencl"],
  endings: ".c .cc .cpp .cxx .c++ .cl .hip .h .hh .hpp .hxx .h++ .impl .inc .inl .ipp .tcc .tpp".split(" "),
  sign: /asm/,
  find,
};

export const CUDA: HostSyntax = { ...C, ids: ["cuda", "cuda-cpp"], endings: [".cu", ".cuh"] };
