import { braked } from "./brake.js";
import { commaRun, commaSeparated, longList } from "./lists.js";
import { opcodeAsName, variableName } from "./names.js";

/** @type {RuleBuilders<string, never>} */
export const variableRules = {
  variable_declaration: ($) =>
    seq(optional(field("linkage", $.linkage)), $._specifiers, optional($._declarators), ";"),

  _declarators: ($) => commaSeparated(field("declarator", $.declarator)),

  // An unknown type is left to the checker, so that the types of a newer ISA parse.
  _specifiers: ($) =>
    seq(
      $._storage,
      optional(field("vector_size", $.vector_size)),
      field("type", choice($.type, alias($.modifier, $.type))),
    ),

  _storage: ($) =>
    seq(
      optional($._qualifiers),
      field("state_space", choice($.state_space, alias(choice(".reg", ".tex"), $.state_space))),
      optional($._qualifiers),
    ),

  _qualifiers: ($) => repeat1(choice(field("alignment", $.alignment), field("attribute", $.attribute_list))),

  alignment: ($) => seq(".align", field("value", $._count)),

  attribute_list: ($) => seq(".attribute", "(", commaSeparated($.attribute), ")"),

  attribute: ($) =>
    seq(
      field("name", alias($.modifier, $.attribute_name)),
      optional(seq("(", commaSeparated(field("argument", $._count)), ")")),
    ),

  declarator: ($) =>
    seq(
      field("name", $._declared_name),
      choice(
        seq("<", field("count", $._count), ">"),
        seq(
          repeat(field("dimension", $.array_dimension)),
          optional(seq("=", field("value", $._initializer))),
        ),
      ),
    ),

  _declared_name: ($) => choice(variableName($), opcodeAsName($), $.sink),

  array_dimension: ($) => seq("[", optional(field("size", $._constant)), "]"),

  _initializer: ($) => choice($.integer_literal, $._other_initializer),

  _other_initializer: ($) =>
    choice(
      $.float_literal,
      $.warp_size,
      $.expression,
      $._address_value,
      $.mask_expression,
      $.initializer_list,
    ),

  _address_value: ($) =>
    choice(
      variableName($),
      $.generic_address,
      $.offset_expression,
      alias($._generic_offset, $.offset_expression),
      alias("generic", $.identifier),
      alias($._offset_from_name_generic, $.offset_expression),
    ),

  generic_address: ($) => seq("generic", "(", field("name", variableName($)), ")"),

  _generic_offset: ($) => seq(field("base", $.generic_address), "+", field("offset", $._constant)),

  // `generic` is not reserved: a variable may have that name.
  _offset_from_name_generic: ($) =>
    seq(field("base", alias("generic", $.identifier)), "+", field("offset", $._constant)),

  mask_expression: ($) => seq(field("mask", $.integer_literal), "(", field("value", $._initializer), ")"),

  initializer_list: ($) =>
    braked(
      $,
      seq(
        "{",
        optional(choice(seq($._initializer, optional($._element_list)), commaSeparated($.field_initializer))),
        "}",
      ),
      "}",
    ),

  // Tables of bytes are the longest lists in PTX.
  ...longList("element", ($) => commaRun(8, $.integer_literal, $._other_initializer)),

  field_initializer: ($) => seq(field("name", $.identifier), "=", field("value", $._constant)),
};
