import { braked, brakeRules } from "./brake.js";
import { longList, upTo } from "./lists.js";
import { braced } from "./recovery.js";

/** @type {RuleBuilders<string, never>} */
export const statementRules = {
  // Any statement may stand at the top, because inline assembly and snippets have no function around them.
  source_file: ($) => braked($, optional($._module_list), ")"),

  ...brakeRules,

  block: ($) => braked($, braced($, $._statement_list), "}"),

  ...longList("module", ($) => $._module_statement),

  _module_statement: ($) =>
    choice(
      $._statement,
      seq($._open_block_check, choice(seq($._no_open_block, $._statement), $._end_of_module)),
    ),

  ...longList("statement", ($) => upTo(6, $._statement)),

  _statement: ($) =>
    choice(
      $.instruction,
      $.label,
      $.block,
      $.declaration,
      $.directive,
      $.dump_banner,
      $._resume_at_statement,
      $._resume_at_block,
    ),

  declaration: ($) =>
    choice(
      $.variable_declaration,
      $.kernel_definition,
      $.kernel_declaration,
      $.function_definition,
      $.function_declaration,
    ),

  label: ($) => $._label_start,

  // The name begins a statement, so it may have been lexed as an opcode.
  _label_start: ($) =>
    seq(field("name", alias(choice($.opcode, $._symbol, "bra", "brx", "call"), $.identifier)), ":"),
};
