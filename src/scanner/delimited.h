// Comments, strings, banners and raw source: tokens that run to a closing delimiter, which may never come.
#ifndef PTX_SCANNER_DELIMITED_H_
#define PTX_SCANNER_DELIMITED_H_

#include "characters.h"
#include "tokens.h"

// In inline assembly each string literal is a range of its own, and a comment ends with its literal.
static TokenType scan_line_comment(TSLexer *lexer) {
  bool ends_with_return = false;
  while (lexer->lookahead != '\n' && !at_end(lexer) && !lexer->is_at_included_range_start(lexer)) {
    if (lexer->lookahead == '\r' && !ends_with_return) lexer->mark_end(lexer);
    ends_with_return = lexer->lookahead == '\r';
    advance(lexer);
  }
  if (!ends_with_return) lexer->mark_end(lexer);
  return COMMENT;
}

// An unclosed comment is an error that ends with its line, so the rest of the file keeps its tree.
// It takes in any later `/*`, or each of those would search to the end of the file again.
static TokenType scan_block_comment(TSLexer *lexer) {
  bool is_on_opening_line = true;
  for (int32_t previous = 0; !at_end(lexer);) {
    int32_t c = lexer->lookahead;
    if (is_on_opening_line && (c == '\n' || c == '\r')) {
      lexer->mark_end(lexer);
      is_on_opening_line = false;
    }
    advance(lexer);
    if (previous == '*' && c == '/') {
      lexer->mark_end(lexer);
      return COMMENT;
    }
    if (previous == '/' && c == '*') is_on_opening_line = true;
    previous = c;
  }
  if (is_on_opening_line) lexer->mark_end(lexer);
  return STRAY_TEXT;
}

// Called after the first `/`.
static TokenType scan_comment(TSLexer *lexer) {
  int32_t second = lexer->lookahead;
  if (second != '/' && second != '*') return NO_TOKEN;
  advance(lexer);
  return second == '/' ? scan_line_comment(lexer) : scan_block_comment(lexer);
}

// After a `"` on a later line, which more often opens the next string than closes this one. It closes
// this one in `b";`, `b"// c` and `b".version`, and not in `"b.cu"`, `"/tmp/b.cu"` or `"./b.cu"`.
static bool can_follow_string(TSLexer *lexer) {
  int32_t c = lexer->lookahead;
  if (c != '.' && c != '/') return is_space(c) || is_one_of(c, ";,{}#@");
  advance(lexer);
  return c == '.' ? is_letter(lexer->lookahead) : is_one_of(lexer->lookahead, "/*");
}

// Strings have no escapes, and may span lines. Each search ends at the next `"`, so together they read the
// file once. If the string is not closed there, the parser asks again as it recovers, when `is_expected`
// is false, and gets an error that ends with the line.
static TokenType scan_string(TSLexer *lexer, bool is_expected) {
  bool spans_lines = false;
  for (advance(lexer); lexer->lookahead != '"' && !at_end(lexer); advance(lexer)) {
    spans_lines |= lexer->lookahead == '\n' || lexer->lookahead == '\r';
    if (spans_lines && !is_expected) break;
  }
  bool is_closed = lexer->lookahead == '"';
  if (is_closed) advance(lexer);
  lexer->mark_end(lexer);
  if (is_closed && (!spans_lines || can_follow_string(lexer))) return STRING_LITERAL;
  return is_expected ? NO_TOKEN : STRAY_TEXT;
}

// `member my libs/libx.a:k.o:` is the line that cuobjdump prints before each member of an archive. The path
// may hold anything, but the name `member` is a label's in `member :`, even with a comment before the `:`.
static TokenType scan_member_banner(TSLexer *lexer) {
  for (const char *expected = "member "; *expected; expected++) {
    if (lexer->lookahead != *expected) return NO_TOKEN;
    advance(lexer);
  }
  Reader reader = reader_at(lexer);
  take_blanks(&reader);
  if (peek(&reader) == ':' || (take(&reader, '/') && peek(&reader) == '*')) return NO_TOKEN;
  bool ends_with_colon = false;
  while (has_more(&reader) && peek(&reader) != '\n') {
    int32_t c = peek(&reader);
    next(&reader);
    // Each of `member a; member b; ...` starts a look of its own.
    if (c == ';') pay_for_repetition(&reader);
    if (c == ':') lexer->mark_end(lexer);
    if (!is_space(c)) ends_with_colon = c == ':';
  }
  if (!ends_with_colon || peek(&reader) == OUT_OF_SIGHT) return NO_TOKEN;
  take_trivia(&reader);
  return peek(&reader) == ':' ? NO_TOKEN : DUMP_BANNER;
}

// Any text up to `.source_end`, or to the end of the file.
static TokenType scan_raw_source(TSLexer *lexer) {
  bool has_text = false;
  while (!at_end(lexer)) {
    if (lexer->lookahead == '.') {
      lexer->mark_end(lexer);
      const char *rest = ".source_end";
      for (; *rest && lexer->lookahead == *rest; rest++) advance(lexer);
      if (!*rest && !is_name_part(lexer->lookahead)) return has_text ? RAW_SOURCE : NO_TOKEN;
    } else {
      advance(lexer);
    }
    has_text = true;
  }
  lexer->mark_end(lexer);
  return has_text ? RAW_SOURCE : NO_TOKEN;
}

#endif
