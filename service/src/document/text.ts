import type { Point } from "web-tree-sitter";
import type { Position } from "./positions.ts";

// Small, because web-tree-sitter copies all that each read returns into WASM memory, one unit at a time.
const CHUNK_LENGTH = 2048;

interface Chunk {
  readonly text: string;
  /** The text with `\n` for each lone `\r`: editors end a line there, and tree-sitter would not. */
  readonly parserText: string;
  readonly lineBreaks: number;
}

/** An immutable text. A changed copy shares all but the edited chunks, so a tree can keep the one it parsed. */
export class Text {
  static readonly EMPTY: Text = new Text([toChunk("")]);

  readonly length: number;
  readonly lineCount: number;
  readonly #chunks: readonly Chunk[];
  /** How many units, and how many line breaks, come before each chunk. */
  readonly #offsets: number[] = [];
  readonly #lines: number[] = [];

  private constructor(chunks: readonly Chunk[]) {
    let length = 0;
    let lineBreaks = 0;
    for (const chunk of chunks) {
      this.#offsets.push(length);
      this.#lines.push(lineBreaks);
      length += chunk.text.length;
      lineBreaks += chunk.lineBreaks;
    }
    this.#chunks = chunks;
    this.length = length;
    this.lineCount = lineBreaks + 1;
  }

  replace(start: number, end: number, inserted: string): Text {
    // Reaching one unit to each side rejoins a CRLF or surrogate pair that the edit completes.
    const first = this.#locate(start - 1);
    const last = this.#locate(end);
    const lastEnd = last.offset + last.chunk.text.length;
    const chunks = toChunks(this.slice(first.offset, start) + inserted + this.slice(end, lastEnd));
    return new Text(this.#chunks.slice(0, first.index).concat(chunks, this.#chunks.slice(last.index + 1)));
  }

  slice(start: number, end: number): string {
    let result = "";
    for (let at = Math.max(start, 0); at < Math.min(end, this.length); ) {
      const { chunk, offset } = this.#locate(at);
      result += chunk.text.slice(at - offset, end - offset);
      at = offset + chunk.text.length;
    }
    return result;
  }

  /** Some of the text from `start` on, for the parser. */
  readonly read = (start: number): string => {
    const { chunk, offset } = this.#locate(start);
    return chunk.parserText.slice(start - offset);
  };

  positionAt(target: number): Position {
    const at = Math.max(0, Math.min(target, this.length));
    const { chunk, offset, index } = this.#locate(at);
    const line = (this.#lines[index] as number) + countLineBreaks(chunk.parserText, at - offset);
    return { line, character: at - this.#lineStart(line) };
  }

  pointAt(offset: number): Point {
    const { line, character } = this.positionAt(offset);
    return { row: line, column: character };
  }

  /** As in LSP, a position past the end of its line means the end of that line. */
  offsetAt({ line, character }: Position): number {
    if (line < 0) return 0;
    if (line >= this.lineCount) return this.length;
    return Math.min(this.#lineStart(line) + Math.max(character, 0), this.#lineEnd(line));
  }

  #lineStart(line: number): number {
    if (line === 0) return 0;
    const index = lastAtMost(this.#lines, line - 1);
    const { parserText } = this.#chunks[index] as Chunk;
    let at = 0;
    for (let passed = this.#lines[index] as number; passed < line; passed++) {
      at = parserText.indexOf("\n", at) + 1;
    }
    return (this.#offsets[index] as number) + at;
  }

  #lineEnd(line: number): number {
    if (line + 1 === this.lineCount) return this.length;
    const next = this.#lineStart(line + 1);
    return next - (this.slice(next - 2, next) === "\r\n" ? 2 : 1);
  }

  #locate(at: number): { chunk: Chunk; offset: number; index: number } {
    const index = lastAtMost(this.#offsets, at);
    return { chunk: this.#chunks[index] as Chunk, offset: this.#offsets[index] as number, index };
  }
}

/** Cuts text into chunks of even length, so that typing leaves no crumbs, and never within a pair. */
function toChunks(text: string): Chunk[] {
  const length = Math.ceil(text.length / Math.ceil(text.length / CHUNK_LENGTH));
  const chunks: Chunk[] = [];
  let start = 0;
  do {
    let end = text ? start + length : 0;
    if (text.startsWith("\r\n", end - 1) || (text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    chunks.push(toChunk(text.slice(start, end)));
    start = end;
  } while (start < text.length);
  return chunks;
}

function toChunk(text: string): Chunk {
  const parserText = text.replace(/\r(?!\n)/g, "\n");
  return { text, parserText, lineBreaks: countLineBreaks(parserText, text.length) };
}

function countLineBreaks(text: string, end: number): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0 && at < end; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** The index of the last value that is at most `limit`, or 0. */
function lastAtMost(sorted: readonly number[], limit: number): number {
  let low = 0;
  let high = sorted.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((sorted[middle] as number) <= limit) low = middle;
    else high = middle - 1;
  }
  return low;
}
