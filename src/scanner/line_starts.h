// Tells from how a line begins whether the unfinished statement above can go on there.
//
// Newlines mean nothing in valid PTX, so a line counts as something new only if it cannot continue
// the statement. In the examples, `\n` is the line break in question.
#ifndef PTX_SCANNER_LINE_STARTS_H_
#define PTX_SCANNER_LINE_STARTS_H_

#include "characters.h"
#include "tokens.h"
#include "words.h"

typedef enum {
  CONTINUATION,    // add.s32 a,\n b, c;
  BODY_STATEMENT,  // add.s32 a,\n .reg .b32 b;    which belongs in a function
  OTHER_STATEMENT, // add.s32 a,\n .entry k()      or the end of a block or of the file
  PARAMETER,       // .param .u\n .param .u32 b)
  PARAMETERS_END,  // .entry k\n )
  BLOCK,           // .entry k(\n { ret; }
} LineStart;

typedef struct {
  const bool *valid;
  // The `opcode_bit` of each name such as `ret` that the text above declares.
  uint8_t declared_opcodes;
} Context;

// Zero for any word but an opcode that looks like a name.
static uint8_t opcode_bit(const Word *word) {
  int place = place_in_list(word, OPCODES_WITHOUT_OPERANDS OPCODES_WITH_TARGET);
  return place < 0 ? 0 : (uint8_t)(1 << place);
}

static inline bool may_be_operand(const Word *word, Context context) {
  return context.valid[REGISTER] && context.declared_opcodes & opcode_bit(word);
}

static inline LineStart statement_if(bool condition) { return condition ? OTHER_STATEMENT : CONTINUATION; }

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

// A vector's or initializer's `}` is followed by more of its statement, as in `{a, b};`. A block's never is.
static inline bool continues_statement(int32_t c) { return is_one_of(c, ",;]|"); }

static bool is_at_closing_block(Reader *reader) {
  while (take_brace(reader, '}')) take_trivia(reader);
  // A preprocessor line or an escape sequence could hide a `;`.
  return peek(reader) != OUT_OF_SIGHT && !continues_statement(peek(reader)) && !is_one_of(peek(reader), "#\\");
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

// After `name.`: `mov.b32 a` is an instruction, and `v.b32,` a register with its selector.
static bool is_at_first_modifier(Reader *reader) {
  Word modifier = take_word(reader);
  if (!is_selector(&modifier)) return true;
  take_blanks(reader);
  return peek(reader) == '.' || is_operand_start(peek(reader));
}

// After a word and a blank, at another word: `bra done;` is an instruction, and `@\n p ret;` the rest of one.
static bool is_at_first_operand(Reader *reader, const Word *opcode, Context context) {
  Word second = take_word(reader);
  take_blanks(reader);
  if (is_listed(&second, OPCODES_WITHOUT_OPERANDS)) return false;
  if (is_one_of(peek(reader), ",;")) return true;
  return peek(reader) == '\n' && is_listed(opcode, OPCODES_WITH_TARGET) && !may_be_operand(opcode, context);
}

// After a word: whether it begins a label or an instruction, rather than being the next operand.
static bool begins_label_or_instruction(Reader *reader, const Word *word, Context context) {
  const bool *valid = context.valid;
  if (is_listed(word, RESERVED_WORDS)) return false;
  // Anything may follow a name that can end a statement with no `;`: `.target\n sm_90.global .b8 a;`.
  bool may_end_statement = valid[SYMBOL] && valid[OPCODE_AS_NAME];
  bool may_be_opcode = is_letter(word->text[0]) && !valid[OPCODE] && !may_end_statement;
  if (take(reader, '.')) return may_be_opcode && is_at_first_modifier(reader);
  take_blanks(reader);
  int32_t c = peek(reader);
  if (c == ':') return true;
  if (!may_be_opcode) return false;
  if (c == '(') return is_listed(word, "call ");
  if (take(reader, ';')) {
    // `membar.gl\n ret;` lacks a `;`. `ret` is a name if it was declared, and in `.reg .b32\n ret;` and `bra\n ret;`.
    bool may_be_name = may_be_operand(word, context) || valid[OPCODE_AS_NAME] || valid[SYMBOL];
    if (may_be_name || !is_listed(word, OPCODES_WITHOUT_OPERANDS)) return false;
    return !valid[REGISTER] || is_at_end_of_flow(reader);
  }
  if (is_letter(c)) return is_at_first_operand(reader, word, context);
  // `stackrestore %r1;` and `bra $L1;`
  return take(reader, '%') ? is_name_part(peek(reader)) : is_name_part(c);
}

// After a `{`: whether statements follow, as in `{ .reg` and `{ ret; }`, rather than elements, as in `{ .5, a }`.
static bool is_at_block_contents(Reader *reader) {
  static const bool OPERAND_VALID[TOKEN_TYPE_COUNT] = {[REGISTER] = true};
  do take_trivia(reader);
  while (take_brace(reader, '{'));
  if (take(reader, '.')) return is_letter(peek(reader));
  if (peek(reader) == '@') return true;
  if (!is_name_start(peek(reader))) return false;
  Word word = take_word(reader);
  return begins_label_or_instruction(reader, &word, (Context){OPERAND_VALID, 0});
}

static bool is_at_parameter_word(Reader *reader) {
  if (!take(reader, '.')) return false;
  Word word = take_word(reader);
  return is_listed(&word, PARAMETER_SPACE_WORDS VISIBILITY_WORDS);
}

// Whether the text ahead is the rest of a parameter list: it comes to `, .param`, or to a `)` with no `(`.
// So `a, .param .u32 b` and `a\n)` are, and `a, b;` and `f(.param .u32 a)` are not.
static bool is_inside_parameter_list(Reader *reader) {
  while (has_more(reader) && !is_one_of(peek(reader), "(;{}\"#")) {
    int32_t c = peek(reader);
    if (c == ')') return true;
    if (c != '/') next(reader);
    if (!is_one_of(c, ",\n/")) continue;
    take_trivia(reader);
    bool is_closed = peek(reader) == ')';
    if (is_closed || is_at_parameter_word(reader)) {
      if (is_closed || c == ',') return true;
    } else if (c != ',') {
      return false;
    }
  }
  return false;
}

// After a state space, which may begin a declaration or a parameter, or continue either or an instruction.
static LineStart line_start_at_state_space(Reader *reader, const Word *space, const bool *valid) {
  // `ld\n .shared::cta`: no declaration has such a space.
  if (peek(reader) == ':') return CONTINUATION;
  bool suits_parameter = is_listed(space, PARAMETER_SPACE_WORDS);
  // `.visible\n .param .u64 a)`: a header was cut, though a variable could begin so.
  if (valid[ENTRY_KEYWORD]) return suits_parameter && is_inside_parameter_list(reader) ? PARAMETER : CONTINUATION;

  for (take_blanks(reader); take(reader, '.') || is_digit(peek(reader)); take_blanks(reader)) take_word(reader);
  bool has_comma = false;
  bool has_parenthesis = false;
  bool has_name = is_name_start(peek(reader));
  for (; has_more(reader) && !is_one_of(peek(reader), suits_parameter ? ";\n/" : ";=\n/"); next(reader)) {
    has_comma |= peek(reader) == ',';
    has_parenthesis |= peek(reader) == ')';
  }
  bool is_declaration = is_one_of(peek(reader), ";=") && !has_parenthesis;
  // The `;` is a slip in `.param .u32 a;\n .param .u32 b)`.
  if (is_declaration && suits_parameter && take(reader, ';')) is_declaration = !is_inside_parameter_list(reader);
  // `.entry k(\n .reg .b32 a;` is new, and `.align 4\n .reg .b32 a;` is not.
  if (valid[REG_KEYWORD]) return statement_if(is_declaration && valid[PARAMETER_BREAK]);
  if (valid[STATE_SPACE] && !is_listed(space, "reg ")) {
    // `ld\n .shared .b32 a;` is new, and `ld\n .shared.b32 a, [b];` is not.
    if (valid[TYPE] || is_declaration) return statement_if(is_declaration && has_name && !has_comma);
    if (!suits_parameter) return CONTINUATION;
  }
  return !is_declaration && suits_parameter ? PARAMETER : OTHER_STATEMENT;
}

static LineStart line_start_at_dotted_word(Reader *reader, const Word *word, const bool *valid) {
  if (is_listed(word, STATE_SPACE_WORDS)) return line_start_at_state_space(reader, word, valid);
  // `.entry k(\n .visible .param .u32 a)`: the linkage is out of place, and the list goes on.
  if (valid[PARAMETER_BREAK] && is_listed(word, FUNCTION_LINKAGE_WORDS)) {
    return statement_if(!is_inside_parameter_list(reader));
  }
  if (is_listed(word, STATEMENT_WORDS)) return OTHER_STATEMENT;
  // These go on from `.visible`, from a function's header and from `@@DWARF`.
  if (is_listed(word, FUNCTION_WORDS)) return statement_if(!valid[ENTRY_KEYWORD]);
  if (is_listed(word, PRAGMA_WORD)) return statement_if(!valid[PRAGMA_KEYWORD]);
  if (is_listed(word, SECTION_WORD)) return statement_if(!valid[SECTION_KEYWORD]);
  take_blanks(reader);
  if (is_listed(word, VISIBILITY_WORDS)) {
    return !valid[REG_KEYWORD] && is_at_parameter_word(reader) ? PARAMETER : CONTINUATION;
  }
  if (is_listed(word, MODIFIER_OR_STATEMENT_WORDS)) {
    // After an opcode, `.weak .func` is new, and `.weak .global` is not.
    if (!valid[TYPE] || !valid[STATE_SPACE]) return OTHER_STATEMENT;
    if (!take(reader, '.')) return CONTINUATION;
    Word second = take_word(reader);
    return statement_if(is_listed(&second, FUNCTION_WORDS));
  }
  // `.b8 1,\n .b8 2` is new. `mov\n .b32 a, b;` and `vadd4 a\n .b32, b` are not.
  bool is_datum = is_operand_start(peek(reader)) || peek(reader) == '.';
  return statement_if(is_listed(word, DATA_WORDS) && !valid[TYPE] && is_datum);
}

static LineStart line_start_after_word(Reader *reader, const Word *word, Context context) {
  return begins_label_or_instruction(reader, word, context) ? BODY_STATEMENT : CONTINUATION;
}

static LineStart read_line_start(Reader *reader, Context context) {
  take_trivia(reader);
  int32_t c = peek(reader);
  if (c == END_OF_FILE) return OTHER_STATEMENT;
  if (c == '}') return statement_if(is_at_closing_block(reader));
  if (c == ')') return PARAMETERS_END;
  if (take(reader, '{')) {
    take_trivia(reader);
    bool is_empty_block = peek(reader) == '}' && !context.valid[OPEN_BRACE];
    return is_empty_block || is_at_block_contents(reader) ? BLOCK : CONTINUATION;
  }
  if (!is_name_start(c) && !take(reader, '.') && !take(reader, '@')) return CONTINUATION;

  Word word = take_word(reader);
  if (peek(reader) == OUT_OF_SIGHT) return CONTINUATION;
  // A guard, unless it is the end of `@@DWARF .section .debug_info, "",\n @progbits`.
  if (c == '@') return is_listed(&word, SECTION_TYPE_WORDS) ? CONTINUATION : BODY_STATEMENT;
  if (c != '.') return line_start_after_word(reader, &word, context);
  LineStart start = line_start_at_dotted_word(reader, &word, context.valid);
  return start == OTHER_STATEMENT && is_listed(&word, BODY_ONLY_WORDS) ? BODY_STATEMENT : start;
}

#endif
