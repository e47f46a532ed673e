/**
 * The order matches `TokenType` in src/scanner/tokens.h. docs/contributing/parser-design.md explains each group.
 * @param {GrammarSymbols<string>} $
 * @returns {RuleOrLiteral[]}
 */
export const externals = ($) => [
  // Tokens that a regular expression cannot lex safely.
  $.comment, // An unclosed `/*` must cost one pass, not one for each. In inline assembly, `//` ends with its literal.
  $.string_literal, // ptxas lets it span lines, but an unclosed one should not take in the next.
  $.raw_source,
  $.dump_banner, // The path in `member libx.a:k.o:` may hold any character, and `member :` is a label.
  $._remainder_operator, // The `%` of `7 % 2` is an operator, and that of `7 %r1` begins a name.
  $._opcode_as_name,

  // Zero-width tokens that split long lists into reusable pieces.
  $._chunk_end,
  $._group_end,

  // Never scanned: see brake.js.
  $._never,

  // Tokens that steer error recovery. `\n` is a line break that matters.
  $._statement_break, // `add.s32 a,\n mov.b32 b, c;`: the error ends with its line.
  $._parameter_break, // `.param .u\n .param .u32 b)`: the list goes on, even if its `(` is missing.
  $._block_break, // `.entry k(\n { ret; }`: a broken header keeps its body.
  $._brace_break, // `.entry k()\n ret; }`: the body gets a MISSING `{`.
  $._lost_name, // `.vis\n .param .u32 a) { }`: the parameters and body form a function with an empty name.
  $._lost_header, // `.vis\n { }`: so does the body alone.
  $._header_end, // `.entry k()\n {`: the scanner forgets the header.
  $._open_block_check,
  $._unclosed_block, // `{ ret;\n .entry`: the innermost block gets a MISSING `}`.
  $._unclosed_outer_block, // `{ { ret;\n .entry`: the blocks around it close too.
  $._no_open_block,
  $._end_of_module,
  $._resume,
  $._stray_text, // `.reg .b32 { a;`: no rule takes it, so it is a small error that opens and closes nothing.

  // Listed so that the scanner can ask whether they may come next. It lexes some of them in a header.
  $.opcode,
  $.register,
  $.identifier,
  $._symbol,
  $.type,
  $.state_space,
  ".reg",
  ".entry",
  ".func",
  ".pragma",
  ".section",
  $._after_header,
  $._after_parameter,
  "{",
  "(",
  ")",
  ";",
];
