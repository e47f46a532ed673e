import { commaSeparated, unrolled } from "./lists.js";
import { symbolName, variableName } from "./names.js";

/**
 * The two commonest operands skip the hidden node that `_other_operand` can cost.
 * @param {GrammarSymbols<string>} $
 * @param {Rule} other
 * @returns {Rule}
 */
const operand = ($, other) => field("operand", choice($.register, $.integer_literal, other));

/**
 * @param {GrammarSymbols<string>} $
 * @param {string} opcode
 * @returns {Rule}
 */
const controlMnemonic = ($, opcode) =>
  seq(field("opcode", alias(opcode, $.opcode)), optional($._control_modifiers));

/**
 * @param {GrammarSymbols<string>} $
 * @returns {Rule}
 */
const unnamedValue = ($) => choice($.integer_literal, $.float_literal, $.warp_size, $.expression, $.sink);

/** @type {RuleBuilders<string, never>} */
export const instructionRules = {
  instruction: ($) =>
    seq(
      optional(field("guard", $.guard)),
      choice(
        seq(field("opcode", $.opcode), optional($._modifiers), optional($._operands)),
        $._control_transfer,
      ),
      ";",
    ),

  _control_transfer: ($) => choice($._branch, $._indexed_branch, $._call),

  guard: ($) => seq("@", optional(field("operator", "!")), field("predicate", $._variable_name)),

  _variable_name: ($) => variableName($),

  _modifiers: ($) => unrolled(4, field("modifier", choice($.type, $.state_space, $.modifier))),

  _control_modifiers: ($) => repeat1(field("modifier", $.modifier)),

  // No instruction takes an array element alone, so `ld.u32 %r1 [%rd1];` shows its missing comma.
  _operands: ($) => {
    const others = unrolled(3, seq(",", operand($, $._later_operand)));
    return choice(seq(operand($, $._other_operand), optional(others)), seq($._element_first, $._operands));
  },

  _element_first: ($) => seq(field("operand", $.array_element), ","),

  _later_operand: ($) => choice($._other_operand, $.array_element),

  // A branch with the wrong operands is no syntax error to ptxas, so it is left to the checker.
  _branch: ($) =>
    seq(
      controlMnemonic($, "bra"),
      optional(seq(field("target", symbolName($)), optional(seq(",", $._operands)))),
    ),

  _indexed_branch: ($) =>
    seq(
      controlMnemonic($, "brx"),
      field("operand", choice($._value, $.selection, $.offset_expression, $.destination_pair)),
      optional(seq(",", field("target", symbolName($)))),
    ),

  _call: ($) => seq(controlMnemonic($, "call"), $._call_operands),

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

  _value: ($) => choice(variableName($), unnamedValue($)),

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

  // One name between the base and the coordinates is a sampler. Anything else there overrides a
  // property of a tensor map.
  coordinate_address: ($) => {
    const name = variableName($);
    const later = seq(field("override", $._address_part), ",");
    const between = choice(
      seq(field("sampler", name), ","),
      seq(field("override", name), ",", repeat1(later)),
      seq(field("override", choice($.vector, $.selection, unnamedValue($))), ",", repeat(later)),
    );
    return seq("[", field("base", name), ",", optional(between), field("coordinates", $._address_part), "]");
  },

  _address_part: ($) => choice($.vector, $._value, $.selection),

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
    seq(
      field("base", variableName($)),
      "[",
      field("index", choice($._value, $.offset_expression)),
      "]",
      optional(field("modifier", $.modifier)),
    ),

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
