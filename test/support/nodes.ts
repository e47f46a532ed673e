import type { Tree } from "./runtimes.ts";

export interface FlatNode {
  /** `MISSING` for a token that the parser made up. */
  type: string;
  field: string;
  depth: number;
  start: number;
  end: number;
}

/** Every node in document order. A cursor does it, so deep trees overflow no stack. */
export function* flatten(tree: Tree): Generator<FlatNode> {
  const cursor = tree.walk();
  try {
    for (let depth = 0; ; ) {
      yield {
        type: cursor.nodeIsMissing ? "MISSING" : cursor.nodeType,
        field: cursor.currentFieldName ?? "",
        depth,
        start: cursor.startIndex,
        end: cursor.endIndex,
      };
      if (cursor.gotoFirstChild()) {
        depth++;
        continue;
      }
      for (; !cursor.gotoNextSibling(); depth--) if (!cursor.gotoParent()) return;
    }
  } finally {
    cursor.delete?.();
  }
}

export const isError = (node: FlatNode): boolean => node.type === "ERROR" || node.type === "MISSING";

export const describe = (node: FlatNode): string =>
  `${node.depth} ${node.field}:${node.type} ${node.start}-${node.end}`;

/** The first node in which two trees differ, in words. */
export function firstDifference(left: Tree, right: Tree): string | undefined {
  const others = flatten(right);
  try {
    for (const node of flatten(left)) {
      const other = others.next().value;
      const [ours, theirs] = [describe(node), other ? describe(other) : "nothing"];
      if (ours !== theirs) return `${ours}, against ${theirs}`;
    }
    const extra = others.next().value;
    return extra && `nothing, against ${describe(extra)}`;
  } finally {
    others.return(undefined);
  }
}
