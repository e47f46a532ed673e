// The grammar splits `.entryk` and `.align 8.b8` into two tokens. ptxas reads the longest one that it can.
import { pushChildren, type Syntax } from "../analysis/syntax.ts";
import type { Context } from "./context.ts";
import { quote } from "./wording.ts";

const WORD_CHARACTER = /[\w$]/;
const PASSED_OVER = new Set(["block", "section_body", "code_block_list", "initializer_list"]);

/** For any statement but an instruction. Bodies are left to their own statements. */
export function checkSpacing(context: Context, statement: Syntax): void {
  const { text, start: base } = statement;
  const work = [statement];
  for (let node = work.pop(); node; node = work.pop()) {
    if (PASSED_OVER.has(node.type)) continue;
    pushChildren(work, node);
    if (node.children.length > 0) continue;
    const [before, after] = [text.charAt(node.start - base - 1), text.charAt(node.end - base)];
    if (WORD_CHARACTER.test(before) && WORD_CHARACTER.test(node.text.charAt(0))) {
      context.error("syntax-error", node, `put a space before ${quote(node.text)}`);
    } else if (after === "." && /^\d+$/.test(node.text)) {
      context.error("syntax-error", node, "put a space between the number and the `.`");
    }
  }
}
