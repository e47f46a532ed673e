/**
 * The order matches `TokenType` in src/scanner/tokens.h. docs/design.md explains each group.
 * @param {GrammarSymbols<string>} $
 * @returns {RuleOrLiteral[]}
 */
export const externals = ($) => [
  // Tokens that a regular expression cannot lex safely.
  $.comment,
  $.string_literal,
  $.raw_source,
  $._remainder_operator,

  // Zero-width tokens that split long lists into reusable pieces.
  $._chunk_end,
  $._group_end,

  // Never scanned: see brake.js.
  $._never,

  // Tokens that appear in broken text alone, and steer error recovery.
  $._statement_break,
  $._parameter_break,
  $._block_break,
  $._lost_name,
  $._module_mark,
  $._unclosed_block,
  $._unclosed_outer_block,
  $._outside_blocks,
  $._end_of_module,
  $._resume,
  $._stray_text,

  // Never scanned: listed so that the scanner can ask whether they may come next.
  $.opcode,
  $.register,
  $._symbol,
  $.type,
  $.state_space,
  ".reg",
  ".entry",
  ".pragma",
  ".section",
  $._after_header,
  "{",
];
