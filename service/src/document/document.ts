import type { Point, Tree } from "web-tree-sitter";
import type { Grammar } from "./grammar.ts";
import { IncrementalParser } from "./incremental-parser.ts";
import { MAX_TEXT_LENGTH, TextTooLargeError } from "./limits.ts";
import {
  type AppliedEdit,
  fewEdits,
  MAX_FOLLOWED_EDITS,
  type Position,
  type Range,
  type Span,
  type TextEdit,
} from "./positions.ts";
import { type ParseOptions, sharedScheduler } from "./scheduler.ts";
import { type Steps, scaled } from "./steps.ts";
import { Text } from "./text.ts";

declare const performance: { now(): number };

const STEP_MILLISECONDS = 4;
const REMEMBERED_VERSIONS = 1000;

interface Cache {
  dispose(): void;
}

export interface DocumentOptions {
  /** It will be checked or summed up, and hardly edited or coloured. So most of the text needs no syntax tree. */
  readonly isReadOnce?: boolean;
}

/** A PTX text and its syntax tree. Edits are cheap: the text is parsed when the tree is next needed. */
export class PtxDocument {
  readonly grammar: Grammar;
  readonly #isReadOnce: boolean;
  #text = Text.EMPTY;
  #version = 0;
  #history: AppliedEdit[][] = [];
  #liveParser: IncrementalParser | undefined;
  readonly #caches = new Map<unknown, Cache>();

  constructor(grammar: Grammar, text: string, { isReadOnce = false }: DocumentOptions = {}) {
    if (text.length > MAX_TEXT_LENGTH) throw new TextTooLargeError(text.length);
    this.grammar = grammar;
    this.#isReadOnce = isReadOnce;
    this.#text = Text.EMPTY.replace(0, 0, text);
    this.#liveParser = new IncrementalParser(grammar.language);
    this.#liveParser.edit({ start: 0, oldEnd: 0, newEnd: text.length }, this.#text);
  }

  /** Starts at 0 and grows by one with each `applyEdits`. */
  get version(): number {
    return this.#version;
  }

  /** As its option says, until an edit. */
  get isReadOnce(): boolean {
    return this.#isReadOnce && this.#version === 0;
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
    const texts: Text[] = [];
    const applied = edits.map((edit) => {
      const { start, end } = replacedSpan(text, edit);
      const length = text.length - (end - start) + edit.text.length;
      if (length > MAX_TEXT_LENGTH) throw new TextTooLargeError(length);
      text = text.replace(start, end, edit.text);
      if (edits.length <= MAX_FOLLOWED_EDITS) texts.push(text);
      return { start, oldEnd: end, newEnd: start + edit.text.length };
    });
    for (const [index, edit] of fewEdits(applied).entries()) parser.edit(edit, texts[index] ?? text);
    this.#text = text;
    this.#version++;
    if (this.#history.push(applied) > REMEMBERED_VERSIONS) this.#history.shift();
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
  parse(options?: ParseOptions): Promise<void> {
    return sharedScheduler.run(this.parseInSteps(), options);
  }

  /** Parses, which is half of the progress, unless it is read once. Then it works. After an edit it starts again. */
  *afterParse<Result>(work: () => Steps<Result>): Steps<Result> {
    for (;;) {
      const share = this.isReadOnce ? 0 : 0.5;
      if (share > 0) yield* scaled(this.parseInSteps(), (fraction) => share * fraction);
      const { version } = this;
      const steps = work();
      // Work may go over the text several times, but its progress must not fall.
      let furthest = 0;
      while (this.version === version && !this.isDisposed) {
        const step = steps.next();
        if (step.done) return step.value;
        furthest = Math.max(furthest, step.value);
        yield share + (1 - share) * furthest;
      }
    }
  }

  /** This document's own instance of a class that holds what is worked out from it. The two end together. */
  cache<Own extends Cache>(type: new (document: PtxDocument) => Own): Own {
    if (!this.#caches.has(type)) this.#caches.set(type, new type(this));
    return this.#caches.get(type) as Own;
  }

  /** Frees the document's WASM memory. */
  dispose(): void {
    for (const cache of this.#caches.values()) cache.dispose();
    this.#caches.clear();
    this.#liveParser?.dispose();
    this.#liveParser = undefined;
  }

  /** It yields the fraction done. */
  *parseInSteps(): Steps<void> {
    for (;;) {
      const deadline = performance.now() + STEP_MILLISECONDS;
      if (this.#parser.parse(() => performance.now() > deadline)) return;
      yield this.#parser.progress;
    }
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
