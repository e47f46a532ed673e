// The external scanner. docs/design.md explains why each of its tokens exists.
#include "scanner/braces.h"
#include "scanner/breaks.h"
#include "scanner/characters.h"
#include "scanner/chunks.h"
#include "scanner/delimited.h"
#include "scanner/sequences.h"
#include "scanner/tokens.h"
#include "tree_sitter/alloc.h"
#include "tree_sitter/parser.h"

static TokenType separate_statements(Scanner *scanner) {
  return needs_fence(scanner) ? emit_fence(scanner, STATEMENT_BREAK) : end_chunk(&scanner->chunker);
}

// Called after a `.` between statements, with the word that it begins.
static TokenType scan_before_directive(Scanner *scanner, Reader *reader, const bool *valid, bool is_due) {
  Word word = take_word(reader);
  if (valid[AFTER_HEADER] && is_listed(&word, "param reg ")) {
    // A `.func` header that lost its `(` looks like a whole prototype.
    TokenType token = break_before_state_space(reader, &word, NOTHING_VALID);
    return token == PARAMETER_BREAK ? emit_break(scanner, token, valid) : NO_TOKEN;
  }
  if (is_due && is_directive_of_its_own(&word, valid)) return separate_statements(scanner);
  return valid[MODULE_MARK] && is_module_statement(reader, word) ? emit_module_mark(scanner) : NO_TOKEN;
}

static TokenType scan_between_statements(Scanner *scanner, TSLexer *lexer, const bool *valid, bool on_new_line) {
  int32_t c = lexer->lookahead;
  if (at_end(lexer)) return valid[MODULE_MARK] ? emit_module_mark(scanner) : NO_TOKEN;
  bool is_due = needs_fence(scanner) || (valid[CHUNK_END] && is_chunk_due(&scanner->chunker, true));
  if (c == '.') {
    Reader reader = reader_at(lexer);
    next(&reader);
    // Most dotted words need no closer look.
    bool may_matter = is_due || valid[AFTER_HEADER] || is_one_of(peek(&reader), "efsvw");
    return may_matter ? scan_before_directive(scanner, &reader, valid, is_due) : NO_TOKEN;
  }
  if (is_due && starts_another_statement(c, valid)) return separate_statements(scanner);
  // Left alone, a `;` would become an instruction with a MISSING opcode, on the line above.
  if ((c == '{' && !valid[OPEN_BRACE]) || (c == ';' && !valid[AFTER_HEADER])) {
    advance(lexer);
    return stray_until_here(lexer);
  }
  return !on_new_line && (c == '{' || c == '}') ? scan_leftover_brace(lexer) : NO_TOKEN;
}

static TokenType scan_within_statement(Scanner *scanner, TSLexer *lexer, const bool *valid, bool on_new_line) {
  int32_t c = lexer->lookahead;
  if (c == ',') {
    return valid[CHUNK_END] && is_chunk_due(&scanner->chunker, false) ? end_chunk(&scanner->chunker) : NO_TOKEN;
  }
  if (c == '%' && valid[REMAINDER_OPERATOR]) {
    advance(lexer);
    if (is_name_part(lexer->lookahead)) return NO_TOKEN;
    lexer->mark_end(lexer);
    return REMAINDER_OPERATOR;
  }
  if (needs_fence(scanner) && c == '.' && valid[PARAMETER_BREAK] && valid[REG_KEYWORD]) {
    return emit_fence(scanner, PARAMETER_BREAK);
  }
  if (on_new_line || at_end(lexer)) {
    Reader reader = reader_at(lexer);
    return emit_break(scanner, break_before_line(&reader, valid), valid);
  }
  if (c == '@') return scan_unexpected_at_sign(lexer);
  if (c != '}' && (c != '{' || valid[OPEN_BRACE])) return NO_TOKEN;
  TokenType token = c == '{' ? scan_unexpected_open_brace(lexer, valid) : scan_close_brace(lexer, valid);
  return token == STRAY_TEXT ? token : emit_break(scanner, token, valid);
}

static TokenType scan(Scanner *scanner, TSLexer *lexer, const bool *valid) {
  // No rule takes STRAY_TEXT, so it is valid only in error recovery, when every token is.
  bool is_recovering = valid[STRAY_TEXT];
  if (is_recovering) valid = NOTHING_VALID;
  if (is_recovering) note_error(scanner);
  TokenType sequel = scan_sequence(scanner, lexer, valid, is_recovering);
  if (sequel != NO_TOKEN) return sequel;
  if (valid[RAW_SOURCE]) return scan_raw_source(lexer);
  bool is_after_chunk = valid[GROUP_END] && !valid[CHUNK_END];
  if (is_after_chunk && is_group_due(&scanner->chunker)) return GROUP_END;

  // Empty tokens stand here, at the end of the previous token.
  lexer->mark_end(lexer);
  bool on_new_line = false;
  for (; is_space(lexer->lookahead) && !at_end(lexer); lexer->advance(lexer, true)) {
    on_new_line |= lexer->lookahead == '\n';
  }

  bool is_between_statements = valid[STATEMENT_BREAK];
  if (is_hopeless(scanner) && !at_end(lexer)) {
    return is_between_statements ? emit_fence(scanner, STATEMENT_BREAK) : emit_break(scanner, STATEMENT_BREAK, valid);
  }
  if (lexer->lookahead == '"') return scan_string(lexer, valid[STRING_LITERAL]);
  if (lexer->lookahead == '/') {
    advance(lexer);
    if (is_between_statements || !on_new_line || lexer->lookahead != '/') return scan_comment(lexer);
    // Look past a line comment, so that it does not become part of a broken statement above it.
    Reader reader = reader_at(lexer);
    take_rest_of_line(&reader);
    return emit_break(scanner, break_before_line(&reader, valid), valid);
  }
  return is_between_statements ? scan_between_statements(scanner, lexer, valid, on_new_line)
                               : scan_within_statement(scanner, lexer, valid, on_new_line);
}

void *tree_sitter_ptx_external_scanner_create(void) {
  Scanner *scanner = ts_calloc(1, sizeof(Scanner));
  start_chunker(&scanner->chunker);
  return scanner;
}

void tree_sitter_ptx_external_scanner_destroy(void *payload) { ts_free(payload); }

unsigned tree_sitter_ptx_external_scanner_serialize(void *payload, char *buffer) {
  const Scanner *scanner = payload;
  buffer[0] = (char)scanner->state;
  return scanner->state ? 1 : 0;
}

void tree_sitter_ptx_external_scanner_deserialize(void *payload, const char *buffer, unsigned length) {
  Scanner *scanner = payload;
  scanner->state = length ? (uint8_t)buffer[0] : 0;
}

bool tree_sitter_ptx_external_scanner_scan(void *payload, TSLexer *lexer, const bool *valid) {
  Scanner *scanner = payload;
  TokenType token = scan(scanner, lexer, valid);
  if (token == NO_TOKEN) {
    if (scanner->near_error) scanner->near_error--;
    return false;
  }
  lexer->result_symbol = token;
  return true;
}
