// The lines that have syntax errors. What they were meant to say is unknown, so they excuse other faults.
import { splitIndex } from "../analysis/name-table.ts";
import { firstIndex } from "../analysis/search.ts";
import type { PtxDocument, Span } from "../document/index.ts";

export function linesOf(document: PtxDocument, span: Span): Span {
  const { start, end } = document.rangeOf(span);
  return document.spanOf({ start: { ...start, character: 0 }, end: { ...end, character: document.length } });
}

export function wordsOf(text: string): string[] {
  return text.match(/[\w$%]+/g) ?? [];
}

export class Damage {
  readonly #lines: Span[] = [];
  readonly #words = new Set<string>();

  /** `errors` are in order of their starts. */
  constructor(document: PtxDocument, text: string, errors: readonly Span[]) {
    for (const error of errors) {
      const covered = this.#lines.at(-1)?.end ?? -1;
      if (error.end <= covered) continue;
      const { start, end } = linesOf(document, error);
      const lines = { start: Math.max(start, covered), end };
      this.#lines.push(lines);
      for (const word of wordsOf(text.slice(lines.start, lines.end))) this.#words.add(word);
    }
  }

  touches({ start, end }: Span): boolean {
    const lines = this.#lines[firstIndex(this.#lines, (each) => each.end >= start)];
    return lines !== undefined && lines.start <= end;
  }

  /** Whether a broken line may have been meant to declare `name`. */
  mentions(name: string): boolean {
    return this.#words.size > 0 && (this.#words.has(name) || this.#words.has(splitIndex(name)?.stem ?? name));
  }
}
