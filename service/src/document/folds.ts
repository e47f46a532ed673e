import type { Node } from "web-tree-sitter";
import { childrenOf } from "./children.ts";
import type { PtxDocument } from "./document.ts";
import { type Span, spanAfter } from "./positions.ts";

/** Zero-based lines, as in LSP. Folding hides the lines after `startLine`, up to and including `endLine`. */
export interface Fold {
  readonly startLine: number;
  readonly endLine: number;
  readonly kind?: "comment";
}

/** A top-level statement of several lines. */
interface Statement extends Span {
  readonly line: number;
  readonly hasError: boolean;
  /** With lines counted from the statement's own, so that they hold when it moves. */
  folds: Fold[] | undefined;
}

// Each query passes over the top-level statements, so a few long queries beat many short ones.
const WORTH_SKIPPING = 50_000;

// A query's time grows with the square of the depth that it follows.
const DEEPEST_FOLD = 100;

const lastResults = new WeakMap<PtxDocument, { version: number; statements: Statement[] }>();

/** The folds of queries/folds.scm, in order, the outermost of each line. Only edited statements are read again. */
export function folds(document: PtxDocument): Fold[] {
  const known = unchangedStatements(document);
  const statements: Statement[] = [];
  let stale: Statement[] = [];
  for (const node of childrenOf(document.tree.rootNode)) {
    const { startIndex: start, startPosition } = node;
    if (node.endPosition.row === startPosition.row) continue;
    const { endIndex: end, hasError } = node;
    const old = known.get(start);
    const folds = old?.end === end && !hasError ? old.folds : undefined;
    const statement = { start, end, line: startPosition.row, hasError, folds };
    statements.push(statement);
    if (!folds) stale.push(statement);
    else if (stale.length > 0 && end - (stale.at(-1) as Span).end > WORTH_SKIPPING) {
      readFolds(document, stale);
      stale = [];
    }
  }
  readFolds(document, stale);
  lastResults.set(document, { version: document.version, statements });

  return statements
    .flatMap(({ line, folds = [] }) =>
      folds.map((fold) => ({ ...fold, startLine: line + fold.startLine, endLine: line + fold.endLine })),
    )
    .filter((fold, index, all) => fold.startLine !== all[index - 1]?.startLine);
}

function unchangedStatements(document: PtxDocument): Map<number, Statement> {
  const unchanged = new Map<number, Statement>();
  const last = lastResults.get(document);
  const edits = last && document.editsSince(last.version);
  if (!edits) return unchanged;
  for (const statement of last.statements) {
    const span = spanAfter(statement, edits);
    if (span && !statement.hasError) unchanged.set(span.start, { ...statement, ...span });
  }
  return unchanged;
}

function readFolds(document: PtxDocument, statements: readonly Statement[]): void {
  const [first, last] = [statements[0], statements.at(-1)];
  if (!first || !last) return;
  const range = { startPosition: document.pointAt(first.start), endPosition: document.pointAt(last.end) };
  const nodes = document.grammar.foldsQuery
    .matches(document.tree.rootNode, { ...range, maxStartDepth: DEEPEST_FOLD })
    .flatMap(({ captures }) => captures.map(({ node }) => node))
    .sort((a, b) => a.startIndex - b.startIndex || b.endIndex - a.endIndex);
  let next = 0;
  for (const statement of statements) {
    statement.folds = [];
    for (let node = nodes[next]; node && node.startIndex < statement.end; node = nodes[++next]) {
      const fold = node.startIndex >= statement.start && foldOf(document, node, statement.line);
      if (fold) statement.folds.push(fold);
    }
  }
}

function foldOf(document: PtxDocument, node: Node, firstLine: number): Fold | undefined {
  const { startPosition: start, endPosition: end, endIndex } = node;
  if (end.row === start.row) return undefined;
  // A line that only closes the node stays in sight, as in other languages.
  const lastLine = document.getText({ start: endIndex - Math.min(end.column, 200), end: endIndex });
  const endRow = /^\s*[})]?$/.test(lastLine) ? end.row - 1 : end.row;
  if (endRow === start.row) return undefined;
  const lines = { startLine: start.row - firstLine, endLine: endRow - firstLine };
  return node.type === "comment" ? { ...lines, kind: "comment" } : lines;
}
