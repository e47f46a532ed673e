import type { Node } from "web-tree-sitter";

/** A node's children one at a time: `children` holds 200,000 at once, and `nextSibling` starts over each time. */
export function* childrenOf(node: Node): Generator<Node> {
  const cursor = node.walk();
  try {
    for (let more = cursor.gotoFirstChild(); more; more = cursor.gotoNextSibling()) yield cursor.currentNode;
  } finally {
    cursor.delete();
  }
}
