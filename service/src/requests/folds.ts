// Loops, and the folds of queries/folds.scm. Bodies come from the model, since a query from the root would pass over every
// statement of a block. All else comes from the query, run on single statements and comments.
import type { Node } from "web-tree-sitter";
import { finish, type PtxDocument, type Span, type Steps } from "../document/index.ts";
import { bodiesOf, bodyAt, flowOf } from "../flow/index.ts";
import {
  Closing,
  type Extent,
  type Model,
  modelOf,
  Opening,
  type Segment,
  withModel,
} from "../model/index.ts";
import { placedLoops } from "../reports/index.ts";
import { type Lister, wholeList } from "./whole-list.ts";

/** Zero-based lines, as in LSP. Folding hides the lines after `startLine`, up to and including `endLine`. */
export interface Fold {
  readonly startLine: number;
  readonly endLine: number;
  readonly kind?: "comment";
}

/** With lines counted from the segment's first. A body may begin in one segment and end in another. */
type Mark =
  | { readonly kind: "open"; readonly start: number; readonly line: number }
  | { readonly kind: "close"; readonly start: number; readonly line: number }
  | {
      readonly kind: "whole" | "comment";
      readonly start: number;
      readonly line: number;
      readonly endLine: number;
    };

// A query's time grows with the square of the depth that it follows, and nobody folds this deep.
const MAX_FOLD_DEPTH = 100;

/** A line that only closes the node stays in sight, as in other languages. */
function lastHiddenLine(document: PtxDocument, end: number): number {
  const { line, character } = document.positionAt(end);
  return /^\s*[})]?$/.test(document.getText({ start: end - Math.min(character, 200), end }))
    ? line - 1
    : line;
}

function nodesOutsideBody(model: Model, extent: Extent): Node[] {
  const nodes = model.nodesOf(extent);
  return nodes.flatMap((node) =>
    node.endIndex > extent.end ? node.children.filter((part) => part.endIndex <= extent.end) : node,
  );
}

/** Compilers write their calls on many lines. Those hold no fold, and an abridged tree has no nodes for them. */
function mayHoldFold({ kind, hasError }: Extent, text: string): boolean {
  if (!/[\r\n]/.test(text)) return false;
  return hasError || text.includes("/*") || (kind !== "instruction" && /[({]/.test(text));
}

function nodesToQuery(segment: Segment, model: Model): Node[] {
  const { start, text } = segment;
  const comments = [...text.matchAll(/\/\*/g)].flatMap(({ index }) => {
    const token = segment.extentAt(start + index) ? undefined : model.tokenAt(start + index);
    return token?.startIndex === start + index ? token : [];
  });
  const statements = segment.extents().filter((extent) => mayHoldFold(extent, segment.textOf(extent)));
  return [...comments, ...statements.flatMap((extent) => nodesOutsideBody(model, extent))];
}

function marksOf(segment: Segment, model: Model): Mark[] {
  const { document } = model;
  const first = document.positionAt(segment.start).line;
  const lineAt = (offset: number) => document.positionAt(offset).line - first;
  const marks: Mark[] = [];
  for (const landmark of segment.landmarks) {
    const { start, end } = landmark;
    if (landmark instanceof Opening && landmark.depth < MAX_FOLD_DEPTH)
      marks.push({ kind: "open", start, line: lineAt(start) });
    else if (landmark instanceof Closing && landmark.depth < MAX_FOLD_DEPTH)
      marks.push({ kind: "close", start, line: lastHiddenLine(document, end) - first });
  }
  for (const root of nodesToQuery(segment, model)) {
    if (lineAt(root.endIndex) === lineAt(root.startIndex)) continue;
    for (const { node } of document.grammar.foldsQuery.captures(root, { maxStartDepth: MAX_FOLD_DEPTH })) {
      const [line, endLine] = [lineAt(node.startIndex), lastHiddenLine(document, node.endIndex) - first];
      if (endLine > line)
        marks.push({
          kind: node.type === "comment" ? "comment" : "whole",
          start: node.startIndex,
          line,
          endLine,
        });
    }
  }
  return marks.sort((a, b) => a.start - b.start);
}

function* syntaxFolds(model: Model, span: Span): Steps<Fold[]> {
  const found: { startLine: number; endLine: number; kind?: "comment" }[] = [];
  const open: typeof found = [];
  for (const segment of model.segmentsIn(span)) {
    if (!segment.knows(marksOf)) yield segment.start;
    const marks = segment.fact(marksOf, model);
    const first = marks.length > 0 ? model.document.positionAt(segment.start).line : 0;
    for (const mark of marks) {
      const line = first + mark.line;
      if (mark.kind === "close") (open.pop() as (typeof found)[number]).endLine = line;
      else if (mark.kind === "comment")
        found.push({ startLine: line, endLine: first + mark.endLine, kind: "comment" });
      else found.push({ startLine: line, endLine: mark.kind === "open" ? line : first + mark.endLine });
      if (mark.kind === "open") open.push(found.at(-1) as Fold);
    }
  }
  return found
    .filter(({ startLine, endLine }) => endLine > startLine)
    .filter((fold, index, all) => fold.startLine !== all[index - 1]?.startLine);
}

function* loopFolds(model: Model, span: Span): Steps<Fold[]> {
  const found: Fold[] = [];
  for (const body of model.modules.flatMap(bodiesOf)) {
    if (body.start < span.start || body.start >= span.end) continue;
    const flow = yield* flowOf(model, body);
    if (flow.graph.headers.length === 0) continue;
    const origin = model.document.positionAt(body.start);
    for (const {
      range: { start, end },
    } of placedLoops(model, flow, origin)) {
      if (end.line > start.line)
        found.push({ startLine: origin.line + start.line, endLine: origin.line + end.line });
    }
  }
  return found;
}

/** Editors want each fold wholly inside or outside any other, and one to a line. */
function clash(outer: Fold | undefined, inner: Fold): boolean {
  return outer !== undefined && (outer.endLine < inner.endLine || outer.startLine === inner.startLine);
}

function* foldsIn(model: Model, span: Span): Steps<Fold[]> {
  const syntax = yield* syntaxFolds(model, span);
  const loops = yield* loopFolds(model, span);
  if (loops.length === 0) return syntax;
  const all = [syntax, loops].flatMap((list) =>
    list.map((fold) => ({ fold, isLoop: list === loops, isKept: true })),
  );
  all.sort((a, b) => a.fold.startLine - b.fold.startLine || b.fold.endLine - a.fold.endLine);
  // A loop may overlap another loop or a pair of braces, and then gives way.
  const open: typeof all = [];
  for (const each of all) {
    let outer = open.at(-1);
    for (; outer; outer = open.at(-1)) {
      const hasEnded = outer.fold.endLine < each.fold.startLine;
      const givesWay = !hasEnded && outer.isLoop && !each.isLoop && clash(outer.fold, each.fold);
      if (!hasEnded && !givesWay) break;
      outer.isKept = !givesWay;
      open.pop();
    }
    each.isKept = !each.isLoop || !clash(outer?.fold, each.fold);
    if (each.isKept) open.push(each);
  }
  return all.filter(({ isKept }) => isKept).map(({ fold }) => fold);
}

const FOLDS: Lister<Fold> = {
  itemsIn: foldsIn,
  lineOf: ({ startLine }) => startLine,
  movedDown: (fold, lines) => ({ ...fold, startLine: fold.startLine + lines, endLine: fold.endLine + lines }),
};

export function foldsInSteps(document: PtxDocument): Steps<Fold[]> {
  return withModel(document, (model) => wholeList(model, FOLDS));
}

/** In order, the outermost of each line. */
export function folds(document: PtxDocument): Fold[] {
  return finish(foldsInSteps(document));
}

/** The outermost loop that begins within a span. It asks only for the flow of the function there. */
export function loopStartingIn(document: PtxDocument, { start, end }: Span): Span | undefined {
  const model = modelOf(document);
  const body = bodyAt(model, end);
  const flow = body && finish(flowOf(model, body));
  let found: Span | undefined;
  for (let loop = flow?.loopOf(flow.blockAt(end - 1)); flow && loop; loop = loop.outer) {
    const span = flow.spanOf(loop.first, loop.last);
    if (span.start < start) break;
    found = span;
  }
  return found;
}
