// Keeps blocks balanced in broken text, where one wrong brace would change the rest of the file.
#ifndef PTX_SCANNER_BRACES_H_
#define PTX_SCANNER_BRACES_H_

#include "breaks.h"
#include "characters.h"
#include "tokens.h"

static TokenType stray_until_here(TSLexer *lexer) {
  lexer->mark_end(lexer);
  return STRAY_TEXT;
}

static inline bool is_at_line_end(const Reader *reader) {
  return is_one_of(peek(reader), "\n/") || peek(reader) == END_OF_FILE;
}

// After a `{`: `%r1,` or `%r1 }` cannot begin a block.
static bool is_at_vector_contents(Reader *reader) {
  take_blanks(reader);
  if (!is_name_start(peek(reader)) && !is_digit(peek(reader))) return false;
  Word word = take_word(reader);
  take_blanks(reader);
  return peek(reader) == ',' || (peek(reader) == '}' && !is_letter(word.text[0]));
}

// A brace between statements, on the line of the last one, may be what is left of a vector.
static TokenType scan_leftover_brace(TSLexer *lexer) {
  Reader reader = reader_at(lexer);
  bool opens = peek(&reader) == '{';
  next(&reader);
  lexer->mark_end(lexer);
  take_blanks(&reader);
  return (opens ? is_at_vector_contents(&reader) : continues_statement(peek(&reader))) ? STRAY_TEXT : NO_TOKEN;
}

// A `{` that the statement in progress cannot take opens a block only if it looks like one.
static TokenType scan_unexpected_open_brace(TSLexer *lexer, const bool *valid) {
  Reader reader = reader_at(lexer);
  next(&reader);
  bool is_spaced = take_blanks(&reader);
  if (is_at_line_end(&reader)) return BLOCK_BREAK;
  lexer->mark_end(lexer);
  return is_spaced && !valid[OPCODE] && is_at_block_contents(&reader) ? NO_TOKEN : STRAY_TEXT;
}

// A `}` within a statement may close the block only as in `{ mov.b32 a, b }`, which lacks just its `;`.
static TokenType scan_close_brace(TSLexer *lexer, const bool *valid) {
  Reader reader = reader_at(lexer);
  next(&reader);
  if (valid == NOTHING_VALID) return stray_until_here(lexer);
  take_blanks(&reader);
  bool ends_line = is_at_line_end(&reader) || peek(&reader) == '}';
  if (ends_line && valid[REGISTER] && valid[STATE_SPACE]) return STATEMENT_BREAK;
  if (ends_line && !valid[REGISTER]) return NO_TOKEN;
  lexer->mark_end(lexer);
  take_trivia(&reader);
  return is_at_closing_block(&reader) ? STRAY_TEXT : NO_TOKEN;
}

// After `.func`: a body may hold a prototype, but not a definition. The search is bounded by the
// shape of a header, since a list of parameters has no fixed length.
static bool is_at_function_definition(TSLexer *lexer) {
  enum { MOST_PARENTHESES = 4, MOST_DIRECTIVES = 16 };
  int parentheses = 0, directives = 0, depth = 0;
  while (!at_end(lexer) && parentheses <= MOST_PARENTHESES && directives <= MOST_DIRECTIVES) {
    int32_t c = lexer->lookahead;
    if (c == '{') return true;
    if (c == ';' || c == '}') return false;
    advance(lexer);
    if (c == '/' && lexer->lookahead == '*') return false;
    if (c == '/') {
      while (lexer->lookahead != '\n' && !at_end(lexer)) advance(lexer);
    }
    parentheses += c == '(';
    depth += (c == '(') - (c == ')');
    directives += c == '.' && depth <= 0;
  }
  return false;
}

// Whether a statement that begins with this dotted word can stand only at the top of a module.
static bool is_module_statement(Reader *reader, Word word) {
  if (is_listed(&word, "visible weak extern ")) {
    take_trivia(reader);
    if (!take(reader, '.')) return false;
    word = take_word(reader);
  }
  if (is_listed(&word, "func ")) return is_at_function_definition(reader->lexer);
  return is_listed(&word, "entry section version ");
}

#endif
