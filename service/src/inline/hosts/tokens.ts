// The little that the lexers share: tokens, nested by their brackets.
import type { Span } from "../../document/index.ts";

export interface Token {
  readonly kind: "word" | "string" | "directive" | "punctuation" | "group";
  readonly start: number;
  end: number;
  /** For a group, its opening bracket. */
  readonly text: string;
  /** What a group holds. */
  readonly inner?: Token[];
}

/** A statement's text holds that of those within it, so reading them at any depth would not be linear. */
export const MAX_DEPTH = 40;
const [TAB, SPACE] = [9, 32];

/**
 * A pattern for the rest of a literal, up to an `end` that no backslash escapes. It is lazy, because a repeated
 * group takes a place on the matcher's stack for each escape, and a long literal overflows that.
 */
export function upTo(end: string): string {
  return String.raw`[\s\S]*?(?<!\\)(?:\\\\)*(?:${end}|\\?(?![\s\S]))`;
}

/** Stands before a line break, and not within one. */
export const AT_LINE_END = String.raw`(?=\r)|(?<!\r)(?=\n)`;

/** A kind of token, or none for what is passed over; its pattern; and the characters that it can begin with. */
type Rule = readonly [kind: Token["kind"] | undefined, pattern: string, initials: RegExp];

/** A language's tokens. The first rule that fits is taken, and any other character is punctuation. */
export class Lexicon {
  readonly #rules: readonly Rule[];
  readonly #byInitial: { kind: Rule[0]; pattern: RegExp }[][] = [];
  readonly #patterns: readonly RegExp[];

  constructor(...rules: Rule[]) {
    this.#rules = rules;
    this.#patterns = rules.map(([, pattern]) => new RegExp(pattern, "y"));
  }

  rulesFor(initial: number): readonly { kind: Rule[0]; pattern: RegExp }[] {
    this.#byInitial[initial] ??= this.#rules.flatMap(([kind, , initials], index) =>
      initials.test(String.fromCharCode(initial)) ? { kind, pattern: this.#patterns[index] as RegExp } : [],
    );
    return this.#byInitial[initial];
  }
}

/** Goes over tokens, and what is passed over apart from spaces and tabs. It makes no object for either. */
export class Cursor {
  kind: Rule[0];
  start: number;
  end: number;
  readonly #text: string;
  readonly #lexicon: Lexicon;

  constructor(text: string, lexicon: Lexicon, start = 0) {
    this.#text = text;
    this.#lexicon = lexicon;
    this.start = this.end = start;
  }

  get text(): string {
    return this.#text.slice(this.start, this.end);
  }

  /** False at the end of the text. */
  next(): boolean {
    const text = this.#text;
    for (let start = this.end; start < text.length; start++) {
      const initial = text.charCodeAt(start);
      if (initial === SPACE || initial === TAB) continue;
      this.start = start;
      for (const { kind, pattern } of this.#lexicon.rulesFor(initial)) {
        pattern.lastIndex = start;
        if (!pattern.test(text)) continue;
        this.kind = kind;
        this.end = pattern.lastIndex;
        return true;
      }
      this.kind = "punctuation";
      this.end = start + 1;
      return true;
    }
    return false;
  }
}

/** Gathers tokens into groups. It does not recurse, as brackets can nest deeper than the call stack. */
export class Nesting {
  readonly top: Token[] = [];
  readonly open: Token[] = [];
  /** The tokens so far of the innermost group. */
  #current = this.top;

  /** Returns the group that this closes, if any. */
  add(kind: Token["kind"], start: number, text: string): Token | undefined {
    const end = start + text.length;
    const sign = kind === "punctuation" ? text : "";
    if (sign === ")" || sign === "]" || sign === "}") {
      const group = this.open.pop();
      if (group) group.end = end;
      this.#current = this.open.at(-1)?.inner ?? this.top;
      return group;
    }
    const inner = sign === "(" || sign === "[" || sign === "{" ? [] : undefined;
    const token: Token = { kind: inner ? "group" : kind, start, end, text, inner };
    this.#current.push(token);
    if (inner) {
      this.open.push(token);
      this.#current = inner;
    }
    return undefined;
  }
}

/** `comments` is global, and finds the marks that open and close a comment that nests. The lexicon passes over the first. */
export function tokensOf(text: string, lexicon: Lexicon, { start, end }: Span, comments?: RegExp): Token[] {
  const nesting = new Nesting();
  for (const cursor = new Cursor(text, lexicon, start); cursor.end < end && cursor.next(); ) {
    if (cursor.kind) nesting.add(cursor.kind, cursor.start, cursor.text);
    else if (comments && cursor.text.match(comments)?.[0] === cursor.text)
      cursor.end = endOfComment(text, cursor.start, cursor.text, comments);
  }
  return nesting.top;
}

function endOfComment(text: string, start: number, opening: string, marks: RegExp): number {
  marks.lastIndex = start;
  let depth = 0;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    depth += mark[0] === opening ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return text.length;
}

/** The tokens, and those of each group within them. */
export function listsIn(tokens: readonly Token[]): (readonly Token[])[] {
  const lists: (readonly Token[])[] = [];
  const add = (list: readonly Token[], depth: number): void => {
    lists.push(list);
    for (const { inner } of list) if (inner && depth < MAX_DEPTH) add(inner, depth + 1);
  };
  add(tokens, 0);
  return lists;
}

export function isClosed(group: Token | undefined): group is Token {
  return group?.kind === "group" && group.end > group.start + 1;
}

/** Parted at each line break between two tokens, unless a backslash stands before it. */
export function linesOf(text: string, tokens: readonly Token[]): Token[][] {
  const lines: Token[][] = [];
  for (const [index, token] of tokens.entries()) {
    const gap = text.slice(tokens[index - 1]?.end ?? 0, token.start);
    if (index === 0 || (/[\r\n]/.test(gap) && !/^[ \t]*\\/.test(gap))) lines.push([token]);
    else lines.at(-1)?.push(token);
  }
  return lines;
}

export function split(tokens: readonly Token[], separator: string): Token[][] {
  const parts: Token[][] = [];
  let start = 0;
  for (let end = 0; end <= tokens.length; end++) {
    if (end < tokens.length && (tokens[end] as Token).text !== separator) continue;
    parts.push(tokens.slice(start, end));
    start = end + 1;
  }
  return parts;
}

/** The items between commas. */
export function itemsOf(tokens: readonly Token[] = []): Token[][] {
  return split(tokens, ",").filter((item) => item.length > 0);
}

/** A statement's place in its file. All that is read from it counts from its start. */
export class StatementText {
  readonly #text: string;
  readonly base: number;

  constructor(text: string, base: number) {
    this.#text = text;
    this.base = base;
  }

  spanOf(tokens: readonly Span[]): Span {
    if (tokens.length === 0) return { start: 0, end: 0 };
    const { base } = this;
    return { start: (tokens[0] as Span).start - base, end: (tokens[tokens.length - 1] as Span).end - base };
  }

  textOf(tokens: readonly Span[]): string {
    const { start, end } = this.spanOf(tokens);
    return this.#text.slice(this.base + start, this.base + end);
  }
}

/** The value of an expression that is one integer. */
export function integerOf(expression: string): number | undefined {
  const digits = /^(0|[1-9]\d{0,14}|0x[\da-f]{1,12})[ul]*$/i.exec(expression)?.[1];
  return digits === undefined ? undefined : Number(digits);
}
