/**
 * @file NVIDIA PTX grammar for tree-sitter. docs/contributing/grammar.md explains how to work on it.
 * @license MIT
 */
/// <reference types="tree-sitter-cli/dsl.d.ts" />

import { debugRules } from "./grammar/debug.js";
import { directiveRules } from "./grammar/directives.js";
import { expressionRules } from "./grammar/expressions.js";
import { externals } from "./grammar/externals.js";
import { functionRules } from "./grammar/functions.js";
import { instructionRules } from "./grammar/instructions.js";
import { recoveryRules } from "./grammar/recovery.js";
import { statementRules } from "./grammar/statements.js";
import { tokenRules } from "./grammar/tokens.js";
import { variableRules } from "./grammar/variables.js";

export default grammar({
  name: "ptx",

  externals,

  // Ctrl-Z is white space to ptxas; NUL ends the text that NVRTC and fat binaries hand out.
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these characters are the point
  extras: ($) => [/[ \t\r\n\f\x1a\x00]/, $.comment, $.preprocessor_line, $.escape_sequence],

  supertypes: ($) => [$.declaration, $.directive, $.function_directive, $.expression],

  // Nodes built while the parser is forked are never reused, so no fork touches an instruction.
  // Ambiguities that the next token settles are marked with a precedence where they arise.
  conflicts: ($) => [
    // A `.func` prototype may leave out its `;`, so in
    //     .func f() .pragma "nounroll"; ...
    //               ^
    // the pragma is either (1) part of the header of `f`, if a body follows, or
    // (2) a statement of the module, after the prototype of `f`.
    // ptxas knows only (2), and refuses the body. Reading (1) is our leniency: it keeps the function whole,
    // so that the checker can say what is wrong with it.
    [$._function_header],
  ],

  rules: {
    ...statementRules,
    ...directiveRules,
    ...functionRules,
    ...variableRules,
    ...instructionRules,
    ...expressionRules,
    ...debugRules,
    ...recoveryRules,
    ...tokenRules,
  },
});
