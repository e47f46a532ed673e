import type { Point } from "web-tree-sitter";
import type { Position } from "./positions.ts";
import { firstIndex } from "./search.ts";

// Small, because web-tree-sitter copies all that each read returns into WASM memory, one unit at a time.
const CHUNK_LENGTH = 2048;
/** Typing in one place deepens the tree there. Past this, it is built again in balance. */
const MAX_DEPTH = 40;

class Chunk {
  readonly text: string;
  /** The text with `\n` for each lone `\r`: editors end a line there, and tree-sitter would not. */
  readonly parserText: string;
  readonly length: number;
  readonly lineBreaks: number;
  readonly depth = 0;
  #lineStarts: number[] | undefined;

  constructor(text: string) {
    this.text = text;
    this.parserText = text.replace(/\r(?!\n)/g, "\n");
    this.length = text.length;
    this.lineBreaks = lineStartsOf(this.parserText).length;
  }

  /** Kept only for the chunks that are asked about. */
  get lineStarts(): readonly number[] {
    this.#lineStarts ??= lineStartsOf(this.parserText);
    return this.#lineStarts;
  }
}

class Pair {
  readonly left: Piece;
  readonly right: Piece;
  readonly length: number;
  readonly lineBreaks: number;
  readonly depth: number;

  constructor(left: Piece, right: Piece) {
    this.left = left;
    this.right = right;
    this.length = left.length + right.length;
    this.lineBreaks = left.lineBreaks + right.lineBreaks;
    this.depth = 1 + Math.max(left.depth, right.depth);
  }
}

type Piece = Chunk | Pair;

/** A chunk, and how many units and line breaks come before it. */
interface Located {
  readonly chunk: Chunk;
  readonly offset: number;
  readonly line: number;
}

/** An immutable text. A changed copy shares all but the edited chunks, so a tree can keep the one it parsed. */
export class Text {
  static readonly EMPTY: Text = new Text("");

  readonly length: number;
  /** Until an edit, the text is one string, and is cut into chunks only if lines or the parser call for that. */
  readonly #whole: string | undefined;
  #pieces: Piece | undefined;
  /** Questions come in runs about one place. */
  #latest: Located | undefined;

  private constructor(content: Piece | string) {
    if (typeof content === "string") this.#whole = content;
    else this.#pieces = content;
    this.length = content.length;
  }

  get lineCount(): number {
    return this.#root.lineBreaks + 1;
  }

  replace(start: number, end: number, inserted: string): Text {
    if (start === 0 && end === this.length) return new Text(inserted);
    // Reaching one unit to each side rejoins a CRLF or surrogate pair that the edit completes.
    const from = this.#locate("length", start - 1).offset;
    const last = this.#locate("length", end);
    const to = last.offset + last.chunk.length;
    const chunks = toChunks(this.slice(from, start) + inserted + this.slice(end, to));
    const root = splice(this.#root, from, to, balanced(chunks)) as Piece;
    return new Text(root.depth > MAX_DEPTH ? balanced(chunksOf(root)) : root);
  }

  slice(start: number, end: number): string {
    if (this.#whole !== undefined) return this.#whole.slice(Math.max(start, 0), Math.max(end, 0));
    let result = "";
    for (let at = Math.max(start, 0); at < Math.min(end, this.length); ) {
      const { chunk, offset } = this.#locate("length", at);
      result += chunk.text.slice(at - offset, end - offset);
      at = offset + chunk.length;
    }
    return result;
  }

  /** Some of the text from `start` on, for the parser. */
  readonly read = (start: number): string => {
    const { chunk, offset } = this.#locate("length", start);
    return chunk.parserText.slice(start - offset);
  };

  positionAt(target: number): Position {
    const at = Math.max(0, Math.min(target, this.length));
    const { chunk, offset, line } = this.#locate("length", at);
    const { lineStarts } = chunk;
    const passed = firstIndex(lineStarts, (start) => offset + start > at);
    const lineStart = passed > 0 ? offset + (lineStarts[passed - 1] as number) : this.#lineStart(line);
    return { line: line + passed, character: at - lineStart };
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

  get #root(): Piece {
    this.#pieces ??= balanced(toChunks(this.#whole as string));
    return this.#pieces;
  }

  #lineStart(target: number): number {
    if (target === 0) return 0;
    const { chunk, offset, line } = this.#locate("lineBreaks", target - 1);
    return offset + (chunk.lineStarts[target - 1 - line] as number);
  }

  #lineEnd(line: number): number {
    if (line + 1 === this.lineCount) return this.length;
    const next = this.#lineStart(line + 1);
    return next - (this.slice(next - 2, next) === "\r\n" ? 2 : 1);
  }

  /** The chunk with the unit, or the line break, of this index. */
  #locate(counted: "length" | "lineBreaks", index: number): Located {
    const latest = this.#latest;
    const before = counted === "length" ? latest?.offset : latest?.line;
    if (latest && before !== undefined && before <= index && index < before + latest.chunk[counted])
      return latest;
    let piece = this.#root;
    let offset = 0;
    let line = 0;
    while (piece instanceof Pair) {
      const { left, right } = piece;
      if (index < (counted === "length" ? offset + left.length : line + left.lineBreaks)) piece = left;
      else {
        offset += left.length;
        line += left.lineBreaks;
        piece = right;
      }
    }
    this.#latest = { chunk: piece, offset, line };
    return this.#latest;
  }
}

/** `start` and `end` lie between chunks. */
function splice(piece: Piece, start: number, end: number, inserted: Piece | undefined): Piece | undefined {
  if (piece instanceof Chunk || (start <= 0 && end >= piece.length)) return inserted;
  const middle = piece.left.length;
  const left = start < middle ? splice(piece.left, start, end, inserted) : piece.left;
  const rest = start < middle ? undefined : inserted;
  const right = end > middle ? splice(piece.right, start - middle, end - middle, rest) : piece.right;
  return left && right ? new Pair(left, right) : (left ?? right);
}

function balanced(chunks: readonly Chunk[], from = 0, to = chunks.length): Piece {
  if (to - from === 1) return chunks[from] as Chunk;
  const middle = (from + to) >> 1;
  return new Pair(balanced(chunks, from, middle), balanced(chunks, middle, to));
}

function chunksOf(piece: Piece): Chunk[] {
  return piece instanceof Chunk ? [piece] : chunksOf(piece.left).concat(chunksOf(piece.right));
}

/** Cuts text into chunks of even length, so that typing leaves no tiny ones, and never within a CRLF or surrogate pair. */
function toChunks(text: string): Chunk[] {
  const length = Math.ceil(text.length / Math.ceil(text.length / CHUNK_LENGTH));
  const chunks: Chunk[] = [];
  let start = 0;
  do {
    let end = text ? start + length : 0;
    if (text.startsWith("\r\n", end - 1) || (text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    chunks.push(new Chunk(text.slice(start, end)));
    start = end;
  } while (start < text.length);
  return chunks;
}

function lineStartsOf(text: string): number[] {
  const starts: number[] = [];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
}
