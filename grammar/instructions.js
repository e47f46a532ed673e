import { commaSeparated, unrolled } from "./lists.js";
import { symbolName, variableName } from "./names.js";

/**
 * The two commonest operands skip the hidden node that `_other_operand` can cost.
 * @param {GrammarSymbols<string>} $
 * @returns {Rule}
 */
const operand = ($) => field("operand", choice($.register, $.integer_literal, $._other_operand));

/**
 * @param {GrammarSymbols<string>} $
 * @param {RuleOrLiteral} opcode
 * @returns {Rule}
 */
const mnemonic = ($, opcode) => seq(field("opcode", opcode), optional($._modifiers));

/** @type {RuleBuilders<string, never>} */
export const instructionRules = {
  instruction: ($) =>
    seq(
      optional(field("guard", $.guard)),
      choice(seq(mnemonic($, $.opcode), optional($._operands)), $._control_transfer),
      ";",
    ),

  _control_transfer: ($) => choice($._branch, $._indexed_branch, $._call),

  guard: ($) => seq("@", optional(field("operator", "!")), field("predicate", $._variable_name)),

  _variable_name: ($) => variableName($),

  _modifiers: ($) => unrolled(4, field("modifier", choice($.type, $.state_space, $.modifier))),

  _operands: ($) => seq(operand($), optional(unrolled(3, seq(",", operand($))))),

  // A branch with the wrong operands is no syntax error to ptxas, so it is left to the checker.
  _branch: ($) =>
    seq(
      mnemonic($, alias("bra", $.opcode)),
      optional(seq(field("target", symbolName($)), optional(seq(",", $._operands)))),
    ),

  _indexed_branch: ($) =>
    seq(
      mnemonic($, alias("brx", $.opcode)),
      field("operand", $._value),
      optional(seq(",", field("target", symbolName($)))),
    ),

  _call: ($) => seq(mnemonic($, alias("call", $.opcode)), $._call_operands),

  _call_operands: ($) =>
    seq(
      optional(seq(field("results", $.result_list), ",")),
      field("callee", $._variable_name),
      optional(seq(",", field("arguments", $.argument_list))),
      optional(seq(",", field("prototype", symbolName($)))),
    ),

  result_list: ($) => seq("(", optional($._values), ")"),

  argument_list: ($) => seq("(", optional($._values), ")"),

  _values: ($) => commaSeparated($._value),

  _value: ($) =>
    choice(variableName($), $.integer_literal, $.float_literal, $.warp_size, $.expression, $.sink),

  _other_operand: ($) =>
    choice(
      $.identifier,
      $.placeholder,
      $.float_literal,
      $.warp_size,
      $.expression,
      $.sink,
      $.address,
      $.coordinate_address,
      $.vector,
      $.selection,
      $.array_element,
      $.offset_expression,
      $.negation,
      $.destination_pair,
    ),

  // ptxas takes only `+` and a constant after the base. The checker explains the other forms.
  address: ($) => {
    const offset = seq(
      field("operator", choice("+", "-")),
      field("offset", choice($.integer_literal, $._other_offset)),
    );
    const based = prec(1, seq(field("base", variableName($)), optional(offset)));
    const absolute = field("offset", choice($.integer_literal, $.warp_size, $.expression));
    return seq("[", choice(based, absolute), "]", optional(field("modifier", $.modifier)));
  },

  _other_offset: ($) => choice(variableName($), $.float_literal, $.warp_size, $.expression),

  coordinate_address: ($) =>
    seq(
      "[",
      field("base", variableName($)),
      ",",
      optional(seq(field("sampler", variableName($)), ",")),
      field("coordinates", choice($.vector, $._value, $.selection)),
      "]",
    ),

  vector: ($) => {
    const element = choice($.register, $._other_element);
    return seq("{", element, optional(unrolled(3, seq(",", element))), "}");
  },

  _other_element: ($) =>
    choice(
      $.identifier,
      $.placeholder,
      $.integer_literal,
      $.float_literal,
      $.warp_size,
      $.expression,
      $.sink,
      $.selection,
    ),

  selection: ($) => seq(field("base", variableName($)), field("selector", $.selector)),

  array_element: ($) =>
    seq(field("base", variableName($)), "[", field("index", choice($._value, $.offset_expression)), "]"),

  // In `-x`, `x + 1` and `x|y`, `x` could be a macro in a constant expression. It is a variable.
  negation: ($) =>
    prec(1, seq(field("operator", choice("-", "!")), field("operand", choice(variableName($), $.selection)))),

  offset_expression: ($) => prec(1, seq(field("base", variableName($)), "+", field("offset", $._constant))),

  destination_pair: ($) =>
    prec(
      1,
      seq(
        field("first", choice(variableName($), $.sink, $.vector)),
        "|",
        field("second", choice($._variable_name, $.sink)),
      ),
    ),
};
