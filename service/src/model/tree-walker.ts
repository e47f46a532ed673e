// Moves among the statements of one tree, in and out of bodies, with no call that starts over from the root.
import type { Node, Tree, TreeCursor } from "web-tree-sitter";
import type { Span } from "../document/index.ts";
import { STATEMENT_KINDS } from "./syntax/shapes.ts";
import { isDefinition, type StatementKind } from "./syntax/syntax.ts";

/** How many siblings are stepped over before a search from above is the quicker way. */
const MAX_STEPS = 16;
const STATEMENTS: ReadonlySet<string> = new Set(STATEMENT_KINDS);

export function isStatementKind(kind: string): kind is StatementKind {
  return STATEMENTS.has(kind);
}

export function hasHeader(
  kind: string,
): kind is "kernel_definition" | "function_definition" | "section_directive" {
  return isDefinition(kind) || kind === "section_directive";
}

export function isBody(kind: string): boolean {
  return kind === "block" || kind === "section_body";
}

/** A node that the cursor is inside. */
export interface Ancestor extends Span {
  readonly kind: string;
  readonly hasError: boolean;
  /** How many bodies are open in it. */
  readonly depth: number;
}

export class TreeWalker {
  readonly cursor: TreeCursor;
  /** Outermost first. The cursor is at a child of the last. */
  readonly path: Ancestor[] = [];
  readonly nodeCount: number;

  constructor(tree: Tree) {
    this.cursor = tree.walk();
    this.nodeCount = tree.rootNode.descendantCount;
  }

  get parent(): Ancestor | undefined {
    return this.path.at(-1);
  }

  /** Goes to the first child or, given an offset, to the first that ends after it. */
  enter(offset?: number): boolean {
    const { cursor } = this;
    const { type: kind, startIndex: start, endIndex: end, hasError } = cursor.currentNode;
    if (offset === undefined) {
      if (!cursor.gotoFirstChild()) return false;
    } else {
      // web-tree-sitter turns the child's index into a boolean, so the result does not tell whether it moved.
      const before = cursor.currentDescendantIndex;
      cursor.gotoFirstChildForIndex(offset);
      if (cursor.currentDescendantIndex === before) return false;
    }
    this.path.push({ kind, start, end, hasError, depth: (this.parent?.depth ?? 0) + Number(isBody(kind)) });
    return true;
  }

  /** Goes to the first sibling that ends after `offset`. There must be one. */
  skipTo(offset: number): void {
    this.cursor.gotoParent();
    this.cursor.gotoFirstChildForIndex(offset);
  }

  leave(): void {
    this.path.pop();
    this.cursor.gotoParent();
  }

  /** Recovery can wrap sound statements in an ERROR node. One inside another is a token that was not read. */
  get isAtWrapper(): boolean {
    return this.cursor.nodeType === "ERROR" && (this.parent?.kind !== "ERROR" || this.path.length === 1);
  }

  /** Goes to the statement, or other child of a body, that holds `offset` or is the next after it. */
  seek(offset: number): void {
    const { cursor } = this;
    this.#rise(offset);
    while (this.enter(offset)) {
      const kind = cursor.nodeType;
      if (this.parent && hasHeader(this.parent.kind)) {
        if (cursor.currentFieldName === "body" && cursor.startIndex < offset) continue;
        this.leave();
        return;
      }
      const isInside =
        this.isAtWrapper || ((kind === "block" || hasHeader(kind)) && cursor.startIndex < offset);
      if (!isInside) return;
    }
  }

  /** The smallest node that holds the character at `offset`, or is the next. Not for a walker that seeks. */
  tokenAt(offset: number): Node {
    if (!this.#stepTo(offset)) this.#rise(offset);
    while (this.enter(offset));
    return this.cursor.currentNode;
  }

  dispose(): void {
    this.cursor.delete();
  }

  /** Comments in a row are all children of one node, and a search among them starts from the first each time. */
  #stepTo(offset: number): boolean {
    const { cursor, parent } = this;
    if (!parent || offset < cursor.endIndex || offset >= parent.end) return false;
    for (let steps = 0; steps < MAX_STEPS && cursor.gotoNextSibling(); steps++)
      if (cursor.endIndex > offset) return true;
    return false;
  }

  /** Goes up to the nearest node that begins before `offset` and holds it, or to the root. */
  #rise(offset: number): void {
    for (let { parent } = this; parent; { parent } = this) {
      this.leave();
      if (parent.start < offset && offset < parent.end) return;
    }
  }
}
