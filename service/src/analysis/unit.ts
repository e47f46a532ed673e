// A unit is one statement at the top of a file, such as a whole function. It is the grain of caching:
// what is known of it depends on its text alone, so it is kept for as long as that text is in the document.
import type { Node } from "web-tree-sitter";
import type { PtxDocument, Span } from "../document/index.ts";
import { type Declaration, declarationsOf } from "./declarations.ts";
import { readSyntax } from "./read.ts";
import { type Reference, referencesOf } from "./references.ts";
import { type Bindings, bind, type Local, type Scope } from "./scopes.ts";
import { finish, STEP_SIZE, type Steps } from "./steps.ts";
import { isDefinition, isStatement, type Syntax, syntax } from "./syntax.ts";

export interface Names {
  readonly scopes: readonly Scope[];
  readonly references: readonly Reference[];
  /** Lacks the declarations that belong to the module, and those that repeat a name. */
  readonly locals: ReadonlyMap<Declaration, Local>;
}

const MODULE_DIRECTIVES = ["version", "target", "address_size", "file", "alias"].map(
  (name) => `${name}_directive`,
);
/** What speaks to the whole module even from inside a body, and a quick test that a text may hold any. */
const ESCAPING = ["function_declaration", "target_directive", "file_directive", "alias_directive"];
const MAY_ESCAPE = /\.(?:func|target|file|alias)\b/g;
const EXTRAS = ["preprocessor_line", "escape_sequence"];

export class Unit implements Span {
  readonly type: string;
  readonly text: string;
  /** The names that it adds to the module. */
  readonly declarations: Declaration[] = [];
  /** The header, `.file` and `.alias` directives, preprocessor lines and escapes that it is or holds. */
  readonly directives: Syntax[] = [];
  readonly hasError: boolean;
  start: number;
  #node: Node;
  #names: Names | undefined;

  constructor(node: Node, type: string, text: string) {
    this.#node = node;
    this.type = type;
    this.start = node.startIndex;
    this.hasError = node.hasError;
    // A slice would keep this whole version of the document in memory.
    this.text = ` ${text}`.slice(1);
    this.#summarize();
  }

  get end(): number {
    return this.start + this.text.length;
  }

  get isUnclosed(): boolean {
    return this.hasError && isDefinition(this.type) && !this.text.endsWith("}");
  }

  /** What navigation needs. It is worked out when first asked for. */
  get names(): Names {
    if (!this.#names) {
      const { root, scopes } = finish(this.read());
      const locals = new Map<Declaration, Local>();
      for (const scope of scopes)
        for (const local of scope.names.values()) locals.set(local.declaration, local);
      this.#names = { scopes, locals, references: referencesOf(root) };
    }
    return this.#names;
  }

  moveTo(node: Node): void {
    this.#node = node;
    this.start = node.startIndex;
  }

  /** The syntax is many times the size of the text, so it is not kept. */
  *read(): Steps<Bindings & { root: Syntax }> {
    const root = yield* readSyntax(this.#node, this.text);
    return { root, ...(yield* bind(root)) };
  }

  #summarize(): void {
    const { type, text } = this;
    const hasBody = type === "block" || isDefinition(type);
    const nodes =
      type === "instruction" || type === "block" || type === "section_directive" ? [] : [this.#node];
    MAY_ESCAPE.lastIndex = text.indexOf("{");
    if (hasBody && MAY_ESCAPE.test(text)) {
      for (const node of this.#node.descendantsOfType(ESCAPING)) nodes.push(node);
    }
    for (const node of nodes) {
      const statement = finish(readSyntax(node, this.text, { base: this.start, isShallow: true }));
      if (MODULE_DIRECTIVES.includes(statement.type)) this.directives.push(statement);
      else for (const declaration of declarationsOf(statement)) this.declarations.push(declaration);
    }
    if (!/[#\\]/.test(text)) return;
    for (const node of this.#node.descendantsOfType(EXTRAS)) {
      const start = node.startIndex - this.start;
      this.directives.push(
        syntax(node.type, undefined, start, text.slice(start, node.endIndex - this.start)),
      );
    }
  }
}

/** Recovery can give the same broken text another tree, when the text around it changes. */
const shapes = new WeakMap<Unit, string>();

function shapeOf(node: Node, type: string): string {
  return node.hasError ? `${type} ${node.descendantCount}` : type;
}

/** The document's units, in order. Those of `previous` whose text is still there are moved and used again. */
export function* readUnits(document: PtxDocument, text: string, previous: readonly Unit[]): Steps<Unit[]> {
  const spare = new Map<string, Unit[]>();
  for (const unit of previous.toReversed()) {
    const alike = spare.get(unit.text);
    if (alike) alike.push(unit);
    else spare.set(unit.text, [unit]);
  }
  const units: Unit[] = [];
  const cursor = document.tree.walk();
  try {
    // An ERROR node is opened, since recovery can wrap sound statements in one.
    if (!cursor.gotoFirstChild()) return units;
    for (let visited = 1; ; visited++) {
      if (visited % (STEP_SIZE / 8) === 0) yield;
      const type = cursor.nodeType;
      if (type === "ERROR" && cursor.gotoFirstChild()) continue;
      if (isStatement(type) || EXTRAS.includes(type)) {
        const node = cursor.currentNode;
        const own = text.slice(node.startIndex, cursor.endIndex);
        const shape = shapeOf(node, type);
        const old = spare.get(own)?.pop();
        const unit = old && shapes.get(old) === shape ? old : new Unit(node, type, own);
        if (unit === old) unit.moveTo(node);
        else shapes.set(unit, shape);
        units.push(unit);
      }
      while (!cursor.gotoNextSibling()) if (!cursor.gotoParent()) return units;
    }
  } finally {
    cursor.delete();
  }
}
