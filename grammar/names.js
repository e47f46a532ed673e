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

/**
 * A name such as `ret`, where it is declared. From there on, the scanner takes it for an operand even
 * when it stands alone on a line.
 * @param {GrammarSymbols<string>} $
 * @returns {Rule}
 */
export const opcodeAsName = ($) => alias($._opcode_as_name, $.identifier);

/**
 * A symbol's name that can end a statement with no `;`. The scanner sees that both kinds of name may
 * come, and so lets anything follow on the same line.
 * @param {GrammarSymbols<string>} $
 * @returns {Rule}
 */
export const lastName = ($) => choice(symbolName($), opcodeAsName($));
