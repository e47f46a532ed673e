// Cuts part of the tree into segments, and notes their statements and landmarks.
import { finish, type PtxDocument, type Span, type Steps, trimmed } from "../document/index.ts";
import { DECLARING_KINDS, declarationsOf } from "./declarations.ts";
import {
  type BodyOwner,
  Closing,
  MODULE_WIDE_KINDS,
  ModuleWide,
  type ModuleWideKind,
  Opening,
} from "./landmarks.ts";
import { type Extent, Segment } from "./segment.ts";
import { isPlainText, PlainScanner } from "./syntax/plain-patterns.ts";
import { readPlain } from "./syntax/plain-text.ts";
import { readSyntax } from "./syntax/read.ts";
import type { StatementKind } from "./syntax/syntax.ts";
import { type Ancestor, hasHeader, isBody, isStatementKind, type TreeWalker } from "./tree-walker.ts";

const SEGMENT_LENGTH = 4096;
const NODES_IN_A_STEP = 1024;
const MODULE_WIDE: ReadonlySet<string> = new Set(MODULE_WIDE_KINDS);

/** A place where one segment may end and the next begin. */
export interface Boundary {
  /** The nodes around it, in brief. */
  readonly context: string;
  /** How many nodes begin before it. */
  readonly index: number;
}

const START: Boundary = { context: "start", index: 0 };

function boundaryHere({ cursor, path, parent }: TreeWalker): Boundary {
  const context = `${path.length} ${parent?.depth} ${path[1]?.kind} ${parent?.kind}`;
  return { context, index: cursor.currentDescendantIndex };
}

/** Undefined unless a statement begins at `offset`, or the text begins or ends there. */
export function boundaryAt(walker: TreeWalker, offset: number, length: number): Boundary | undefined {
  if (offset === length) return { context: "end", index: walker.nodeCount };
  walker.seek(offset);
  if (offset === 0) return START;
  const { cursor } = walker;
  return cursor.startIndex === offset && isStatementKind(cursor.nodeType) ? boundaryHere(walker) : undefined;
}

export function fingerprintOf(entry: Boundary, exit: Boundary): Segment["fingerprint"] {
  return { entry: entry.context, exit: exit.context, nodeCount: exit.index - entry.index };
}

export class SegmentReader {
  readonly #document: PtxDocument;
  readonly #walker: TreeWalker;
  readonly #tokens: TreeWalker;
  readonly #start: number;
  readonly #end: number;
  readonly #text: string;
  /** Its offsets count from `#start`. */
  readonly #scanner: PlainScanner;
  readonly #segments: Segment[] = [];
  #segment: Segment;
  #entry: Boundary;
  /** Whether the present segment is part of a body. */
  #hasBody: boolean;
  /** In an ERROR node: where the text begins that is in no statement, and whether it has any token yet. */
  #debris: { start: number; hasTokens: boolean };

  /** Both ends of `span` are boundaries. */
  constructor(document: PtxDocument, span: Span, walker: TreeWalker, tokens: TreeWalker) {
    this.#document = document;
    this.#walker = walker;
    this.#tokens = tokens;
    this.#start = span.start;
    this.#end = span.end;
    this.#text = document.getText(span);
    this.#scanner = new PlainScanner(this.#text);
    this.#segment = new Segment(span.start);
    this.#entry = boundaryAt(walker, span.start, document.length) as Boundary;
    this.#hasBody = (walker.parent?.depth ?? 0) > 0;
    this.#debris = { start: span.start, hasTokens: false };
  }

  *read(): Steps<Segment[]> {
    const walker = this.#walker;
    const { cursor } = walker;
    const { length } = this.#document;
    if (!walker.parent && walker.isAtWrapper) this.#endDebris(cursor.endIndex, length);
    for (let visited = 1; walker.parent; visited++) {
      const kind = cursor.nodeType;
      const start = cursor.startIndex;
      if (visited % NODES_IN_A_STEP === 0) yield start;
      if (isStatementKind(kind)) {
        if (walker.parent.kind === "ERROR") this.#endDebris(start, cursor.endIndex);
        if (start >= this.#end && this.#end < length) return this.#cut(start, boundaryHere(walker));
        if (this.#shouldCut(kind, start, walker.parent)) this.#cut(start, boundaryHere(walker));
        if (this.#readStatement(kind, start, walker.parent)) continue;
      } else if (kind === "ERROR" && walker.isAtWrapper) {
        if (walker.parent.kind === "ERROR") this.#endDebris(start, start);
        this.#debris = { start, hasTokens: false };
        if (walker.enter()) continue;
        this.#endDebris(cursor.endIndex, cursor.endIndex);
      } else this.#readOther(kind, start, walker.parent);
      if (this.#advance()) yield* this.#readPlainRun();
    }
    return this.#cut(length, boundaryAt(walker, length, length) as Boundary);
  }

  /** Reads the scanner's statement and the plain ones after it, and takes the cursor past them. */
  *#readPlainRun(): Steps<void> {
    const walker = this.#walker;
    const scanner = this.#scanner;
    while (this.#fillWithPlain()) {
      const start = this.#start + scanner.start;
      walker.skipTo(start);
      this.#cut(start, boundaryHere(walker));
      yield start;
    }
    walker.skipTo(this.#start + scanner.end);
  }

  /** Returns whether the segment is full, and the scanner's statement is left for the next. */
  #fillWithPlain(): boolean {
    const scanner = this.#scanner;
    const { depth } = this.#walker.parent as Ancestor;
    do {
      const start = this.#start + scanner.start;
      if (this.#isFullAt(start)) return true;
      const end = this.#start + scanner.end;
      this.#add({ kind: scanner.kind, start, end, hasError: false, isPlain: true }, depth);
    } while (scanner.advance());
    return false;
  }

  #shouldCut(kind: StatementKind, start: number, { depth }: Ancestor): boolean {
    if (start === this.#segment.start) return false;
    const startsPart =
      kind === "block" || hasHeader(kind) || kind === "version_directive" || kind === "dump_banner";
    return (depth === 0 && (startsPart || this.#hasBody)) || this.#isFullAt(start);
  }

  #isFullAt(start: number): boolean {
    // A short rest stays with this segment, or each key typed in a full one would split off a tiny one.
    return start - this.#segment.start >= SEGMENT_LENGTH && this.#end - start >= SEGMENT_LENGTH / 2;
  }

  /** Returns whether it has gone into the statement's body. */
  #readStatement(kind: StatementKind, start: number, { depth, hasError }: Ancestor): boolean {
    const walker = this.#walker;
    const { cursor } = walker;
    if (kind === "block") {
      this.#segment.add({ kind, start, end: start + 1, hasError: false, isPlain: true });
      this.#open({ start, end: start + 1 }, kind, depth, false);
      return walker.enter();
    }
    if (hasHeader(kind)) {
      const { header, brace, lacksBrace } = this.#header(kind, start, hasError);
      this.#open({ start, end: lacksBrace ? header.end : brace + 1 }, kind, depth, lacksBrace);
      this.#add(header, depth);
      return walker.enter(brace) && walker.enter();
    }
    const end = cursor.endIndex;
    const isBroken = hasError && cursor.currentNode.hasError;
    const isPlain = !isBroken && isPlainText(kind, this.#textOf({ start, end }));
    this.#add({ kind, start, end, hasError: isBroken, isPlain }, depth);
    return false;
  }

  #header(
    kind: StatementKind,
    start: number,
    parentHasError: boolean,
  ): { header: Extent; brace: number; lacksBrace: boolean } {
    const { cursor } = this.#walker;
    const mayHaveError = parentHasError && cursor.currentNode.hasError;
    let [end, hasError] = [start, false];
    for (let more = cursor.gotoFirstChild(); more && cursor.currentFieldName !== "body"; ) {
      if (cursor.nodeType !== "comment") end = cursor.endIndex;
      hasError ||= mayHaveError && cursor.currentNode.hasError;
      more = cursor.gotoNextSibling();
    }
    const brace = cursor.startIndex;
    const lacksBrace = mayHaveError && cursor.currentNode.firstChild?.isMissing === true;
    cursor.gotoParent();
    return { header: { kind, start, end, hasError }, brace, lacksBrace };
  }

  #add(extent: Extent, depth: number): void {
    const { kind, start, isPlain } = extent;
    const segment = this.#segment;
    this.#segment.add(extent);
    if (DECLARING_KINDS.has(kind)) {
      const text = this.#textOf(extent);
      const statement = isPlain
        ? readPlain(kind, start, text)
        : finish(readSyntax(this.#walker.cursor.currentNode, { start, text }, { isShallow: true }));
      for (const each of declarationsOf(segment, statement, depth === 0)) segment.landmarks.push(each);
    } else if (MODULE_WIDE.has(kind)) this.#addModuleWide(kind as ModuleWideKind, extent, depth > 0);
  }

  #addModuleWide(kind: ModuleWideKind, span: Span, isInBody: boolean): void {
    const text = this.#document.getText(span);
    this.#segment.landmarks.push(new ModuleWide(this.#segment, span, kind, text, isInBody));
  }

  #open(span: Span, owner: BodyOwner, depth: number, isMissing: boolean): void {
    this.#segment.landmarks.push(new Opening(this.#segment, span, owner, depth, isMissing));
    this.#hasBody = true;
  }

  /** A comment, a brace of the body, or a token in an ERROR node. */
  #readOther(kind: string, start: number, parent: Ancestor): void {
    const { cursor } = this.#walker;
    if (kind === "comment" && parent.depth === 0) {
      const span = { start, end: start + "// BEGIN PREAMBLE".length };
      if (this.#document.getText(span) === "// BEGIN PREAMBLE")
        this.#addModuleWide("gcc_preamble", span, false);
    }
    if (parent.kind !== "ERROR" || this.#debris.hasTokens) return;
    if (kind !== "ERROR" && cursor.currentNode.isExtra) this.#endDebris(start, cursor.endIndex);
    else this.#debris.hasTokens = true;
  }

  #endDebris(end: number, next: number): void {
    const span = trimmed(this.#document, { start: this.#debris.start, end });
    if (span.start < span.end) this.#segment.add({ kind: "ERROR", ...span, hasError: true });
    this.#debris = { start: next, hasTokens: false };
  }

  /** Goes to the next node, out of the bodies that end here. True if the scanner has a plain statement there instead. */
  #advance(): boolean {
    const walker = this.#walker;
    const { cursor } = walker;
    for (let { parent } = walker; parent; { parent } = walker) {
      const { kind, end, depth, hasError } = parent;
      if (isBody(kind) && !hasError && this.#findsPlainAfter(cursor.endIndex, end)) return true;
      if (!hasHeader(kind) && cursor.gotoNextSibling()) return false;
      if (kind === "ERROR") this.#endDebris(end, end);
      else if (isBody(kind)) {
        const isMissing = cursor.nodeType !== "}" || cursor.nodeIsMissing;
        const span = { start: isMissing ? end : end - 1, end };
        this.#segment.landmarks.push(new Closing(this.#segment, span, depth - 1, isMissing));
        this.#debris = { start: end, hasTokens: false };
      }
      walker.leave();
    }
    return false;
  }

  #findsPlainAfter(offset: number, bodyEnd: number): boolean {
    const scanner = this.#scanner;
    // Among comments in a row, it has already looked past them all.
    if (offset >= Math.min(bodyEnd, this.#end) || offset < this.#start + scanner.next) return false;
    scanner.startAfter(offset - this.#start);
    return scanner.advance();
  }

  #textOf({ start, end }: Span): string {
    return this.#text.slice(start - this.#start, end - this.#start);
  }

  #cut(end: number, exit: Boundary): Segment[] {
    const segment = this.#segment;
    const fingerprint = fingerprintOf(this.#entry, exit);
    segment.fill(this.#textOf({ start: segment.start, end }), fingerprint);
    this.#addExtras(segment);
    segment.landmarks.sort((a, b) => a.start - b.start);
    this.#segments.push(segment);
    this.#segment = new Segment(end);
    this.#entry = exit;
    this.#hasBody = (this.#walker.parent?.depth ?? 0) > 0;
    return this.#segments;
  }

  /** Preprocessor lines and escapes may stand anywhere, even inside a statement. */
  #addExtras({ start, text }: Segment): void {
    const first = /[#\\]/g;
    for (let match = first.exec(text); match; match = first.exec(text)) {
      const { type, startIndex, endIndex } = this.#tokens.tokenAt(start + match.index);
      if (startIndex > start + match.index || type === "ERROR") continue;
      if (type === "preprocessor_line" || type === "escape_sequence")
        this.#addModuleWide(type, { start: startIndex, end: endIndex }, this.#hasBody);
      first.lastIndex = Math.max(first.lastIndex, endIndex - start);
    }
  }
}
