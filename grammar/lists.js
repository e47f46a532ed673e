// List builders. Each hidden node costs an allocation, so the lists on hot paths are unrolled.

/**
 * @param {RuleOrLiteral} item
 * @returns {Rule}
 */
export const commaSeparated = (item) => seq(item, repeat(seq(",", item)));

/**
 * One to `count` items as direct children; `overflow` may follow when all are present.
 * @param {number} count
 * @param {RuleOrLiteral} item
 * @param {RuleOrLiteral} [overflow]
 * @returns {RuleOrLiteral}
 */
export function upTo(count, item, overflow) {
  if (count > 1) return seq(item, optional(upTo(count - 1, item, overflow)));
  return overflow ? seq(item, overflow) : item;
}

/**
 * Any positive number of items, of which the first `count` need no hidden node.
 * @param {number} count
 * @param {RuleOrLiteral} item
 * @returns {RuleOrLiteral}
 */
export const unrolled = (count, item) => upTo(count, item, repeat(item));

/**
 * Up to `count` common items, each after a comma, ended early by one rare item.
 * Unrolling both kinds would double the productions with each item.
 * @param {number} count
 * @param {RuleOrLiteral} common
 * @param {RuleOrLiteral} rare
 * @returns {Rule}
 */
export function commaRun(count, common, rare) {
  return seq(
    ",",
    choice(count > 1 ? seq(common, optional(commaRun(count - 1, common, rare))) : common, rare),
  );
}

/**
 * The hidden rules of a list that may hold millions of items, named `_${name}_list`.
 *
 * An incremental parse never reuses the inner nodes of a `repeat`. So items are gathered in runs,
 * runs in chunks and chunks in groups, which it does reuse; the scanner says where the last two end.
 * A reusable node must begin and end with a plain child, hence `seq(x, repeat(x), end)`.
 * @param {string} name
 * @param {($: GrammarSymbols<string>) => RuleOrLiteral} run a few items, unrolled
 * @returns {RuleBuilders<string, never>}
 */
export function longList(name, run) {
  /** @param {string} part */
  const piece = (part) => sym(`_${name}_${part}`);
  const runs = piece("runs");
  return {
    [`_${name}_list`]: () => repeat1(piece("group")),
    [`_${name}_group`]: ($) =>
      prec.right(seq(piece("chunk"), repeat(piece("chunk")), optional($._group_end))),
    // The last run holds the end, so that reusing the run keeps it. The final form is never taken: it
    // gives every run the same lookahead, without which the parser has several copies of each item.
    [`_${name}_chunk`]: ($) =>
      choice(
        piece("last_run"),
        prec.right(seq(runs, optional(piece("last_run")))),
        prec(-1, seq(runs, choice($._chunk_end, $._group_end, $._open_block_check))),
      ),
    [`_${name}_runs`]: () => seq(optional(runs), piece("run")),
    [`_${name}_run`]: ($) => prec.right(run($)),
    [`_${name}_last_run`]: ($) => prec.right(seq(run($), $._chunk_end)),
  };
}
