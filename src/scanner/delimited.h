// Comments, strings and raw source: tokens that run to a closing mark, which may never come.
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

// A string may span lines, but a `"` on a later line more often opens the next string than closes this
// one. It closes this one if it is near and no text follows it.
static bool closes_on_later_line(TSLexer *lexer) {
  Reader reader = reader_at(lexer);
  while (has_more(&reader) && peek(&reader) != '"') next(&reader);
  if (!take(&reader, '"')) return false;
  return at_end(lexer) || is_blank(lexer->lookahead) || is_one_of(lexer->lookahead, "\n;,");
}

// Strings have no escapes. One that is not closed is an error up to the end of its line.
static TokenType scan_string(TSLexer *lexer, bool may_span_lines) {
  advance(lexer);
  while (!is_one_of(lexer->lookahead, "\"\r\n") && !at_end(lexer)) advance(lexer);
  if (lexer->lookahead == '"') {
    advance(lexer);
  } else {
    lexer->mark_end(lexer);
    if (!may_span_lines || !closes_on_later_line(lexer)) return STRAY_TEXT;
  }
  lexer->mark_end(lexer);
  return STRING_LITERAL;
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
