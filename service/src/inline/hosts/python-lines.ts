// A Python file as logical lines. Few of them matter to a statement, so each is split into tokens only when asked.
import { lastStarted, type Span } from "../../document/index.ts";
import { STRING } from "./python-strings.ts";
import { Cursor, Lexicon, type Token, tokensOf } from "./tokens.ts";

const COMMENT = String.raw`#[^\r\n]*`;
const LEXICON = new Lexicon(
  ["string", STRING, /["'rfbu]/i],
  ["word", String.raw`\w+`, /\w/],
  [undefined, String.raw`\s+|${COMMENT}|\\`, /[\s#\\]/],
  ["punctuation", ".=", /[=!<>:]/],
);
/** It leaves only brackets and line breaks as punctuation. */
const OUTLINE = new Lexicon(
  ["string", STRING, /["']/],
  [undefined, String.raw`[^\S\r\n]+|${COMMENT}|\\\s*`, /[^\S\r\n]|[#\\]/],
  ["word", String.raw`[^"'#\\()[\]{}\r\n]+`, /[^()[\]{}\r\n]/],
);

export class Line implements Span {
  readonly start: number;
  end: number;
  readonly #file: string;
  #tokens: readonly Token[] | undefined;

  constructor(file: string, start: number) {
    this.#file = file;
    this.start = this.end = start;
  }

  get tokens(): readonly Token[] {
    this.#tokens ??= tokensOf(this.#file, LEXICON, this);
    return this.#tokens;
  }
}

/** Those with code. One goes on within brackets, and after a backslash. */
export function logicalLines(file: string): Line[] {
  const lines: Line[] = [];
  let line: Line | undefined;
  let depth = 0;
  for (const cursor = new Cursor(file, OUTLINE); cursor.next(); ) {
    const mark = cursor.kind === "punctuation" ? file[cursor.start] : undefined;
    if (mark === "\n" || mark === "\r") {
      if (depth === 0) line = undefined;
    } else if (cursor.kind) {
      if (mark) depth = mark === "(" || mark === "[" || mark === "{" ? depth + 1 : Math.max(depth - 1, 0);
      if (!line) {
        line = new Line(file, cursor.start);
        lines.push(line);
      }
      line.end = cursor.end;
    }
  }
  return lines;
}

/** The tokens of each line that has a match. */
export function linesWith(file: string, lines: readonly Line[], pattern: string): (readonly Token[])[] {
  const found: (readonly Token[])[] = [];
  const search = new RegExp(pattern, "g");
  while (search.test(file)) {
    const line = lastStarted(lines, search.lastIndex - 1);
    if (!line || line.end < search.lastIndex) continue;
    found.push(line.tokens);
    search.lastIndex = line.end;
  }
  return found;
}
