// The words that the scanner knows. Each list holds words that end with a space, and leaves out the dot
// of a dotted word. test/parser/scanner-words.test.ts holds them against the grammar.
#ifndef PTX_SCANNER_WORDS_H_
#define PTX_SCANNER_WORDS_H_

// Dotted words that can only begin a statement.
#define STATEMENT_WORDS \
  "loc loc_intermediate file version target address_size visible extern common " \
  "nv_intermediate_source_section "

// Dotted words that begin a statement, but have other uses too.
#define FUNCTION_WORDS "entry func "
#define STATE_SPACE_WORDS "reg param local shared global const tex "
#define MODIFIER_OR_STATEMENT_WORDS "weak alias "
#define DATA_WORDS "b8 b16 b32 b64 "
#define PRAGMA_WORD "pragma "
#define SECTION_WORD "section "

// Dotted words by where they stand.
#define FUNCTION_LINKAGE_WORDS "visible weak extern "
#define PARAMETER_SPACE_WORDS "reg param "
#define VISIBILITY_WORDS "hidden "
#define AFTER_LABEL_WORDS "branchtargets calltargets callprototype "
#define BODY_ONLY_WORDS "reg local loc "
#define MODULE_ONLY_WORDS "entry section version "

// The first letters of FUNCTION_LINKAGE_WORDS, FUNCTION_WORDS and MODULE_ONLY_WORDS.
#define HEADER_INITIALS "efsvw"

// Words with no dot that continue a statement, and are no names.
#define RESERVED_WORDS "WARP_SZ function_name inlined_at "

// What follows an `@` that begins no guard.
#define SECTION_TYPE_WORDS "progbits "

// Opcodes that are written with no modifier, and so look like names.
#define OPCODES_WITH_TARGET "bra call "
#define OPCODES_WITHOUT_OPERANDS "ret exit trap brkpt "

#endif
