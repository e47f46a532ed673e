import { commaSeparated } from "./lists.js";
import { lastName } from "./names.js";
import { body } from "./recovery.js";

/**
 * @param {GrammarSymbols<string>} $
 * @returns {Rule}
 */
const signature = ($) => seq(field("name", lastName($)), optional(field("parameters", $.parameter_list)));

/**
 * @param {GrammarSymbols<string>} $
 * @param {RuleOrLiteral} name
 * @returns {Rule}
 */
const withDimensions = ($, name) => seq(field("name", name), $._dimensions);

/**
 * `_after_parameter` tells the scanner that a `)` here would end the list.
 * @param {GrammarSymbols<string>} $
 * @returns {Rule}
 */
const endOfParameters = ($) => choice(")", $._after_parameter);

/** @type {RuleBuilders<string, never>} */
export const functionRules = {
  kernel_definition: ($) =>
    seq($._header_of_kernel_body, body($, choice($.block, alias($._unopened_block, $.block)))),

  // Once the body is open, recovery must not go back and end the header with a stray `;`.
  _header_of_kernel_body: ($) => $._kernel_header,

  kernel_declaration: ($) => seq($._kernel_header, ";"),

  _kernel_header: ($) =>
    seq(
      optional(field("linkage", $.linkage)),
      ".entry",
      signature($),
      repeat(field("directive", $.function_directive)),
    ),

  // Outweighs any number of pragmas between a prototype and a block.
  function_definition: ($) => prec.dynamic(1000, seq($._header_of_function_body, body($, $.block))),

  // `.func f() { }` could be a prototype with no `;`, then a block. It is a definition.
  _header_of_function_body: ($) => prec(1, $._function_header),

  // `_after_header` tells the scanner that a body or a `;` may still come, in every state up to this one.
  function_declaration: ($) => seq($._function_header, optional(choice(";", $._after_header))),

  _function_header: ($) => seq($._function_signature, repeat(field("directive", $.function_directive))),

  _function_signature: ($) => choice(seq($._function_start, signature($)), $._lost_signature),

  // Parameters or a body below a broken header line still belong to a function, whose name is empty.
  _lost_signature: ($) =>
    choice(
      seq(
        field("name", alias($._lost_name, $.identifier)),
        field("parameters", alias($._lost_parameters, $.parameter_list)),
      ),
      seq(field("name", alias($._lost_header, $.identifier)), $._resume),
    ),

  _lost_parameters: ($) => seq($._resume, optional($._parameters), endOfParameters($)),

  _function_start: ($) =>
    seq(
      optional(field("linkage", $.linkage)),
      ".func",
      optional(field("attribute", $.attribute_list)),
      optional(field("results", alias($._result_parameters, $.parameter_list))),
    ),

  parameter_list: ($) =>
    seq(choice("(", $._resume_in_parameters), optional($._parameters), endOfParameters($)),

  // Recovery never goes on here: the lines below `.func (.param .b32` are parameters, not more results.
  _result_parameters: ($) => seq("(", optional(commaSeparated($.parameter)), endOfParameters($)),

  _resume_in_parameters: ($) => seq($._missing_parenthesis, $._resume_at_parameter),

  _parameters: ($) => seq(repeat($._leading_parameter), $.parameter),

  _leading_parameter: ($) => choice(seq($.parameter, ","), $._resume_at_parameter),

  parameter: ($) =>
    seq(
      optional(field("visibility", $.visibility)),
      $._specifiers,
      optional(field("alignment", $.alignment)),
      optional(field("pointer", $.pointer_attribute)),
      field("name", $._declared_name),
      optional(field("dimension", $.array_dimension)),
    ),

  // In place of a space, OpenCL's image arguments point to a `.texref`, `.surfref` or `.samplerref`.
  pointer_attribute: ($) =>
    seq(
      ".ptr",
      optional(choice(field("state_space", $.state_space), field("type", $.type))),
      optional(field("alignment", $.alignment)),
    ),

  function_directive: ($) =>
    choice($.tuning_directive, $.cluster_directive, $.language_directive, $.pragma_directive),

  tuning_directive: ($) =>
    choice(
      withDimensions($, choice(".maxntid", ".reqntid")),
      seq(
        field(
          "name",
          choice(".maxnreg", ".minnctapersm", ".maxnctapersm", ".abi_preserve", ".abi_preserve_control"),
        ),
        field("value", $._count),
      ),
      // The manual writes this one both with a `;` and without. No prototype can have it.
      prec.right(seq(field("name", ".minperctamemory"), field("value", $._count), optional(";"))),
      field("name", ".noreturn"),
    ),

  cluster_directive: ($) =>
    choice(
      withDimensions($, ".reqnctapercluster"),
      seq(field("name", ".maxclusterrank"), field("value", $._count)),
      field("name", choice(".explicitcluster", ".blocksareclusters")),
    ),

  _dimensions: ($) => commaSeparated(field("value", $._count)),

  language_directive: ($) =>
    seq(".language", commaSeparated(field("value", choice($.string_literal, $._integer)))),
};
