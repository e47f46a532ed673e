export { MAX_TEXT_LENGTH, type ParseOptions, PtxDocument, TextTooLargeError } from "./document.ts";
export { type Grammar, loadGrammar, type WasmLocations } from "./grammar.ts";
export {
  type AppliedEdit,
  editedSpans,
  type Position,
  type Range,
  type Span,
  spanAfter,
  type TextEdit,
} from "./positions.ts";
