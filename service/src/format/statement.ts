// Writes one statement that has no errors.

import { type PtxDocument, type Steps, Tokens } from "../document/index.ts";
import type { Extent, Segment } from "../model/index.ts";
import { commentColumn, MAX_COMMENTED_WIDTH, type Widths } from "./alignment.ts";
import { hasBreak, indentation, lineBreakAt, tidyBreaks } from "./gaps.ts";
import { LineBreaks } from "./line-breaks.ts";
import { CLOSERS, OPENERS, Spacing } from "./spacing.ts";

const TOKENS_IN_A_STEP = 4096;

/** What a statement's text depends on, besides its own tokens. */
interface StatementLayout {
  readonly document: PtxDocument;
  readonly segment: Segment;
  /** One level of indentation. */
  readonly unit: string;
  readonly level: number;
  readonly widths: Widths;
  /** A comment follows on the last line, which is then padded up to it. */
  readonly hasComment: boolean;
}

/** The text so far. The comments at the ends of a statement's own lines are aligned with one another. */
class Lines {
  /** From the end of the indentation. */
  column = 0;
  level = 0;
  isSingle = true;
  #done = "";
  #parts: string[] = [];
  #comments: { part: number; column: number; level: number }[] = [];

  add(text: string): void {
    this.#parts.push(text);
    this.column += text.length;
  }

  begin(gap: string, level: number): void {
    this.#parts.push(gap);
    this.column = 0;
    this.level = level;
    this.isSingle = false;
  }

  padForComment(): void {
    if (this.column > MAX_COMMENTED_WIDTH) return;
    this.#comments.push({ part: this.#parts.push("") - 1, column: this.column, level: this.level });
  }

  /** May be called along the way, so that an initializer of megabytes is not held as millions of parts. */
  join(): string {
    if (this.#comments.length > 0) this.#align();
    this.#done += this.#parts.join("");
    this.#parts = [];
    return this.#done;
  }

  #align(): void {
    const columns = new Map<number, number>();
    for (const { level, column } of this.#comments)
      columns.set(level, Math.max(columns.get(level) ?? 0, column));
    for (const { part, level, column } of this.#comments)
      this.#parts[part] = " ".repeat((columns.get(level) as number) - column);
    this.#comments = [];
  }
}

/** Moving the first line of a comment that has several would part it from the rest. */
export function keepsIndentation(comment: string): boolean {
  return hasBreak(comment);
}

export function* formatStatement(extent: Extent, layout: StatementLayout): Steps<string> {
  const { document, segment, unit, widths } = layout;
  const spacing = new Spacing(extent.kind);
  const breaks = new LineBreaks(segment, extent);
  const lines = new Lines();
  let lastKind = "";
  let lastText = "";
  const tokens = new Tokens(segment, extent);
  for (let count = 1; tokens.next(); count++) {
    const { kind, text, gap, isCode } = tokens;
    const followsLine = lastKind === "preprocessor" || (lastKind === "comment" && lastText[1] === "/");
    let hasSpace = isCode ? spacing.take(tokens) : !OPENERS.has(lastText) || text[1] === "/";
    if (lastKind === "comment") hasSpace = !CLOSERS.has(text) && text !== "," && text !== ";";
    let level: number | undefined;
    if (isCode) level = breaks.take(tokens, spacing, followsLine);
    else if (hasBreak(gap)) level = breaks.levelFor(text);

    if (isGapFixed(lastKind, lastText, kind, gap) || (level !== undefined && keepsIndentation(text))) {
      if (hasBreak(gap)) lines.begin(gap, level ?? 0);
      else lines.add(gap);
    } else if (level !== undefined) {
      const lineEnds = tidyBreaks(gap, true) || lineBreakAt(document, tokens.start);
      lines.begin(lineEnds + (kind === "preprocessor" ? "" : indentation(unit, layout.level + level)), level);
    } else if (hasSpace) {
      if (isCode && spacing.isFirstOperand && lines.isSingle) lines.add(padding(lines.column, widths.head));
      else if (kind === "comment" && text[1] === "/") lines.padForComment();
      lines.add(" ");
    }
    lines.add(text);
    // The width of what is not ASCII depends on how it was decoded.
    if ((!isCode || text[0] === '"') && /[^ -~]/.test(text)) lines.column = Number.POSITIVE_INFINITY;
    lastKind = kind;
    lastText = text;
    if (count % TOKENS_IN_A_STEP === 0) {
      lines.join();
      yield tokens.start;
    }
  }
  if (layout.hasComment && lines.isSingle) lines.add(padding(lines.column, commentColumn(widths)));
  else if (layout.hasComment) lines.padForComment();
  return lines.join();
}

function padding(column: number, width: number): string {
  return column < width ? " ".repeat(width - column) : "";
}

/**
 * Whether the white space between two tokens must stay as it is. A `#` means one thing first on its line and another
 * later, and an `odd` token, such as the `\n` of inline assembly, may stand for a line break.
 */
export function isGapFixed(lastKind: string, lastText: string, kind: string, gap: string): boolean {
  if (lastKind === "odd" || kind === "odd") return true;
  if (lastKind === "preprocessor" && lastText.endsWith("\n")) return true;
  return (lastKind === "preprocessor" || kind === "preprocessor") && !hasBreak(gap);
}
