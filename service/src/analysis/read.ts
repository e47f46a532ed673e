// Copies a statement of the WASM tree into `Syntax` nodes.
import type { Node } from "web-tree-sitter";
import { readPlain } from "./plain-text.ts";
import { STEP_SIZE, type Steps } from "./steps.ts";
import { type Syntax, syntax } from "./syntax.ts";

export interface ReadOptions {
  /** Where the text begins in the document, if not where the node does. */
  readonly base?: number;
  /** Leaves out what bodies and initializer lists hold. */
  readonly isShallow?: boolean;
  /** Walks every node, which gives the same result as the shortcuts of plain-text.ts. */
  readonly walksAll?: boolean;
}

const EXTRAS = new Set(["comment", "preprocessor_line", "escape_sequence"]);
const BODIES = new Set(["block", "section_body", "code_block_list"]);

export function* readSyntax(node: Node, text: string, options: ReadOptions = {}): Steps<Syntax> {
  const base = options.base ?? node.startIndex;
  const { hasError } = node;
  const top = syntax("", undefined, 0, "");
  const parents: Syntax[] = [];
  let parent = top;
  let visited = 0;
  const cursor = node.walk();
  try {
    for (;;) {
      if (++visited % STEP_SIZE === 0) yield;
      const type = cursor.nodeType;
      const isInBody = BODIES.has(parent.type);
      const isToken = !/^[A-Za-z]/.test(type) || (!isInBody && isKeyword(type, parent));
      const field = isInBody ? undefined : (cursor.currentFieldName ?? undefined);
      if (hasError && !isInBody && (type === "ERROR" || cursor.nodeIsMissing)) parent.isBroken = true;

      if (isToken ? field !== undefined : !EXTRAS.has(type)) {
        const start = cursor.startIndex - base;
        const own = text.slice(start, cursor.endIndex - base);
        const plain = options.walksAll ? undefined : readPlain(type, field, start, own);
        const current = plain ?? syntax(type, field, start, own);
        // Recovery can wrap sound statements in an ERROR node. They belong to the body around it.
        const isWrapper = type === "ERROR" && isInBody;
        if (own !== "" && !isWrapper) parent.children.push(current);
        const isSkipped = options.isShallow && (BODIES.has(type) || type === "initializer_list");
        if (!plain && !isToken && !isSkipped && !LEAVES.has(type) && cursor.gotoFirstChild()) {
          parents.push(parent);
          if (!isWrapper) parent = current;
          continue;
        }
      }

      while (!cursor.gotoNextSibling()) {
        const outer = parents.pop();
        if (!outer) return top.children[0] ?? top;
        if (parent.isBroken && !BODIES.has(outer.type)) outer.isBroken = true;
        parent = outer;
        cursor.gotoParent();
      }
    }
  } finally {
    cursor.delete();
  }
}

const LEAVES = new Set([
  "register",
  "identifier",
  "integer_literal",
  "type",
  "state_space",
  "modifier",
  "opcode",
]);

/** Tokens spelled like a node's name. */
function isKeyword(type: string, parent: Syntax): boolean {
  return type === "generic" || type === "function_name" || (type === "inlined_at" && parent.type === type);
}
