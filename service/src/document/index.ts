export { MAX_TEXT_LENGTH, type ParseOptions, PtxDocument, TextTooLargeError } from "./document.ts";
export type { SyntaxProblem } from "./error-wording.ts";
export { type Fold, folds } from "./folds.ts";
export { type Grammar, loadGrammar, type WasmLocations } from "./grammar.ts";
export { capturesIn, type Highlight, highlights } from "./highlights.ts";
export { type OutlineItem, outline } from "./outline.ts";
export {
  type AppliedEdit,
  editedSpans,
  type Position,
  type Range,
  type Span,
  spanAfter,
  type TextEdit,
} from "./positions.ts";
export { syntaxErrors } from "./syntax-errors.ts";
