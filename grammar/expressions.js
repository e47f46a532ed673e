// From the loosest binding to the tightest, as in C.
const BINARY_OPERATORS = [
  ["||"],
  ["&&"],
  ["|"],
  ["^"],
  ["&"],
  ["==", "!="],
  ["<", ">", "<=", ">="],
  ["<<", ">>"],
  ["+", "-"],
  ["*", "/", "%"],
];
const CONDITIONAL = 2;
const LOOSEST_BINARY = CONDITIONAL + 1;
const UNARY = LOOSEST_BINARY + BINARY_OPERATORS.length;

/** @type {RuleBuilders<string, never>} */
export const expressionRules = {
  // Names are terms because macros and the operands of inline assembly stand for constants.
  _constant: ($) =>
    choice($.integer_literal, $.float_literal, $.warp_size, $.identifier, $.placeholder, $.expression),

  _integer: ($) => choice($.integer_literal, $.warp_size),

  _count: ($) => choice($.integer_literal, $.warp_size, $.identifier, $.placeholder),

  expression: ($) =>
    choice(
      $.unary_expression,
      $.cast_expression,
      $.binary_expression,
      $.conditional_expression,
      $.parenthesized_expression,
    ),

  unary_expression: ($) =>
    prec(UNARY, seq(field("operator", choice("+", "-", "!", "~")), field("operand", $._constant))),

  cast_expression: ($) => prec(UNARY, seq("(", field("type", $.type), ")", field("operand", $._constant))),

  binary_expression: ($) =>
    choice(
      ...BINARY_OPERATORS.flatMap((operators, level) =>
        operators.map((text) => {
          // Only the scanner can see that the `%` of `7 %r1` begins a name.
          const operator = text === "%" ? alias($._remainder_operator, "%") : text;
          return prec.left(
            LOOSEST_BINARY + level,
            seq(field("left", $._constant), field("operator", operator), field("right", $._constant)),
          );
        }),
      ),
    ),

  conditional_expression: ($) =>
    prec.right(
      CONDITIONAL,
      seq(
        field("condition", $._constant),
        "?",
        field("consequence", $._constant),
        ":",
        field("alternative", $._constant),
      ),
    ),

  parenthesized_expression: ($) => seq("(", $._constant, ")"),
};
