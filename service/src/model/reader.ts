// Keeps a document's segments up with its text, and reads their statements from the tree or the text.
import type { Node, Tree } from "web-tree-sitter";
import {
  finish,
  firstIndex,
  lastStarted,
  type PtxDocument,
  type Span,
  type Steps,
} from "../document/index.ts";
import { AbridgedTree } from "./abridged-tree.ts";
import { type Change, carryOver, followEdits, verify } from "./reuse.ts";
import type { Extent, Segment } from "./segment.ts";
import { type Boundary, boundaryAt, fingerprintOf, SegmentReader } from "./segment-reader.ts";
import { readPlain } from "./syntax/plain-text.ts";
import { readSyntax } from "./syntax/read.ts";
import type { StatementKind, Syntax } from "./syntax/syntax.ts";
import { TreeWalker } from "./tree-walker.ts";

export class Reader {
  readonly document: PtxDocument;
  /** In order. They cover the text, so there is none if it is empty. */
  segments: readonly Segment[] = [];
  /** The version whose text the segments have been moved to. */
  #version = 0;
  #walkers: { statements: TreeWalker; tokens: TreeWalker } | undefined;
  /** Questions come in runs about one place. */
  #latest: Segment | undefined;
  #abridged: AbridgedTree | undefined;
  /** Whether the segments' fingerprints and the walkers are those of the abridged tree. */
  #isAbridged = false;

  constructor(document: PtxDocument) {
    this.document = document;
  }

  /** It may lack plain statements and the comments among them, but it has every error. */
  get tree(): Tree {
    return this.#abridged?.tree ?? this.document.tree;
  }

  /** Reads again what edits have touched. It may be dropped at any step, and must be after an edit. */
  *update(): Steps<Change[]> {
    const { document } = this;
    const { length } = document;
    // Its counts of nodes are not those of a whole tree.
    if (this.#isAbridged) for (const segment of this.segments) segment.isStale = true;
    this.dispose();
    if (document.isReadOnce) {
      this.#abridged = new AbridgedTree(document);
      yield* this.#abridged.parse();
    }
    this.#isAbridged = this.#abridged?.tree !== undefined;
    const walkers = this.#walk(this.tree);
    followEdits(this.segments, document.editsSince(this.#version));
    this.#version = document.version;
    verify(this.segments, walkers.statements, length);

    const segments: Segment[] = [];
    const gaps: { old: Segment[]; fresh: Segment[]; span: Span }[] = [];
    let old: Segment[] = [];
    for (const kept of [...this.segments, undefined]) {
      if (kept?.isStale) {
        old.push(kept);
        continue;
      }
      const span = { start: segments.at(-1)?.end ?? 0, end: kept?.start ?? length };
      if (span.start < span.end || old.length > 0) {
        const reader =
          span.start < span.end && new SegmentReader(document, span, walkers.statements, walkers.tokens);
        const fresh = reader ? yield* reader.read() : [];
        for (const segment of fresh) segments.push(segment);
        gaps.push({ old, fresh, span });
        old = [];
      }
      if (kept) segments.push(kept);
    }
    const isFirst = this.segments.length === 0;
    this.segments = segments;
    this.#latest = undefined;
    if (isFirst) return [{ start: 0, end: length, declarations: [], movesScopes: true, movesModules: true }];
    return gaps.flatMap((gap) => carryOver(gap.old, gap.fresh, gap.span) ?? []);
  }

  /** Goes over to the document's own tree, and keeps the segments. Paused work may still hold nodes of the other. */
  useWholeTree(): void {
    if (!this.#isAbridged) return;
    const { tree, length } = this.document;
    const { statements } = this.#walk(tree);
    const at = (offset: number) => boundaryAt(statements, offset, length) as Boundary;
    for (const segment of this.segments)
      segment.fingerprint = fingerprintOf(at(segment.start), at(segment.end));
    this.#isAbridged = false;
  }

  segmentAt(offset: number): Segment | undefined {
    const latest = this.#latest;
    if (latest && latest.start <= offset && offset < latest.end) return latest;
    this.#latest = lastStarted(this.segments, offset);
    return this.#latest;
  }

  /** Those that overlap a span. */
  segmentsIn({ start, end }: Span): readonly Segment[] {
    const { segments } = this;
    const from = firstIndex(segments, (segment) => segment.end > start);
    return segments.slice(
      from,
      firstIndex(segments, (segment) => segment.start >= end),
    );
  }

  /** The shortcut that most statements take. */
  plain(segment: Segment, extent: Extent): Syntax<StatementKind> | undefined {
    return extent.isPlain ? readPlain(extent.kind, extent.start, segment.textOf(extent)) : undefined;
  }

  /** The way that every statement can take. One of them may be the whole file, so it pauses. */
  *walk(segment: Segment, extent: Extent): Steps<Syntax<StatementKind>> {
    const { kind, start, end } = extent;
    const source = { start, text: segment.textOf(extent) };
    const nodes = this.nodesOf(extent);
    if (kind !== "ERROR") return (yield* readSyntax(nodes[0] as Node, source)) as Syntax<StatementKind>;
    const children: Syntax[] = [];
    for (const node of nodes)
      if (node.isNamed && !node.isExtra) children.push(yield* readSyntax(node, source));
    return { kind, start, end, text: source.text, isBroken: true, children };
  }

  /** The statement that holds the character at `offset`, with no meaning given to its names. */
  syntaxAt(offset: number): Syntax<StatementKind> | undefined {
    const segment = this.segmentAt(offset);
    const extent = segment?.extentAt(offset);
    return segment && extent && (this.plain(segment, extent) ?? finish(this.walk(segment, extent)));
  }

  /** A statement's node in the tree or, for text that the parser could not place, its tokens. */
  nodesOf({ kind, start, end }: Extent): Node[] {
    const walker = this.#walkers?.statements as TreeWalker;
    const { cursor } = walker;
    walker.seek(start);
    if (kind !== "ERROR") return [cursor.currentNode];
    const tokens: Node[] = [];
    if (walker.isAtWrapper) return tokens;
    for (let more = true; more && cursor.startIndex < end; more = cursor.gotoNextSibling()) {
      tokens.push(cursor.currentNode);
    }
    return tokens;
  }

  /** The smallest node that holds the character at `offset`, if any does. */
  tokenAt(offset: number): Node | undefined {
    const node = this.#walkers?.tokens.tokenAt(offset);
    return node && node.startIndex <= offset && offset < node.endIndex ? node : undefined;
  }

  #walk(tree: Tree): { statements: TreeWalker; tokens: TreeWalker } {
    this.#walkers?.statements.dispose();
    this.#walkers?.tokens.dispose();
    this.#walkers = { statements: new TreeWalker(tree), tokens: new TreeWalker(tree) };
    return this.#walkers;
  }

  dispose(): void {
    this.#walkers?.statements.dispose();
    this.#walkers?.tokens.dispose();
    this.#abridged?.dispose();
    this.#walkers = this.#abridged = undefined;
  }
}
