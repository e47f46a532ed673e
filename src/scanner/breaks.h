// Sees that a statement was left unfinished, from how the next line begins.
//
// Newlines mean nothing in valid PTX, so each test here looks for text that cannot continue the
// statement in progress. `valid` says which tokens could; it is all false while the parser recovers.
#ifndef PTX_SCANNER_BREAKS_H_
#define PTX_SCANNER_BREAKS_H_

#include "characters.h"
#include "tokens.h"

#define STATEMENT_WORDS \
  "loc loc_intermediate file version target address_size visible extern common " \
  "nv_intermediate_source_section "
#define BARE_OPCODES "ret exit trap brkpt "
#define STATE_SPACE_WORDS "reg param local shared global const "
#define HEADER_WORDS \
  "maxntid reqntid maxnreg minnctapersm maxnctapersm minperctamemory noreturn abi_preserve " \
  "abi_preserve_control reqnctapercluster maxclusterrank explicitcluster blocksareclusters language " \
  "pragma target address_size "

static const bool NOTHING_VALID[TOKEN_TYPE_COUNT] = {false};
static const bool OPERAND_VALID[TOKEN_TYPE_COUNT] = {[REGISTER] = true};

static inline TokenType break_if(bool condition) { return condition ? STATEMENT_BREAK : NO_TOKEN; }

// `.x`, `.rgba`, `.b0`, `.h10`: what may follow a register.
static bool is_selector(const Word *word) {
  const char *c = word->text;
  if (is_one_of(c[0], "bh") && is_digit(c[1])) return true;
  while (is_one_of(*c, "xyzwrgba")) c++;
  return *c == '\0';
}

static inline bool is_operand_start(int32_t c) {
  return is_name_start(c) || is_digit(c) || is_one_of(c, "[{(-!");
}

// A vector's or initializer's `}` is followed by more of its statement. A block's never is.
static inline bool continues_statement(int32_t c) { return is_one_of(c, ",;]|"); }

static bool is_at_closing_block(Reader *reader) {
  while (take_brace(reader, '}')) take_trivia(reader);
  return peek(reader) != OUT_OF_SIGHT && !continues_statement(peek(reader)) &&
         !is_one_of(peek(reader), "#\\");
}

static bool is_at_label(Reader *reader) {
  take_word(reader);
  take_trivia(reader);
  return peek(reader) == ':';
}

// Nothing runs after `ret;`, so a real one comes before a label or the end of a block.
static bool is_at_end_of_flow(Reader *reader) {
  take_trivia(reader);
  if (peek(reader) == '}' || peek(reader) == END_OF_FILE) return true;
  return is_name_start(peek(reader)) && is_at_label(reader);
}

// After `name.`: an instruction, unless it is a register's selector or a function's directive.
static bool is_at_first_modifier(Reader *reader, const bool *valid) {
  Word modifier = take_word(reader);
  if (valid[SYMBOL] && is_listed(&modifier, HEADER_WORDS)) return false;
  if (!is_selector(&modifier)) return true;
  take_blanks(reader);
  return peek(reader) == '.' || is_operand_start(peek(reader));
}

// Whether a name begins a label or an instruction, rather than being the next operand.
static bool is_at_label_or_instruction(Reader *reader, const bool *valid) {
  Word word = take_word(reader);
  if (is_listed(&word, "WARP_SZ function_name inlined_at ")) return false;
  bool is_opcode = is_letter(word.text[0]) && !valid[OPCODE];
  if (take(reader, '.')) return is_opcode && is_at_first_modifier(reader, valid);
  take_blanks(reader);
  int32_t c = peek(reader);
  if (c == ':') return true;
  if (!is_opcode) return false;
  if (c == '(') return !valid[SYMBOL] && is_listed(&word, "call ");
  if (take(reader, ';')) {
    if (valid[SYMBOL] || !is_listed(&word, BARE_OPCODES)) return false;
    return !valid[REGISTER] || is_at_end_of_flow(reader);
  }
  if (!is_letter(c)) return take(reader, '%') ? is_name_part(peek(reader)) : is_name_part(c) && !is_at_label(reader);
  // Two words may also be a guard's predicate and an opcode, or a datum and a label.
  Word second = take_word(reader);
  take_blanks(reader);
  if (is_listed(&second, BARE_OPCODES)) return false;
  return is_one_of(peek(reader), ",;") || (is_listed(&word, "bra call ") && peek(reader) == '\n');
}

// After a `{`: whether statements follow, rather than the elements of a vector or initializer.
static bool is_at_block_contents(Reader *reader) {
  do take_trivia(reader);
  while (take_brace(reader, '{'));
  if (take(reader, '.')) return is_letter(peek(reader));
  if (peek(reader) == '@') return true;
  return is_name_start(peek(reader)) && is_at_label_or_instruction(reader, OPERAND_VALID);
}

// A line that begins with a state space is a declaration, a parameter, or the rest of either or of
// an instruction.
static TokenType break_before_state_space(Reader *reader, const Word *space, const bool *valid) {
  // No declaration has a space such as `.shared::cta`.
  if (peek(reader) == ':') return NO_TOKEN;
  for (take_blanks(reader); take(reader, '.') || is_digit(peek(reader)); take_blanks(reader)) take_word(reader);
  const char *ends = is_listed(space, "reg param ") ? ";\n/" : ";=\n/";
  bool has_comma = false;
  bool has_parenthesis = false;
  bool has_name = is_name_start(peek(reader));
  for (; has_more(reader) && !is_one_of(peek(reader), ends); next(reader)) {
    has_comma |= peek(reader) == ',';
    has_parenthesis |= peek(reader) == ')';
  }
  bool is_declaration = is_one_of(peek(reader), ";=") && !has_parenthesis;
  if (valid[REG_KEYWORD]) return break_if(is_declaration && valid[PARAMETER_BREAK]);
  if (valid[STATE_SPACE] && !is_listed(space, "reg ")) {
    if (valid[TYPE] || is_declaration) return break_if(is_declaration && has_name && !has_comma);
    if (!is_listed(space, "param ")) return NO_TOKEN;
  }
  return !is_declaration && is_listed(space, "reg param ") ? PARAMETER_BREAK : STATEMENT_BREAK;
}

// Unlike a declaration, a parameter is followed by `)`, or by `,` and another state space.
static bool is_at_parameter(Reader *reader) {
  take_trivia(reader);
  while (has_more(reader) && !is_one_of(peek(reader), ",);\n/")) next(reader);
  take_trivia(reader);
  if (!take(reader, ',')) return peek(reader) == ')';
  take_trivia(reader);
  if (!take(reader, '.')) return false;
  Word space = take_word(reader);
  return is_listed(&space, "param reg ");
}

// After a `.` at the start of a line.
static TokenType break_before_dotted_word(Reader *reader, const bool *valid) {
  Word word = take_word(reader);
  if (is_listed(&word, STATE_SPACE_WORDS)) return break_before_state_space(reader, &word, valid);
  if (is_listed(&word, STATEMENT_WORDS)) return STATEMENT_BREAK;
  if (is_listed(&word, "entry func ")) return break_if(!valid[ENTRY_KEYWORD]);
  if (is_listed(&word, "pragma ")) return break_if(!valid[PRAGMA_KEYWORD]);
  if (is_listed(&word, "section ")) return break_if(!valid[SECTION_KEYWORD]);
  take_blanks(reader);
  if (is_listed(&word, "weak alias ")) {
    // Both are modifiers too.
    if (!valid[TYPE] || !valid[STATE_SPACE]) return STATEMENT_BREAK;
    if (!take(reader, '.')) return NO_TOKEN;
    word = take_word(reader);
    return break_if(is_listed(&word, "entry func "));
  }
  bool is_datum = is_operand_start(peek(reader)) || peek(reader) == '.';
  return break_if(is_listed(&word, "b8 b16 b32 b64 ") && !valid[TYPE] && is_datum);
}

// Called in an unfinished statement, at the first text of a later line.
static TokenType break_before_line(Reader *reader, const bool *valid) {
  take_trivia(reader);
  int32_t c = peek(reader);
  if (is_name_start(c)) return break_if(is_at_label_or_instruction(reader, valid));
  if (c == '}') return break_if(is_at_closing_block(reader));
  if (c == END_OF_FILE) return STATEMENT_BREAK;
  next(reader);
  switch (c) {
    case '.':
      return break_before_dotted_word(reader, valid);
    case '@': {
      Word word = take_word(reader);
      return break_if(!is_listed(&word, "progbits "));
    }
    case '{':
      return !valid[BLOCK_BREAK] && is_at_block_contents(reader) ? BLOCK_BREAK : NO_TOKEN;
    default:
      return NO_TOKEN;
  }
}

// An `@` in the middle of a statement begins a guard only if an opcode follows the predicate.
static TokenType scan_unexpected_at_sign(TSLexer *lexer) {
  Reader reader = reader_at(lexer);
  next(&reader);
  lexer->mark_end(lexer);
  take(&reader, '!');
  Word word = take_word(&reader);
  bool is_guard = take_blanks(&reader) && is_letter(peek(&reader));
  return is_guard || is_listed(&word, "progbits ") ? NO_TOKEN : STRAY_TEXT;
}

#endif
