import type { PtxDocument } from "ptx-language-service";

type Tree = PtxDocument["tree"];
type Cursor = ReturnType<Tree["walk"]>;
export type SyntaxNode = Tree["rootNode"];

export interface TreeRow {
  readonly node: SyntaxNode;
  readonly field: string | null;
  readonly depth: number;
  readonly isCollapsed: boolean;
}

/**
 * A tree as a flat list. tree-sitter numbers nodes in the order in which a list shows them, and finds any
 * number in logarithmic time, so nothing here walks the tree.
 */
export class TreeRows {
  readonly tree: Tree;
  /** How many nodes each collapsed node hides, by its number. None of them lies within another. */
  #collapsed: { node: number; hidden: number }[] = [];

  constructor(tree: Tree) {
    this.tree = tree;
  }

  get count(): number {
    return this.#collapsed.reduce((count, { hidden }) => count - hidden, this.tree.rootNode.descendantCount);
  }

  at(row: number): TreeRow {
    const number = this.#nodeOf(row);
    return this.#visit(number, (cursor) => ({
      node: cursor.currentNode,
      field: cursor.currentFieldName,
      depth: cursor.currentDepth,
      isCollapsed: this.#collapsed.some(({ node }) => node === number),
    }));
  }

  parentOf(row: number): number {
    return this.#visit(this.#nodeOf(row), (cursor) => {
      return cursor.gotoParent() ? this.#rowOf(cursor.currentDescendantIndex) : row;
    });
  }

  /** The row of the token at an offset. In white space, the nearer of those on the same line. */
  rowAt(offset: number, line: number): number {
    const nodeAt = (number: number) => this.#visit(number, (cursor) => cursor.currentNode);
    const lastStartingBy = (limit: number) => {
      let [low, high] = [0, this.tree.rootNode.descendantCount - 1];
      while (low < high) {
        const middle = Math.ceil((low + high) / 2);
        if (nodeAt(middle).startIndex <= limit) low = middle;
        else high = middle - 1;
      }
      return low;
    };
    const before = lastStartingBy(offset);
    const isIndent = nodeAt(before).endPosition.row < line && before + 1 < this.tree.rootNode.descendantCount;
    return this.#rowOf(isIndent ? before + 1 : before);
  }

  toggle(row: number): void {
    const node = this.#nodeOf(row);
    const {
      isCollapsed,
      node: { descendantCount },
    } = this.at(row);
    const hidden = descendantCount - 1;
    this.#collapsed = this.#collapsed.filter((other) => other.node < node || other.node > node + hidden);
    if (!isCollapsed && hidden > 0) this.#collapsed.push({ node, hidden });
    this.#collapsed.sort((a, b) => a.node - b.node);
  }

  #nodeOf(row: number): number {
    return this.#collapsed.reduce(
      (number, { node, hidden }) => (node < number ? number + hidden : number),
      row,
    );
  }

  /** A hidden node has the row of the one that hides it. */
  #rowOf(number: number): number {
    return this.#collapsed.reduce(
      (row, { node, hidden }) => row - Math.max(0, Math.min(number - node, hidden)),
      number,
    );
  }

  #visit<T>(number: number, read: (cursor: Cursor) => T): T {
    const cursor = this.tree.walk();
    cursor.gotoDescendant(number);
    const result = read(cursor);
    cursor.delete();
    return result;
  }
}
