// The parser's errors, and the spacing that the grammar takes and ptxas does not.

import { certain, error, type Finding, replacement, warning, withFix } from "../../findings/index.ts";
import { quote, TABLE_VERSION } from "../../isa/index.ts";
import { isPlainText, partsOf, type Syntax } from "../../model/index.ts";
import { type SyntaxProblem, unknownDirective } from "../../syntax-errors/index.ts";
import type { Context } from "../context.ts";
import type { CheckedModule } from "../results.ts";
import { defineRule } from "../rule.ts";
import { firstLine } from "../wording.ts";

const WORD_CHARACTER = /[\w$]/;

/** The grammar splits `.entryk` and `.align 8.b8` into two tokens. ptxas reads the longest one that it can. */
export function checkSpacing(context: Context, statement: Syntax): void {
  const { text, start: base } = statement;
  const work = [statement];
  for (let node = work.pop(); node; node = work.pop()) {
    if (node.kind === "initializer_list" || node.kind === "block" || isPlainText(node.kind, node.text))
      continue;
    const parts = partsOf(node);
    for (const part of parts) work.push(part);
    if (parts.length > 0) continue;
    const [before, after] = [text.charAt(node.start - base - 1), text.charAt(node.end - base)];
    if (WORD_CHARACTER.test(before) && WORD_CHARACTER.test(node.text.charAt(0))) {
      context.error("syntax-error", node, `put a space before ${quote(node.text)}`, ` ${node.text}`);
    } else if (after === "." && /^\d+$/.test(node.text)) {
      context.error("syntax-error", node, "put a space between the number and the `.`", `${node.text} `);
    }
  }
}

function toFinding({ model, setting }: CheckedModule, problem: SyntaxProblem): Finding {
  const word = setting.platform.newerThanTable && unknownDirective(model.document, problem);
  if (!word) {
    const { message, suggestion, isCertain = false } = problem;
    const fix = suggestion === undefined ? problem.fix : replacement(problem, suggestion);
    return withFix(error("syntax-error", problem, message), certain(fix, isCertain));
  }
  const message = `${quote(word)} is not in PTX ISA ${TABLE_VERSION}, so this is not checked`;
  return warning("newer-version", problem, message);
}

export const SYNTAX = defineRule({
  explains: {
    "syntax-error": {
      severity: "error",
      summary: "Text that ptxas cannot parse.",
      details:
        "Besides broken structure, these are the forms that the grammar takes and ptxas does not: `[a+b]`, `a[2*4]` as a size, `-0f3F800000`, `.entryk`. A parser often gives up some way past the mistake, so the checker tries small edits to the statement and reports the one that mends it. It does this for the first 100 errors of a file. Nothing else is reported on a broken line.",
      wrong: "ld.global.u32 %r1, [%rd1-4];",
      right: "ld.global.u32 %r1, [%rd1+-4];",
    },
  },
  rareStatement(context, statement) {
    checkSpacing(context, statement);
    if (
      statement.kind === "function_declaration" &&
      context.isInBody(statement) &&
      !statement.text.endsWith(";")
    )
      context.error("syntax-error", firstLine(statement), "missing `;` after this prototype");
  },
  review: (findings, module) => [
    ...module.syntaxErrors.map((problem) => toFinding(module, problem)),
    ...findings.filter(({ start }) => !module.damage.touches({ start, end: start })),
  ],
});
