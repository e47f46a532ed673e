// Finds the ERROR and MISSING nodes, one segment at a time.
import type { Node } from "web-tree-sitter";
import { type PtxDocument, type Steps, shifted } from "../document/index.ts";
import { type Extent, isStatementKind, type Model, type Segment } from "../model/index.ts";
import { childrenOf } from "./children.ts";
import {
  describeDebris,
  describeMissing,
  describeMissingStart,
  neverClosed,
  neverOpened,
  type TreeError,
} from "./wording.ts";

const BODIES = new Set(["block", "section_body", "code_block_list"]);
const BARE_STATE_SPACE = /(?:reg|param|local|shared|global|const)(?<!\.[a-z]+)\s*\./g;

/** The errors in a statement, with offsets in the document. Those in its body belong to other statements. */
function readStatement(document: PtxDocument, statement: Node, errors: TreeError[]): void {
  // A list of work, since nesting can be deeper than the call stack.
  const damaged = [{ node: statement, parent: "block" }];
  for (let next = damaged.pop(); next; next = damaged.pop()) {
    const { node, parent } = next;
    if (node.isError) {
      for (const inner of readError(document, node, parent, errors)) damaged.push({ node: inner, parent });
      continue;
    }
    const { type } = node;
    const count = errors.length + damaged.length;
    const isUnclosed = BODIES.has(type) && !isClosed(node);
    if (isUnclosed) errors.push(neverClosed(node.startIndex));
    let previous: Node | undefined;
    for (const child of childrenOf(node)) {
      if (node === statement && (child.type === "block" || child.type === "section_body")) break;
      if (!child.hasError) {
        if (!child.isExtra) previous = child;
      } else if (!child.isMissing) {
        damaged.push({ node: child, parent: type });
        previous = child;
      } else if (!isUnclosed) {
        const first = previous ? undefined : firstWritten(node);
        // The parser puts a missing token after any comment, but it belongs before.
        errors.push(
          first
            ? describeMissingStart(document, child, first)
            : describeMissing(document, child, type, previous?.endIndex),
        );
      }
    }
    // No child shows the error, so the missing token is one that the grammar hides from the tree.
    if (errors.length + damaged.length === count) errors.push(describeMissing(document, node, type));
  }
}

/**
 * Recovery can wrap sound statements in an ERROR node. This reports the text between them, and returns
 * those that have errors of their own.
 */
function readError(document: PtxDocument, error: Node, parent: string, errors: TreeError[]): Node[] {
  const damaged: Node[] = [];
  let tokens: Node[] = [];
  let start = error.startIndex;
  const reportUpTo = (end: number) => {
    const found = describeDebris(document, { span: { start, end }, tokens, parent });
    if (found) errors.push(found);
    tokens = [];
  };
  for (const child of childrenOf(error)) {
    const isComment = child.isExtra && !child.isError;
    if (isStatementKind(child.type) || (isComment && tokens.length === 0)) {
      reportUpTo(child.startIndex);
      start = child.endIndex;
      if (child.hasError) damaged.push(child);
    } else if (!isComment) tokens.push(child);
  }
  reportUpTo(error.endIndex);
  return damaged;
}

function firstWritten(node: Node): Node | undefined {
  for (const child of childrenOf(node)) if (!child.isExtra && child.endIndex > child.startIndex) return child;
  return undefined;
}

function isClosed(body: Node): boolean {
  const last = body.lastChild;
  return last?.type === "}" && !last.isMissing;
}

function readExtent(model: Model, extent: Extent, errors: TreeError[]): void {
  const nodes = model.nodesOf(extent);
  if (extent.kind === "ERROR") {
    const tokens = nodes.filter((node) => !node.isExtra || node.isError);
    const found = describeDebris(model.document, { span: extent, tokens, parent: "block" });
    if (found) errors.push(found);
  } else for (const node of nodes) readStatement(model.document, node, errors);
}

function readSegment(segment: Segment, model: Model): TreeError[] {
  const errors: TreeError[] = [];
  for (const extent of segment.extents()) if (extent.hasError) readExtent(model, extent, errors);
  return errors.map((error) => shifted(error, -segment.start));
}

/** Without its dot, `.reg .b32 x;` parses as an instruction. */
function dotlessDeclarations(segment: Segment): TreeError[] {
  return segment.extentsMatching(BARE_STATE_SPACE).flatMap((extent) => {
    const text = segment.textOf(extent);
    const word = text.search(BARE_STATE_SPACE) === 0 && /^\w+/.exec(text)?.[0];
    const start = extent.start - segment.start;
    return word && extent.kind === "instruction" && !extent.hasError
      ? {
          start,
          end: start + word.length,
          message: `expected a \`.\` right before \`${word}\``,
          suggestion: `.${word}`,
        }
      : [];
  });
}

/** All of them, in order. */
export function* treeErrors(model: Model): Steps<TreeError[]> {
  const errors: TreeError[] = [];
  for (const segment of model.segments)
    for (const error of segment.fact(dotlessDeclarations, undefined))
      errors.push(shifted(error, segment.start));
  if (!model.hasSyntaxError) return errors;
  const { rootNode } = model.document.tree;
  for (const segment of model.segments.filter(({ hasError }) => hasError)) {
    if (!segment.knows(readSegment)) yield 0;
    for (const error of segment.fact(readSegment, model)) errors.push(shifted(error, segment.start));
  }
  for (const unit of model.units) {
    if (unit.opening.isMissing) errors.push(neverOpened(unit.opening.end));
    for (const { opening, closing } of unit.closing.isMissing ? unit.scopes.all : []) {
      if (closing?.isMissing && !opening.isMissing) errors.push(neverClosed(opening.end - 1));
    }
  }
  if (errors.length === 0) errors.push(describeMissing(model.document, rootNode, rootNode.type));
  return errors
    .sort((a, b) => a.start - b.start)
    .filter((error, index, all) => error.start !== all[index - 1]?.start);
}
