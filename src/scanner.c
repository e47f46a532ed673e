// The external scanner. docs/contributing/parser-design.md explains why each of its tokens exists.
// In the examples, `\n` is a line break that matters.
#include "scanner/characters.h"
#include "scanner/chunks.h"
#include "scanner/delimited.h"
#include "scanner/headers.h"
#include "scanner/line_starts.h"
#include "scanner/punctuation.h"
#include "scanner/state.h"
#include "scanner/tokens.h"
#include "scanner/words.h"
#include "tree_sitter/alloc.h"
#include "tree_sitter/parser.h"

static inline Context context_of(const Scanner *scanner, const bool *valid) {
  return (Context){valid, scanner->declared_opcodes};
}

static inline bool awaits_block(const bool *valid) {
  return valid[BLOCK_BREAK] || (valid[OPEN_BRACE] && !valid[REGISTER]);
}

static TokenType break_before_block(Scanner *scanner, const bool *valid) {
  if (awaits_block(valid)) return NO_TOKEN;
  // `.entry k(.param .u32 a\n {` is sure to keep its body, and a plain break gives it a MISSING `)`.
  bool keeps_body = scanner->header.has_parameter_list && valid != NOTHING_VALID;
  if (scanner->header.is_open && !keeps_body) return emit_broken_header(scanner);
  return emit_break(scanner, BLOCK_BREAK, valid);
}

static TokenType break_before_body_statement(Scanner *scanner, const bool *valid) {
  // `.entry k()\n ret;` gets a MISSING `{`.
  bool is_after_kernel_header = awaits_block(valid) && (valid[PRAGMA_KEYWORD] || scanner->header.is_kernel);
  if (is_after_kernel_header || valid[BRACE_BREAK]) return emit_break(scanner, BRACE_BREAK, valid);
  if (!scanner->header.is_kernel) return emit_break(scanner, STATEMENT_BREAK, valid);
  // `.entry k(.par\n ret;` first goes back to the place for a body. So does `.entry k(.param .u32 a\n ret;`,
  // with no MISSING `)`, since tree-sitter may drop an attempt that needs two missing tokens.
  return valid[AFTER_PARAMETER] ? emit_broken_header(scanner) : emit_break(scanner, BLOCK_BREAK, valid);
}

// `.entry k\n )` and `.visible .e\n )` have lost their `(`. Elsewhere the `)` may close something.
static TokenType break_before_parameters_end(Scanner *scanner, const bool *valid) {
  bool is_unexpected = valid == NOTHING_VALID || valid[ENTRY_KEYWORD] || valid[SYMBOL] || valid[BLOCK_BREAK];
  bool is_lost = scanner->header.is_open && !scanner->header.has_parameter_list && is_unexpected;
  bool is_awaited = valid[PARAMETER_BREAK] && !valid[REG_KEYWORD];
  return is_lost || is_awaited ? emit_break(scanner, PARAMETER_BREAK, valid) : NO_TOKEN;
}

static TokenType break_before(Scanner *scanner, LineStart start, const bool *valid) {
  switch (start) {
    case BODY_STATEMENT:
      return break_before_body_statement(scanner, valid);
    case OTHER_STATEMENT:
      return emit_break(scanner, STATEMENT_BREAK, valid);
    case PARAMETER:
      return emit_break(scanner, PARAMETER_BREAK, valid);
    case PARAMETERS_END:
      return break_before_parameters_end(scanner, valid);
    case BLOCK:
      return break_before_block(scanner, valid);
    default:
      return NO_TOKEN;
  }
}

static TokenType separate_statements(Scanner *scanner) {
  return needs_separator(scanner) ? emit_separator(scanner, STATEMENT_BREAK) : end_chunk(&scanner->chunker);
}

// Called after a `.` between statements. `is_due` says that a separator or the end of a chunk is.
static TokenType scan_before_directive(Scanner *scanner, Reader *reader, const bool *valid, bool is_due) {
  Word word = take_word(reader);
  if (valid[AFTER_HEADER] && is_listed(&word, PARAMETER_SPACE_WORDS)) {
    // `.func f\n .param .u32 a)` has lost its `(`, but looks like a whole prototype.
    return is_inside_parameter_list(reader) ? emit_break(scanner, PARAMETER_BREAK, valid) : NO_TOKEN;
  }
  // The parser forks at `.func f() .pragma`. Were a chunk to end in one reading, the two would not meet again.
  if (valid[AFTER_HEADER] && is_listed(&word, PRAGMA_WORD)) restart_chunk_count(&scanner->chunker);
  if (is_due && is_directive_of_its_own(&word, valid)) return separate_statements(scanner);
  word = take_linkage(reader, word);
  Header header = header_at(&word);
  if (header.is_open) scanner->header = header;
  bool ends_blocks = valid[OPEN_BLOCK_CHECK] && is_module_statement(reader->lexer, &word);
  return ends_blocks ? emit_open_block_check(scanner) : NO_TOKEN;
}

static TokenType scan_between_statements(Scanner *scanner, TSLexer *lexer, const bool *valid, bool on_new_line) {
  int32_t c = lexer->lookahead;
  if (at_end(lexer)) return valid[OPEN_BLOCK_CHECK] ? emit_open_block_check(scanner) : NO_TOKEN;
  if (c == ')' && on_new_line && valid[AFTER_HEADER]) return break_before_parameters_end(scanner, valid);
  // A header is over at a statement on a later line, or in its body. `.entry my;kernel(` is still one.
  if ((on_new_line && !valid[AFTER_HEADER]) || valid[BRACE_BREAK] || c == '{') scanner->header = (Header){0};
  bool is_due = needs_separator(scanner) || (valid[CHUNK_END] && is_chunk_due(&scanner->chunker, true));
  if (c == '.') {
    Reader reader = reader_at(lexer);
    next(&reader);
    // Most dotted words, such as `.reg` and `.loc`, need no closer look.
    int32_t initial = peek(&reader);
    bool may_matter = is_due || valid[AFTER_HEADER] || !is_letter(initial) || is_one_of(initial, HEADER_INITIALS);
    return may_matter ? scan_before_directive(scanner, &reader, valid, is_due) : NO_TOKEN;
  }
  if (is_due && starts_another_statement(c, valid)) return separate_statements(scanner);
  if (c == 'm' && valid[DUMP_BANNER]) return scan_member_banner(lexer);
  // Left alone, the second `;` of `ret;\n ;` would become an instruction with a MISSING opcode, on the line above.
  if ((c == '{' && !valid[OPEN_BRACE]) || (c == ';' && !valid[SEMICOLON])) {
    take_one_character(lexer);
    return STRAY_TEXT;
  }
  if (on_new_line) return NO_TOKEN;
  return c == '{' ? scan_brace_before_block(lexer) : c == '}' ? scan_brace_after_statement(lexer) : NO_TOKEN;
}

// At a letter, where a name may be declared.
static TokenType scan_declared_name(Scanner *scanner, TSLexer *lexer, const bool *valid, bool on_new_line) {
  Reader reader = reader_at(lexer);
  Word word = take_word(&reader);
  // The word is a name in `.reg .b32 ret;`, and not in `.reg .b32\n bra.uni L;` or `.reg .b32\n ret:`.
  bool is_name = !is_one_of(peek(&reader), valid[SYMBOL] ? ":%" : ":%.");
  if (is_name && opcode_bit(&word)) {
    lexer->mark_end(lexer);
    scanner->declared_opcodes |= opcode_bit(&word);
    return OPCODE_AS_NAME;
  }
  if (!on_new_line) return NO_TOKEN;
  return break_before(scanner, line_start_after_word(&reader, &word, context_of(scanner, valid)), valid);
}

static TokenType scan_punctuation(Scanner *scanner, TSLexer *lexer, const bool *valid) {
  TokenType token = NO_TOKEN;
  switch (lexer->lookahead) {
    case '@':
      return scan_unexpected_at_sign(lexer);
    case ';':
      return valid[SEMICOLON] ? NO_TOKEN : scan_early_end_of_parameters(lexer);
    case ')':
      return valid[CLOSE_PARENTHESIS] && !valid[AFTER_PARAMETER] ? NO_TOKEN : scan_early_end_of_parameters(lexer);
    case '(':
      // A parser that recovers may well take it, as in `call ? (result), f;`.
      if (valid == NOTHING_VALID && !scanner->header.has_parameter_list) return NO_TOKEN;
      return valid[OPEN_PARENTHESIS] ? NO_TOKEN : scan_unexpected_open_parenthesis(lexer);
    case '{':
      if (valid[OPEN_BRACE]) return valid[BLOCK_BREAK] ? scan_brace_before_block(lexer) : NO_TOKEN;
      token = scan_unexpected_open_brace(lexer, valid);
      return token == BLOCK_BREAK ? break_before_block(scanner, valid) : token;
    case '}':
      token = scan_close_brace(lexer, valid);
      return token == STATEMENT_BREAK ? emit_break(scanner, token, valid) : token;
    default:
      return NO_TOKEN;
  }
}

static TokenType scan_within_statement(Scanner *scanner, TSLexer *lexer, const bool *valid, bool on_new_line) {
  int32_t c = lexer->lookahead;
  if (c == ',') {
    return valid[CHUNK_END] && is_chunk_due(&scanner->chunker, false) ? end_chunk(&scanner->chunker) : NO_TOKEN;
  }
  if (c == '%' && valid[REMAINDER_OPERATOR]) {
    // An operator in `7 % 2`, and the start of a name in `7 %2`.
    take_one_character(lexer);
    return is_name_part(lexer->lookahead) ? NO_TOKEN : REMAINDER_OPERATOR;
  }
  // An incremental parse may have reused the words that began the header: `.visible` or `.entry k`.
  if (valid[ENTRY_KEYWORD] && c == '.' && !on_new_line) {
    Reader reader = reader_at(lexer);
    next(&reader);
    Word word = take_word(&reader);
    scanner->header = header_at(&word);
    return NO_TOKEN;
  }
  if (valid[PRAGMA_KEYWORD] && valid[OPEN_PARENTHESIS]) scanner->header = (Header){.is_open = true, .is_kernel = true};
  if (valid[PARAMETER_BREAK] && valid[REG_KEYWORD]) {
    scanner->header.has_parameter_list = true;
    if (c == '.' && needs_separator(scanner)) return emit_separator(scanner, PARAMETER_BREAK);
  }
  if (valid[OPCODE_AS_NAME] && is_letter(c)) return scan_declared_name(scanner, lexer, valid, on_new_line);
  if (!on_new_line && is_name_start(c)) {
    if (valid[AFTER_PARAMETER]) return scan_name_after_results(lexer);
    return valid == NOTHING_VALID && scanner->header.has_parameter_list ? scan_parameter_name(lexer) : NO_TOKEN;
  }
  if (!on_new_line && !at_end(lexer)) return scan_punctuation(scanner, lexer, valid);
  Reader reader = reader_at(lexer);
  return break_before(scanner, read_line_start(&reader, context_of(scanner, valid)), valid);
}

static TokenType give_up_statement(Scanner *scanner, TSLexer *lexer, const bool *valid, bool on_new_line) {
  if (valid[STATEMENT_BREAK]) return emit_separator(scanner, STATEMENT_BREAK);
  if (valid == NOTHING_VALID || on_new_line) return emit_break(scanner, STATEMENT_BREAK, valid);
  // Each letter that a recovering parser passes counts as an error. As much text must go here, or it
  // would pass those letters again from each word of `some more words ...`.
  Reader reader = {lexer, MOST_ERRORS_IN_STATEMENT};
  do {
    while (has_more(&reader) && !is_one_of(peek(&reader), ";{}\r\n")) next(&reader);
    lexer->mark_end(lexer);
  } while (is_space(peek(&reader)) && read_line_start(&reader, context_of(scanner, NOTHING_VALID)) == CONTINUATION);
  return emit_break(scanner, STRAY_TEXT, valid);
}

static TokenType scan(Scanner *scanner, TSLexer *lexer, const bool *valid) {
  // No rule takes STRAY_TEXT, so it is valid only in error recovery, when every token is.
  bool is_recovering = valid[STRAY_TEXT];
  if (is_recovering) valid = NOTHING_VALID;
  if (is_recovering) note_error(scanner);
  TokenType next_in_sequence = continue_sequence(scanner, lexer, valid, is_recovering);
  if (next_in_sequence != NO_TOKEN) return next_in_sequence;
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
  if (has_too_many_errors(scanner) && !at_end(lexer)) return give_up_statement(scanner, lexer, valid, on_new_line);
  if (lexer->lookahead == '"') return scan_string(lexer, valid[STRING_LITERAL]);
  if (lexer->lookahead == '/') {
    advance(lexer);
    if (is_between_statements || !on_new_line || lexer->lookahead != '/') return scan_comment(lexer);
    // `add a,\n // next\n mov b, c;`: the comment must not become part of the broken statement above it.
    Reader reader = reader_at(lexer);
    take_rest_of_line(&reader);
    return break_before(scanner, read_line_start(&reader, context_of(scanner, valid)), valid);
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
  buffer[0] = (char)scanner->step;
  buffer[1] = (char)scanner->declared_opcodes;
  return scanner->step || scanner->declared_opcodes ? 2 : 0;
}

void tree_sitter_ptx_external_scanner_deserialize(void *payload, const char *buffer, unsigned length) {
  Scanner *scanner = payload;
  scanner->step = length ? (uint8_t)buffer[0] : 0;
  scanner->declared_opcodes = length ? (uint8_t)buffer[1] : 0;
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
