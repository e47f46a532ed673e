// To compile a pattern such as `(block (instruction))`, tree-sitter explores every path through the
// parent's hidden rules. Through a long list there are so many that it would take minutes. It gives up
// after 256 steps and accepts the pattern, so each long list stands beside an endless rule that uses
// those steps up at once. No text ever matches that rule.

/**
 * @param {GrammarSymbols<string>} $
 * @param {RuleOrLiteral} rule
 * @param {string} end a token that tells this rule's brake from others in the same place
 * @returns {Rule}
 */
export const braked = ($, rule, end) => choice(rule, seq($._brake, end));

/** @type {RuleBuilders<string, never>} */
export const brakeRules = {
  // Patterns of siblings with no parent are explored from the grammar's first `repeat`: this one.
  _brake: ($) => repeat1(seq($._endless, $._never)),
  _endless: ($) => seq($._never, $._never, $._endless),
};
