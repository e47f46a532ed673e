import type { Point, Tree } from "web-tree-sitter";
import type { Grammar } from "./grammar.ts";
import { IncrementalParser } from "./incremental-parser.ts";
import type { AppliedEdit, Position, Range, Span, TextEdit } from "./positions.ts";
import { Text } from "./text.ts";

// Node, pages and workers all have these; the core is checked without the types of any of them.
declare function setTimeout(callback: () => void): unknown;
declare const performance: { now(): number };

/** The longest text that a document holds, in UTF-16 code units: a 32 MiB file. */
export const MAX_TEXT_LENGTH = 32 * 1024 * 1024;

const SLICE_MILLISECONDS = 12;
const REMEMBERED_VERSIONS = 1000;

export class TextTooLargeError extends RangeError {
  override readonly name = "TextTooLargeError";

  constructor(length: number) {
    const count = (value: number) => value.toLocaleString("en-US");
    super(
      `The text is too large: ${count(length)} characters, and the limit is ${count(MAX_TEXT_LENGTH)} (32 MiB).`,
    );
  }
}

export interface ParseOptions {
  /** An `AbortSignal`. A later parse goes on from where the cancelled one stopped. */
  readonly signal?: { throwIfAborted(): void };
  /** Called between slices of work, with a fraction from 0 to 1. */
  readonly onProgress?: (fraction: number) => void;
}

/** A PTX text and its syntax tree. Edits are cheap: the text is parsed when the tree is next needed. */
export class PtxDocument {
  readonly grammar: Grammar;
  #text = Text.EMPTY;
  #version = 0;
  #history: AppliedEdit[][] = [];
  #liveParser: IncrementalParser | undefined;

  constructor(grammar: Grammar, text: string) {
    if (text.length > MAX_TEXT_LENGTH) throw new TextTooLargeError(text.length);
    this.grammar = grammar;
    this.#text = Text.EMPTY.replace(0, 0, text);
    this.#liveParser = new IncrementalParser(grammar.language);
    this.#liveParser.edit({ start: 0, oldEnd: 0, newEnd: text.length }, this.#text);
  }

  /** Starts at 0 and grows by one with each `applyEdits`. */
  get version(): number {
    return this.#version;
  }

  get length(): number {
    return this.#text.length;
  }

  get lineCount(): number {
    return this.#text.lineCount;
  }

  /** The tree, parsed now if need be. The document owns it; it and its nodes last until the next edit. */
  get tree(): Tree {
    return this.#parser.parse() as Tree;
  }

  /** Whether `tree` is ready without parsing. */
  get isParsed(): boolean {
    return this.#liveParser?.currentTree !== undefined;
  }

  /** How long the parser worked on the latest tree. */
  get parseMilliseconds(): number {
    return this.#parser.milliseconds;
  }

  get isDisposed(): boolean {
    return !this.#liveParser;
  }

  getText(span: Span = { start: 0, end: this.length }): string {
    return this.#text.slice(span.start, span.end);
  }

  /** A line without its line break. */
  lineText(line: number): string {
    return this.getText(
      this.spanOf({ start: { line, character: 0 }, end: { line, character: this.length } }),
    );
  }

  offsetAt(position: Position): number {
    return this.#text.offsetAt(position);
  }

  positionAt(offset: number): Position {
    return this.#text.positionAt(offset);
  }

  /** The same position in tree-sitter's terms. */
  pointAt(offset: number): Point {
    return this.#text.pointAt(offset);
  }

  rangeOf({ start, end }: Span): Range {
    return { start: this.positionAt(start), end: this.positionAt(end) };
  }

  spanOf({ start, end }: Range): Span {
    return { start: this.offsetAt(start), end: this.offsetAt(end) };
  }

  /** Applies edits in turn, each to the result of the one before, as LSP does. If it throws, none is applied. */
  applyEdits(edits: readonly TextEdit[]): void {
    const parser = this.#parser;
    let text = this.#text;
    const steps = edits.map((edit) => {
      const { start, end } = replacedSpan(text, edit);
      const length = text.length - (end - start) + edit.text.length;
      if (length > MAX_TEXT_LENGTH) throw new TextTooLargeError(length);
      text = text.replace(start, end, edit.text);
      return { edit: { start, oldEnd: end, newEnd: start + edit.text.length }, text };
    });
    for (const step of steps) parser.edit(step.edit, step.text);
    this.#text = text;
    this.#version++;
    if (this.#history.push(steps.map((step) => step.edit)) > REMEMBERED_VERSIONS) this.#history.shift();
  }

  /** The edits made since a version, oldest first, or undefined if it is too old to be remembered. */
  editsSince(version: number): AppliedEdit[] | undefined {
    const first = this.#history.length - (this.#version - version);
    return first < 0 ? undefined : this.#history.slice(first).flat();
  }

  /**
   * Where the text or the syntax differs from the previous tree's. Comparing trees takes time in proportion
   * to the length of the edited block, so it is done only on request.
   */
  changedRanges(): Range[] {
    return this.#parser.changedSpans().map((span) => this.rangeOf(span));
  }

  /** Parses in short slices, between which other work runs, edits included. The first slice runs at once. */
  async parse({ signal, onProgress }: ParseOptions = {}): Promise<void> {
    for (;;) {
      signal?.throwIfAborted();
      const deadline = performance.now() + SLICE_MILLISECONDS;
      if (this.#parser.parse(() => performance.now() > deadline)) return;
      onProgress?.(this.#parser.progress);
      await new Promise<void>((resolve) => setTimeout(resolve));
    }
  }

  /** Frees the document's WASM memory. */
  dispose(): void {
    this.#liveParser?.dispose();
    this.#liveParser = undefined;
  }

  get #parser(): IncrementalParser {
    if (!this.#liveParser) throw new Error("The PTX document has been disposed.");
    return this.#liveParser;
  }
}

function replacedSpan(text: Text, edit: TextEdit): Span {
  let span: Span = { start: 0, end: text.length };
  if ("span" in edit) span = edit.span;
  else if ("range" in edit && edit.range) {
    span = { start: text.offsetAt(edit.range.start), end: text.offsetAt(edit.range.end) };
  }
  const { start, end } = span;
  if (Number.isInteger(start) && Number.isInteger(end) && 0 <= start && start <= end && end <= text.length)
    return span;
  throw new RangeError(`Cannot replace offsets ${start} to ${end} of a text of length ${text.length}.`);
}
