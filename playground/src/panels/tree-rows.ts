import type { PtxDocument, Span } from "ptx-language-service";

type Tree = PtxDocument["tree"];
type Cursor = ReturnType<Tree["walk"]>;
export type SyntaxNode = Tree["rootNode"];

/** Enough to find a node again in the tree that follows an edit. */
export interface NodePlace extends Span {
  readonly type: string;
}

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

  constructor(tree: Tree, collapsed: NodePlace[]) {
    this.tree = tree;
    for (const place of collapsed) {
      const number = this.#covering(place, place.type);
      const { type, startIndex, endIndex } = this.#nodeAt(number);
      // With both ends elsewhere, it is another node around the one that is gone.
      if (type === place.type && (startIndex === place.start || endIndex === place.end))
        this.#collapse(number);
    }
  }

  get collapsed(): NodePlace[] {
    return this.#collapsed.map(({ node }) => {
      const { type, startIndex: start, endIndex: end } = this.#nodeAt(node);
      return { type, start, end };
    });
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
    const before = this.#lastStartingBy(offset);
    const isIndent =
      this.#nodeAt(before).endPosition.row < line && before + 1 < this.tree.rootNode.descendantCount;
    return this.#rowOf(isIndent ? before + 1 : before);
  }

  /** The row of the smallest node that holds all of a span. */
  rowCovering(span: Span): number {
    return this.#rowOf(this.#covering(span));
  }

  toggle(row: number): void {
    const number = this.#nodeOf(row);
    if (this.at(row).isCollapsed) this.#collapsed = this.#collapsed.filter(({ node }) => node !== number);
    else this.#collapse(number);
  }

  #collapse(node: number): void {
    const hidden = this.#nodeAt(node).descendantCount - 1;
    if (
      hidden === 0 ||
      this.#collapsed.some((other) => other.node <= node && node <= other.node + other.hidden)
    )
      return;
    this.#collapsed = this.#collapsed.filter((other) => other.node < node || other.node > node + hidden);
    this.#collapsed.push({ node, hidden });
    this.#collapsed.sort((a, b) => a.node - b.node);
  }

  /** The number of the smallest node around a span, of a given type if there is one. The root is the last resort. */
  #covering({ start, end }: Span, type?: string): number {
    return this.#visit(this.#lastStartingBy(start), (cursor) => {
      const fits = () => cursor.endIndex >= end && (type === undefined || cursor.nodeType === type);
      while (!fits() && cursor.gotoParent());
      return cursor.currentDescendantIndex;
    });
  }

  #lastStartingBy(offset: number): number {
    let [low, high] = [0, this.tree.rootNode.descendantCount - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.#nodeAt(middle).startIndex <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  #nodeAt(number: number): SyntaxNode {
    return this.#visit(number, (cursor) => cursor.currentNode);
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
