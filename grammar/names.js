// The same spelling is a different node by position. These helpers keep the positions consistent.

/**
 * A variable, parameter or register, or any name used as an operand.
 * @param {GrammarSymbols<string>} $
 * @returns {Rule}
 */
export const variableName = ($) => choice($.register, $.identifier, $.placeholder);

/**
 * A label, a function or a target: an `identifier` however it is spelled.
 * @param {GrammarSymbols<string>} $
 * @returns {Rule}
 */
export const symbolName = ($) => alias($._symbol, $.identifier);
