export { addTo, firstOfEach, once, sameItems } from "./collections.ts";
export { counted, withCommas } from "./counted.ts";
export { type DocumentOptions, PtxDocument } from "./document.ts";
export { inContext, type Piece, readPieces, readWhole, TOO_LARGE } from "./dump.ts";
export { type Grammar, loadGrammar, type WasmLocations } from "./grammar.ts";
export { capturesIn, type Highlight, highlights } from "./highlights.ts";
export {
  type FileHost,
  type FileStats,
  type Host,
  NO_FILES,
  type RunTool,
  type ToolResult,
  type ToolRun,
} from "./host.ts";
export { MAX_TEXT_LENGTH, TextTooLargeError } from "./limits.ts";
export { isUtf16, otherFormat, SOURCE_CODE } from "./other-format.ts";
export {
  type AppliedEdit,
  editedSpans,
  fewEdits,
  mergeSpans,
  type Position,
  type Range,
  type Span,
  shifted,
  spanAfter,
  type TextEdit,
} from "./positions.ts";
export { type ParseOptions, Scheduler, sharedScheduler } from "./scheduler.ts";
export { firstIndex, lastStarted } from "./search.ts";
export { finish, type Steps, scaled } from "./steps.ts";
export { Text } from "./text.ts";
export {
  COMMENT_OR_STRING,
  codeTokens,
  isBlank,
  matchesInCode,
  type Token,
  type TokenKind,
  Tokens,
} from "./tokens.ts";
export { trimmed } from "./trimmed.ts";
