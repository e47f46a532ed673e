import { braked } from "./brake.js";
import { commaRun, commaSeparated, longList, upTo } from "./lists.js";
import { lastName, symbolName } from "./names.js";
import { body, braced } from "./recovery.js";

/**
 * @param {GrammarSymbols<string>} $
 * @returns {Rule}
 */
const sourcePosition = ($) =>
  seq(field("file", $._integer), field("line", $._integer), field("column", $._integer));

/** @type {RuleBuilders<string, never>} */
export const debugRules = {
  // LLVM can write the directory as a string of its own, which ptxas refuses.
  file_directive: ($) =>
    seq(
      ".file",
      field("index", $._integer),
      optional(field("directory", $.string_literal)),
      field("path", $.string_literal),
      optional(seq(",", field("timestamp", $._integer), optional(seq(",", field("size", $._integer))))),
    ),

  location_directive: ($) =>
    seq(
      ".loc",
      sourcePosition($),
      optional(
        seq(
          ",",
          "function_name",
          field(
            "function_name",
            choice(lastName($), $.section_name, alias($._label_offset, $.offset_expression)),
          ),
          ",",
          field("inlined_at", $.inlined_at),
        ),
      ),
    ),

  inlined_at: ($) => seq("inlined_at", sourcePosition($)),

  intermediate_location_directive: ($) => seq(".loc_intermediate", sourcePosition($)),

  section_directive: ($) => seq(".section", field("name", $.section_name), body($, $.section_body)),

  section_body: ($) => braked($, braced($, $._section_item_list), "}"),

  ...longList("section_item", ($) => upTo(6, $._section_item)),

  _section_item: ($) => choice($.data_directive, alias($._section_label, $.label), $._resume_at_statement),

  _section_label: ($) => seq(field("name", symbolName($)), ":"),

  data_directive: ($) =>
    seq(
      field("type", $.type),
      field("value", choice($.integer_literal, $._other_datum)),
      repeat($._more_data),
    ),

  _more_data: ($) =>
    prec.right(commaRun(8, field("value", $.integer_literal), field("value", $._other_datum))),

  _other_datum: ($) =>
    choice(
      $.warp_size,
      alias($._negative_integer, $.unary_expression),
      lastName($),
      $.section_name,
      alias($._label_offset, $.offset_expression),
      $.label_difference,
    ),

  _negative_integer: ($) => seq(field("operator", "-"), field("operand", $._integer)),

  _label_offset: ($) =>
    seq(field("base", choice(lastName($), $.section_name)), "+", field("offset", $._integer)),

  label_difference: ($) => seq(field("left", lastName($)), "-", field("right", lastName($))),

  dwarf_directive: ($) =>
    seq(
      "@@DWARF",
      choice(
        seq(
          ".section",
          field("name", $.section_name),
          optional(seq(",", field("flags", $.string_literal), optional(seq(",", "@progbits")))),
        ),
        seq(
          field("type", alias($._dwarf_type, $.type)),
          commaSeparated(field("value", choice($.integer_literal, $._other_datum))),
        ),
      ),
    ),

  intermediate_source_directive: ($) => seq(".nv_intermediate_source_section", body($, $.code_block_list)),

  code_block_list: ($) => braced($, repeat1(choice($.code_block, $._resume_at_statement))),

  code_block: ($) =>
    seq(
      ".code_block",
      optional($._resume_at_block),
      braced(
        $,
        repeat1(
          choice(
            seq(".ir_name", ":", field("language", $.string_literal)),
            seq(".sourceFileName", ":", field("file", $._integer)),
            seq(".source_begin", optional(field("source", $.raw_source)), ".source_end"),
            $._resume_at_statement,
          ),
        ),
      ),
    ),
};
