// The scanner's state, and the short sequences of empty tokens that steer error recovery.
#ifndef PTX_SCANNER_SEQUENCES_H_
#define PTX_SCANNER_SEQUENCES_H_

#include "breaks.h"
#include "characters.h"
#include "chunks.h"
#include "tokens.h"

// The serialized state, which is zero again once the parser has recovered, so that the rest of an old
// tree can be reused. tree-sitter lets a token that changes it be empty, and never tries to skip that
// token if it can recover at it.
enum {
  AFTER_BREAK = 1,
  AFTER_PARAMETER_BREAK = 2,
  AFTER_FENCE = 4,
  AFTER_MODULE_MARK = 8,
  CLOSING_BLOCKS = 16,
  BROKE_AT_END_OF_FILE = 32,
  MODULE_ENDED = 64,
};

typedef struct {
  uint8_t state;
  Chunker chunker;
  // Signs of an error since the last fence. Like the chunker, this never changes the tree of valid text.
  uint32_t errors;
  // Counts down over the ordinary tokens after the last sign of an error.
  uint32_t near_error;
} Scanner;

static inline void note_error(Scanner *scanner) {
  enum { NEAR = 8 };
  scanner->errors++;
  scanner->near_error = NEAR;
}

static TokenType emit_break(Scanner *scanner, TokenType token, const bool *valid) {
  if (token == NO_TOKEN || scanner->state & BROKE_AT_END_OF_FILE) return NO_TOKEN;
  // After a MISSING `(`, the break is all that may come.
  bool is_awaited = token == PARAMETER_BREAK && !valid[REG_KEYWORD];
  if (valid[token] && !is_awaited) return NO_TOKEN;
  scanner->state = token == PARAMETER_BREAK ? AFTER_BREAK | AFTER_PARAMETER_BREAK : AFTER_BREAK;
  note_error(scanner);
  return token;
}

// A fence is a break where one is allowed. Without one between two errors, tree-sitter 0.25 copies the
// first into the second, which takes quadratic time on a file of broken lines.
static TokenType emit_fence(Scanner *scanner, TokenType token) {
  scanner->state = AFTER_FENCE;
  scanner->errors = 0;
  return token;
}

static inline bool needs_fence(const Scanner *scanner) { return scanner->errors && !scanner->state; }

// Errors within one statement are copied too, so a statement with very many is given up.
static inline bool is_hopeless(const Scanner *scanner) {
  enum { MOST_ERRORS_IN_STATEMENT = 256 };
  return needs_fence(scanner) && scanner->errors > MOST_ERRORS_IN_STATEMENT;
}

// Moves past whatever caused the break, so that it cannot cause another.
static TokenType scan_after_break(Scanner *scanner, TSLexer *lexer, bool is_recovering) {
  while (is_blank(lexer->lookahead)) lexer->advance(lexer, true);
  scanner->state = at_end(lexer) ? BROKE_AT_END_OF_FILE : 0;
  if (lexer->lookahead == '\n' || is_recovering) lexer->advance(lexer, true);
  return RESUME;
}

// A parameter break that found no open list falls back on the list of statements.
static TokenType scan_after_lost_parameter(Scanner *scanner, TSLexer *lexer, const bool *valid) {
  if (!valid[STATEMENT_BREAK]) return emit_break(scanner, STATEMENT_BREAK, valid);
  lexer->mark_end(lexer);
  Reader reader = reader_at(lexer);
  return emit_fence(scanner, valid[LOST_NAME] && is_at_parameter(&reader) ? LOST_NAME : STATEMENT_BREAK);
}

static TokenType emit_module_mark(Scanner *scanner) {
  if (scanner->state & MODULE_ENDED) return NO_TOKEN;
  // Straight after an error, tree-sitter ignores an empty token that leaves the state alone. Elsewhere a
  // change would make an incremental parse drop the old subtree that begins here, however large.
  if (scanner->near_error || scanner->state) scanner->state |= AFTER_MODULE_MARK;
  return MODULE_MARK;
}

// Only now can the scanner tell whether a block is open. The innermost gets the MISSING `}`.
static TokenType scan_after_module_mark(Scanner *scanner, TSLexer *lexer, const bool *valid) {
  scanner->state &= (uint8_t)~AFTER_MODULE_MARK;
  if (valid[UNCLOSED_OUTER_BLOCK] && scanner->state & CLOSING_BLOCKS) return UNCLOSED_OUTER_BLOCK;
  if (valid[UNCLOSED_OUTER_BLOCK] || valid[UNCLOSED_BLOCK]) {
    scanner->state |= CLOSING_BLOCKS;
    return UNCLOSED_BLOCK;
  }
  lexer->mark_end(lexer);
  while (is_space(lexer->lookahead) && !at_end(lexer)) advance(lexer);
  scanner->state = at_end(lexer) ? MODULE_ENDED | BROKE_AT_END_OF_FILE : 0;
  return at_end(lexer) ? END_OF_MODULE : OUTSIDE_BLOCKS;
}

// Continues the sequence in progress, if there is one.
static TokenType scan_sequence(Scanner *scanner, TSLexer *lexer, const bool *valid, bool is_recovering) {
  uint8_t state = scanner->state;
  if (state & AFTER_PARAMETER_BREAK && !valid[RESUME]) return scan_after_lost_parameter(scanner, lexer, valid);
  if (state & AFTER_BREAK) return scan_after_break(scanner, lexer, is_recovering);
  bool is_marked = valid[OUTSIDE_BLOCKS] || valid[UNCLOSED_OUTER_BLOCK] || valid[UNCLOSED_BLOCK];
  if (state & AFTER_MODULE_MARK || is_marked) return scan_after_module_mark(scanner, lexer, valid);
  // An attempt that skipped the MISSING `}` must not go on to close blocks for free.
  if (state & AFTER_FENCE || (state & CLOSING_BLOCKS && is_recovering)) {
    scanner->state &= BROKE_AT_END_OF_FILE;
    return RESUME;
  }
  return NO_TOKEN;
}

#endif
