// Where two tokens match the same text, the earlier one wins: keep particular before general.

// `%=` is the unique suffix that inline assembly gives to labels.
const NAME_PART = /[A-Za-z0-9_$]|%=/;
// A single `:`, as in `.sp::2:4`, comes only after a `::`. Any other ends a label or parts a conditional.
const DOTTED_WORD = /\.[A-Za-z0-9_$]+(::[A-Za-z0-9_$]+(::?[A-Za-z0-9_$]+)*)?/;
const PLAIN_NAME = choice(seq(/[A-Za-z]/, repeat(NAME_PART)), seq(/[_$]/, repeat1(NAME_PART)));
const PERCENT_NAME = /%%?[A-Za-z0-9_$]+/;

// How the directives begin: any text may follow, and a stray `#` stays an error.
const PREPROCESSOR_WORD = choice(
  ..."define undef include if elif else endif line pragma error warn".split(" "),
);
const PREPROCESSOR_TEXT = choice(
  /[^\r\n/"]/,
  /\/[^*/"\r\n]/,
  /\/"[^"\r\n]*"/,
  /\\\r?\n/,
  /"([^"\r\n]|\\\r?\n)*"/,
  /\/\*([^*]|\*+[^*/])*\*+\//,
);
const UNCLOSED_QUOTE = /\/?"([^"\r\n]|\\\r?\n)*/;
// The file name of a line marker is a string of PTX, so it may span lines. Only flags may follow it.
const LONG_LINE_MARKER = /(line[ \t\f]+)?[0-9]+[ \t\f]+"[^"\n]*\n[^"]*"[ \t\f\r0-9]*\n/;

/** @type {RuleBuilders<string, never>} */
export const tokenRules = {
  integer_literal: () => /(0[xX][0-9a-fA-F]+|0[bB][01]+|0[0-7]*|[1-9][0-9]*)U?/,

  float_literal: () =>
    token(
      choice(
        /0[fF][0-9a-fA-F]{8}/,
        /0[dD][0-9a-fA-F]{16}/,
        /([0-9]+\.[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?/,
        /[0-9]+[eE][+-]?[0-9]+/,
      ),
    ),

  version_number: () => /[0-9]+\.[0-9]+/,

  warp_size: () => "WARP_SZ",

  sink: () => "_",

  // An operand of inline assembly: %0 and %[name] in CUDA C++, $0 and ${0:r} in LLVM and Triton.
  placeholder: () => token(choice(/[%$][0-9]+/, /%\[[A-Za-z0-9_]+\]/, /\$\{[0-9]+(:[a-z]+)?\}/)),

  register: () => PERCENT_NAME,

  identifier: () => token(PLAIN_NAME),

  opcode: () => /[A-Za-z][A-Za-z0-9_]*/,

  _symbol: () => token(choice(PLAIN_NAME, PERCENT_NAME)),

  linkage: () => /\.(extern|visible|weak|common)/,

  visibility: () => ".hidden",

  state_space: () => /\.(global|local|const(\[[0-9]+\])?|shared(::cta|::cluster)?|param(::entry|::func)?)/,

  type: () =>
    token(
      choice(
        /\.[bsuf][0-9]+(x[0-9]+)?(_p[0-9]+)?/,
        /\.(bf16|tf32|u?e[0-9]m[0-9]|s2f6)(x[0-9]+)?/,
        /\.(pred|texref|samplerref|surfref)/,
      ),
    ),

  vector_size: () => /\.v[0-9]+/,

  _dwarf_type: () => /\.([248]?byte|quad)/,

  modifier: () => DOTTED_WORD,

  selector: () => /\.[A-Za-z][A-Za-z0-9_$]*/,

  section_name: () => /\.[A-Za-z_$][A-Za-z0-9_$]*/,

  // What cuobjdump prints before each module. The scanner lexes the line before each member of an archive.
  dump_banner: () => /Fatbin [a-z]+ code:(\r?\n[=A-Za-z][^\r\n]*)*/,

  // The scanner lexes comments. This rule takes over for a line comment that it has looked past.
  comment: () => /\/\/(\r*[^\r\n])*/,

  preprocessor_line: () =>
    token(
      seq(
        /#[ \t\f]*/,
        choice(
          seq(choice(PREPROCESSOR_WORD, /[0-9]/), repeat(PREPROCESSOR_TEXT), optional(UNCLOSED_QUOTE)),
          LONG_LINE_MARKER,
        ),
      ),
    ),

  // White space as a C string literal spells it, for inline assembly.
  escape_sequence: () => /\\([ntr]|\r?\n)/,
};
