// Finds the syntax at an offset.
import type { Node } from "web-tree-sitter";
import type { PtxDocument, Span } from "../document/index.ts";

export function spanOf(node: Node): Span {
  return { start: node.startIndex, end: node.endIndex };
}

/** The smallest node over the character at `offset`. */
export function nodeAt(document: PtxDocument, offset: number): Node {
  const { rootNode } = document.tree;
  return rootNode.descendantForIndex(offset, offset + 1) ?? rootNode;
}

/** The token under a cursor, which may stand just after it. */
export function tokenAt(document: PtxDocument, offset: number): Node | undefined {
  const tokens = [offset, Math.max(offset - 1, 0)].map((at) => nodeAt(document, at));
  return tokens.find((node) => node.isNamed && node.childCount === 0);
}

/** The nodes over the character at `offset`, outermost first. `parent` would start from the root each time. */
export function nodesAround(document: PtxDocument, offset: number): Node[] {
  const innermost = nodeAt(document, offset);
  const nodes: Node[] = [];
  for (let node: Node | null = document.tree.rootNode; node; node = node.childWithDescendant(innermost)) {
    nodes.push(node);
    if (node.id === innermost.id) break;
  }
  return nodes;
}

/** The innermost node of one of `types` over the character at `offset`. */
export function enclosing(document: PtxDocument, offset: number, ...types: string[]): Node | undefined {
  return nodesAround(document, offset).findLast((node) => node.isNamed && types.includes(node.type));
}
