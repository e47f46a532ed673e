import type { Node } from "web-tree-sitter";
import { childrenOf } from "./children.ts";
import type { PtxDocument } from "./document.ts";
import {
  describeDebris,
  describeMissing,
  describeMissingStart,
  type SyntaxProblem,
} from "./error-wording.ts";

const BODIES = new Set(["block", "section_body", "code_block_list"]);
const STATEMENT =
  /^(instruction|label|block|dump_banner|(?!tuning|cluster)\w+_(declaration|definition|directive))$/;

/** The syntax errors within a node, by default the whole tree, in order. */
export function syntaxErrors(document: PtxDocument, within: Node = document.tree.rootNode): SyntaxProblem[] {
  const problems: SyntaxProblem[] = [];
  // A list of work, since nesting can be deeper than the call stack.
  const damaged = within.hasError ? [{ node: within, parent: "source_file" }] : [];
  for (let next = damaged.pop(); next; next = damaged.pop()) {
    const { node, parent } = next;
    if (node.isMissing) {
      problems.push(describeMissing(document, node, parent));
    } else if (node.isError) {
      for (const statement of readError(document, node, parent, problems))
        damaged.push({ node: statement, parent });
    } else {
      const { type } = node;
      const count = problems.length + damaged.length;
      const isUnclosed = BODIES.has(type) && !isClosed(node);
      if (isUnclosed) problems.push(unclosed(node));
      let previous: Node | undefined;
      for (const child of childrenOf(node)) {
        if (!child.hasError) {
          if (!child.isExtra) previous = child;
        } else if (!child.isMissing) {
          damaged.push({ node: child, parent: type });
          previous = child;
        } else if (!isUnclosed) {
          const next = previous ? undefined : firstWritten(node);
          // The parser puts a missing token after any comment, but it belongs before.
          problems.push(
            next
              ? describeMissingStart(document, child, next)
              : describeMissing(document, child, type, previous?.endIndex),
          );
        }
      }
      // The missing token is a hidden one.
      if (problems.length + damaged.length === count) problems.push(describeMissing(document, node, type));
    }
  }
  if (within.hasError && problems.length === 0) problems.push(describeMissing(document, within, within.type));
  return problems
    .sort((a, b) => a.start - b.start)
    .filter((problem, index, all) => problem.start !== all[index - 1]?.start);
}

/**
 * Recovery can wrap sound statements in an ERROR node. This reports the text between them, and returns
 * those that have errors of their own.
 */
function readError(document: PtxDocument, error: Node, parent: string, problems: SyntaxProblem[]): Node[] {
  const damaged: Node[] = [];
  let tokens: Node[] = [];
  let start = error.startIndex;
  const reportUpTo = (end: number) => {
    const problem = describeDebris(document, { span: { start, end }, tokens, parent });
    if (problem) problems.push(problem);
    tokens = [];
  };
  for (const child of childrenOf(error)) {
    const isComment = child.isExtra && !child.isError;
    if (STATEMENT.test(child.type) || (isComment && tokens.length === 0)) {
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

function unclosed({ startIndex: start }: Node): SyntaxProblem {
  return { start, end: start + 1, message: "this `{` is never closed" };
}
