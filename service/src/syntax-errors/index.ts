// Finds the parser's errors, words them, and tells a mistake from its echoes.
import { type Model, modelOf } from "../analysis/index.ts";
import type { PtxDocument, Span } from "../document/index.ts";
import { Damage } from "./damage.ts";
import { withoutEchoes } from "./echoes.ts";
import { treeErrors } from "./tree-errors.ts";
import type { TreeError } from "./wording.ts";

export { hasUnbalancedBraces } from "./brackets.ts";
export { type Damage, linesOf, wordsOf } from "./damage.ts";
export { errorsOfSegment } from "./tree-errors.ts";
export { unknownDirective } from "./wording.ts";

export interface SyntaxProblem extends Span {
  /** Plain text, with code in backquotes. It may quote the document, so escape it for a page. */
  readonly message: string;
}

/** All the syntax errors, in order. */
export function syntaxErrors(document: PtxDocument): SyntaxProblem[] {
  return treeErrors(modelOf(document)).map(({ start, end, message }) => ({ start, end, message }));
}

/** One error for each mistake, and the lines that cannot be trusted. */
export function reviewSyntax(model: Model): { errors: readonly TreeError[]; damage: Damage } {
  const { document } = model;
  // Recovery may stumble more than once on a line, over one mistake.
  let reportedLine = -1;
  const firstOnLine = treeErrors(model).filter(({ start }) => {
    const previous = reportedLine;
    reportedLine = document.positionAt(start).line;
    return reportedLine !== previous;
  });
  return { errors: withoutEchoes(model, firstOnLine), damage: new Damage(document, firstOnLine) };
}
