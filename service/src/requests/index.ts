// Navigation and help. Each request takes a document and a position, and returns LSP's own values.

export {
  incomingCalls,
  incomingCallsInSteps,
  outgoingCalls,
  outgoingCallsInSteps,
  prepareCallHierarchy,
} from "./call-hierarchy.ts";
export * from "./completion/index.ts";
export { declaration, definition, definitionInSteps } from "./definition.ts";
export {
  diagnostics,
  diagnosticsInSlices,
  type QuickFix,
  quickFixes,
  toDiagnostic,
  toSourceDiagnostic,
} from "./diagnostics.ts";
export { firstHighlights } from "./excerpt-highlights.ts";
export { type Fold, folds, foldsInSteps } from "./folds.ts";
export { type HoverOptions, hover, hoverInSteps } from "./hover.ts";
export { indentationAt } from "./indentation.ts";
export * as inline from "./inline/index.ts";
export { foldEndOfLine } from "./line-fold.ts";
export * from "./machine/index.ts";
export { MARKUPS, type Markup } from "./markup.ts";
export { documentSymbols, documentSymbolsInSteps, type OutlineItem, outline } from "./outline.ts";
export { documentHighlights, references } from "./references.ts";
export { prepareRename, RenameError, rename } from "./rename.ts";
export {
  type SemanticTokensOptions,
  semanticTokens,
  semanticTokensInSteps,
  semanticTokensLegend,
} from "./semantic-tokens.ts";
export * from "./source/index.ts";
export { findSymbolsInSteps } from "./symbol-search.ts";
export { accessesAtInSteps, type WarpAccess } from "./threads/index.ts";
export { TYPED_WORD, WORD_PAST_LETTERS, WORD_PATTERN } from "./word-patterns.ts";
