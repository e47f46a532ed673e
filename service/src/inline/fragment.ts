// One variant of a statement as a PTX document, with the way back to the host's text.

import {
  COMMENT_OR_STRING,
  type Grammar,
  lastStarted,
  PtxDocument,
  type Span,
  shifted,
} from "../document/index.ts";
import type { Edit } from "../findings/index.ts";
import type { Operand } from "../isa/index.ts";
import { type Assumptions, assume } from "../model/index.ts";
import { isPtx } from "./dialect.ts";
import { HOLE } from "./mapped-text.ts";
import { type Expansion, expand, notationOf, placeholderOf, UNIQUE_NUMBER } from "./placeholders.ts";
import { type Literal, literalAt } from "./source.ts";
import type { AsmVariant } from "./types.ts";

const MADE_UP = new RegExp(`${HOLE}|${UNIQUE_NUMBER}`);

/** The braces with no partner, which another statement may hold. */
function unmatchedBraces(code: string): { opening: ReadonlySet<number>; closing: ReadonlySet<number> } {
  const opening: number[] = [];
  const closing: number[] = [];
  for (const { 0: brace, index } of code.matchAll(/[{}]/g)) {
    if (brace === "{") opening.push(index);
    else if (opening.pop() === undefined) closing.push(index);
  }
  return { opening: new Set(opening), closing: new Set(closing) };
}

export class Fragment {
  readonly variant: AsmVariant;
  readonly expansion: Expansion;
  /** The PTX, with spaces in place of comments and of the inside of strings. */
  readonly code: string;
  readonly isPtx: boolean;
  readonly hasHoles: boolean;
  readonly comments: readonly Span[];
  readonly braces: ReturnType<typeof unmatchedBraces>;
  /** How much of a document comes before the PTX. */
  readonly margin: number;
  /** How many braces a document has after the PTX. */
  readonly #closings: number;
  readonly #notation: ReturnType<typeof notationOf>;

  constructor(variant: AsmVariant) {
    this.variant = variant;
    this.#notation = notationOf(variant);
    this.expansion = expand(variant);
    const comments: Span[] = [];
    this.code = this.text.replace(COMMENT_OR_STRING, (found, start: number) => {
      // An unknown piece may close a string that seems open.
      if (found.startsWith('"')) return found.replace(found.endsWith('"') ? /[^"]/g : /[^"\uE000]/g, " ");
      comments.push({ start, end: start + found.length });
      return " ".repeat(found.length);
    });
    this.comments = comments;
    this.isPtx = isPtx(this.code, variant);
    this.hasHoles = this.text.includes(HOLE);
    this.braces = unmatchedBraces(this.code);
    // A statement outside any function may hold whole functions. Any other is part of a body.
    const body = /\.(?:entry|func)\b/.test(this.code) ? 0 : 1;
    this.margin = body + this.braces.closing.size;
    this.#closings = body + this.braces.opening.size;
  }

  get text(): string {
    return this.expansion.ptx.text;
  }

  /** The caller disposes of it. `text` is as long as the PTX. */
  open(grammar: Grammar, assumptions: Assumptions, text: string = this.text): PtxDocument {
    const placeholders = new Map<string, Operand>();
    this.variant.operands?.forEach(({ value }, index) => {
      if (value.kind !== "text") placeholders.set(placeholderOf(this.variant, index), value);
    });
    const whole = `${"{".repeat(this.margin)}${text.replaceAll(HOLE, "X")}\n${"}".repeat(this.#closings)}`;
    const ofHost = this.variant.isModule ? {} : { addressSize: 64, placeholders };
    return assume(new PtxDocument(grammar, whole, { isReadOnce: true }), { ...assumptions, ...ofHost });
  }

  /** Whether the statement itself opens and closes a scope of its document, which keeps its names from later ones. */
  hasBothBraces({ start }: Span): boolean {
    return start >= this.margin && !this.braces.opening.has(start - this.margin);
  }

  /** From a document's offsets to those of the PTX. */
  inPtx(span: Span): Span {
    return shifted({ start: span.start, end: span.end }, -this.margin);
  }

  /** Where a span of the PTX is in the host's statement. */
  inHost(span: Span): Span {
    return this.variant.template.sourceOf(this.expansion.ptx.sourceOf(span));
  }

  /** The offset in the PTX of a place in the host's statement. */
  offsetOf(hostOffset: number): number {
    return this.expansion.ptx.offsetOf(this.variant.template.offsetOf(hostOffset));
  }

  literalAt(hostOffset: number): Literal | undefined {
    return literalAt(this.variant, hostOffset);
  }

  /** PTX as it must be written at a place in the host's statement. */
  spell(ptx: string, hostOffset: number): string | undefined {
    return this.literalAt(hostOffset)?.escape(this.#notation.spell(ptx));
  }

  /**
   * The edit of the host's statement, whose text is `source`, that replaces a span of the PTX. Where the span
   * runs over several literals, what stands between them stays. There is none for text that the compiler makes up.
   */
  edit(source: string, span: Span, ptx: string): Edit | undefined {
    const pieces = this.variant.template.sourcesOf(this.expansion.ptx.sourceOf(span));
    const whole = this.inHost(span);
    let text = this.literalAt(whole.start)?.escape(this.#notation.spell(ptx), pieces[0]);
    const holdsOperand = (lastStarted(this.expansion.uses, span.end - 1)?.end ?? 0) > span.start;
    if (text === undefined || holdsOperand || MADE_UP.test(`${this.text.slice(span.start, span.end)} ${ptx}`))
      return undefined;
    for (const [index, piece] of pieces.slice(1).entries())
      text += source.slice(pieces[index]?.end, piece.start);
    return { ...whole, text };
  }
}
