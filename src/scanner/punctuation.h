// Finds stray punctuation that would open or close something. One wrong brace would change the rest of
// the file, and one wrong `)` or `;` the rest of a parameter list. As STRAY_TEXT it is a small error.
#ifndef PTX_SCANNER_PUNCTUATION_H_
#define PTX_SCANNER_PUNCTUATION_H_

#include "characters.h"
#include "line_starts.h"
#include "tokens.h"

// Makes the next character the token, and returns a reader of what follows.
static Reader take_one_character(TSLexer *lexer) {
  advance(lexer);
  lexer->mark_end(lexer);
  return reader_at(lexer);
}

static inline TokenType stray_if(bool condition) { return condition ? STRAY_TEXT : NO_TOKEN; }

static inline bool is_at_line_end(const Reader *reader) {
  return is_one_of(peek(reader), "\n/") || peek(reader) == END_OF_FILE;
}

// `.entry my_{kernel(`: no block begins with a name and a `(`, except for a call.
static bool is_rest_of_header(Reader *reader, const Word *word) {
  return peek(reader) == '(' && !is_listed(word, "call ");
}

// A `{` that could open a block, on the line of the last token. It is stray in a function's name, and in
// what is left of a vector: `mov.b64 a; {b, c};` and `mov.b64 a; {%r1};`.
static TokenType scan_brace_before_block(TSLexer *lexer) {
  Reader reader = take_one_character(lexer);
  take_blanks(&reader);
  Word word = take_word(&reader);
  take_blanks(&reader);
  if (is_rest_of_header(&reader, &word)) return STRAY_TEXT;
  return stray_if(word.text[0] && (peek(&reader) == ',' || (peek(&reader) == '}' && !is_letter(word.text[0]))));
}

// A `}` between statements, on the line of the last one. It is a vector's in `mov.b64 {a; }, b;`.
static TokenType scan_brace_after_statement(TSLexer *lexer) {
  Reader reader = take_one_character(lexer);
  take_blanks(&reader);
  return stray_if(continues_statement(peek(&reader)));
}

// A `{` that the statement in progress cannot take. It opens a block at the end of a line, as in
// `.entry k(.param {`, or before a statement, as in `.entry k(.param { ret; }`. It is stray in `.reg .b32 { a;`.
static TokenType scan_unexpected_open_brace(TSLexer *lexer, const bool *valid) {
  Reader reader = reader_at(lexer);
  next(&reader);
  bool is_spaced = take_blanks(&reader);
  if (is_at_line_end(&reader)) return BLOCK_BREAK;
  lexer->mark_end(lexer);
  return stray_if(!is_spaced || valid[OPCODE] || !is_at_block_contents(&reader));
}

// A `}` within a statement. It closes a block in `{ ret }` and `{ mov.b32 a, b }`, which lack just a `;`,
// and a vector in `{a, b};`. It is stray in `mov.b32 a, } b;`.
static TokenType scan_close_brace(TSLexer *lexer, const bool *valid) {
  Reader reader = reader_at(lexer);
  next(&reader);
  if (valid == NOTHING_VALID) {
    lexer->mark_end(lexer);
    return STRAY_TEXT;
  }
  take_blanks(&reader);
  bool ends_line = is_at_line_end(&reader) || peek(&reader) == '}';
  if (ends_line && valid[REGISTER] && valid[STATE_SPACE]) return STATEMENT_BREAK;
  if (ends_line && !valid[REGISTER]) return NO_TOKEN;
  lexer->mark_end(lexer);
  take_trivia(&reader);
  return stray_if(is_at_closing_block(&reader));
}

// An `@` within a statement begins a guard in `ret @p exit;`, and is stray in `add a, @b;`.
static TokenType scan_unexpected_at_sign(TSLexer *lexer) {
  Reader reader = take_one_character(lexer);
  take(&reader, '!');
  Word word = take_word(&reader);
  bool is_guard = word.text[0] && take_blanks(&reader) && is_letter(peek(&reader));
  return stray_if(!is_guard && !is_listed(&word, SECTION_TYPE_WORDS));
}

// A `;` or `)` does not end a list that goes on after it: `.param .u64 in)put, .param .u64 output)`.
static TokenType scan_early_end_of_parameters(TSLexer *lexer) {
  Reader reader = take_one_character(lexer);
  return stray_if(is_inside_parameter_list(&reader));
}

// Nor does a `(` begin another list, unless a parameter follows: `.param .u64 in(put, .param .u64 output)`.
static TokenType scan_unexpected_open_parenthesis(TSLexer *lexer) {
  Reader reader = take_one_character(lexer);
  take_trivia(&reader);
  return stray_if(peek(&reader) != ')' && !is_at_parameter_word(&reader) && is_inside_parameter_list(&reader));
}

#endif
