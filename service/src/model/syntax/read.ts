// Copies a statement out of the WASM tree. Each look at a node there is a slow call, so it is looked at once.
import type { Node } from "web-tree-sitter";
import type { Span, Steps } from "../../document/index.ts";
import { leaf, readPlainList, readPlainParameters } from "./plain-text.ts";
import { FIELDS } from "./shapes.ts";
import type { Syntax, SyntaxKind } from "./syntax.ts";

export interface ReadOptions {
  /** Leaves initializer lists empty. */
  readonly isShallow?: boolean;
  /** Takes no shortcut through plain-text.ts, which gives the same result. */
  readonly walksAll?: boolean;
}

/** The text that a node is part of, and where that begins in the document. */
export interface SyntaxText extends Pick<Span, "start"> {
  readonly text: string;
}

interface Draft extends Span {
  readonly kind: string;
  isBroken: boolean;
  skipped?: Draft[];
  [field: string]: unknown;
}

const NODES_IN_A_STEP = 2048;
const EXTRAS = new Set(["comment", "preprocessor_line", "escape_sequence"]);
/** It is in no field, so that need not be asked. */
const PUNCTUATION = new Set("()[]{},;");
const BODIES = new Set(["block", "section_body", "code_block_list"]);

const SLOTS = new Map(
  Object.entries({ ...FIELDS, ERROR: { children: "many" } }).map(([kind, fields]) => [
    kind,
    Object.entries(fields),
  ]),
);

function draft(kind: string, start: number, text: string): Draft {
  const slots = SLOTS.get(kind);
  if (!slots) return leaf(kind as SyntaxKind, start, text) as unknown as Draft;
  const node: Draft = { kind, start, end: start + text.length, text, isBroken: false };
  for (const [field, count] of slots) node[field] = count === "many" ? [] : undefined;
  return node;
}

function textOf({ start: base, text }: SyntaxText, start: number, end: number): string {
  return text.slice(start - base, end - base);
}

function attach(parent: Draft, field: string | undefined, node: Draft): void {
  const slot = parent.kind === "ERROR" || field === undefined ? "children" : field;
  const filler = parent[slot];
  if (node.kind === "ERROR" && parent.kind !== "ERROR") {
    parent.skipped ??= [];
    parent.skipped.push(node);
  } else if (Array.isArray(filler)) filler.push(node);
  else if (slot in parent) parent[slot] = node;
}

/** Bodies are left out, and the text of a node with one ends where `source` does. */
export function* readSyntax(root: Node, source: SyntaxText, options: ReadOptions = {}): Steps<Syntax> {
  const { hasError, startIndex } = root;
  const top = draft(root.type, startIndex, textOf(source, startIndex, root.endIndex));
  const parents: Draft[] = [];
  let parent = top;
  const cursor = root.walk();
  try {
    if (BODIES.has(top.kind) || !cursor.gotoFirstChild()) return top as unknown as Syntax;
    for (let visited = 1; ; visited++) {
      if (visited % NODES_IN_A_STEP === 0) yield cursor.startIndex;
      const kind = cursor.nodeType;
      const field = PUNCTUATION.has(kind) ? undefined : (cursor.currentFieldName ?? undefined);
      if (hasError && (kind === "ERROR" || cursor.nodeIsMissing)) parent.isBroken = true;
      const isNamed = /^[A-Za-z]/.test(kind) && (field !== undefined || cursor.nodeIsNamed);
      if (isNamed ? !EXTRAS.has(kind) && !BODIES.has(kind) : field !== undefined && parent.kind !== "ERROR") {
        const start = cursor.startIndex;
        const text = textOf(source, start, cursor.endIndex);
        const isList = kind === "initializer_list";
        const plain =
          !options.walksAll &&
          (isList
            ? !options.isShallow && readPlainList(start, text)
            : kind === "parameter_list" && !hasError && readPlainParameters(start, text));
        const node = plain ? (plain as unknown as Draft) : draft(kind, start, text);
        if (text !== "") attach(parent, field, node);
        const hasParts = SLOTS.has(kind) && !plain && !(isList && options.isShallow);
        if (hasParts && cursor.gotoFirstChild()) {
          parents.push(parent);
          parent = node;
          continue;
        }
      }
      while (!cursor.gotoNextSibling()) {
        const outer = parents.pop();
        if (!outer) return top as unknown as Syntax;
        outer.isBroken ||= parent.isBroken;
        parent = outer;
        cursor.gotoParent();
      }
    }
  } finally {
    cursor.delete();
  }
}
