// PTX's scope rules inside a unit. A variable is visible from its declaration to the end of its block, and
// a label in the whole of its block. Names that no block declares are left to the module.
import type { Span } from "../document/index.ts";
import { type Declaration, declarationsOf } from "./declarations.ts";
import { keyOf, NameTable, splitIndex } from "./name-table.ts";
import { lastStarted } from "./search.ts";
import { STEP_SIZE, type Steps } from "./steps.ts";
import {
  child,
  isDefinition,
  isFunction,
  isName,
  literalValue,
  pushChildren,
  type Syntax,
} from "./syntax.ts";

export interface Scope extends Span {
  readonly parent: Scope | undefined;
  readonly depth: number;
  readonly names: NameTable<Local>;
}

export interface Local {
  readonly declaration: Declaration;
  readonly scope: Scope;
}

export interface Bindings {
  /** In order of their starts. */
  readonly scopes: readonly Scope[];
  /** Each declaration that repeats a name in its scope, with the earlier one. */
  readonly clashes: readonly (readonly [Declaration, Declaration])[];
}

/** A label hides only the variables of outer blocks, and only once ptxas has seen it. */
function choose(variable: Local | undefined, label: Local | undefined, offset: number): Local | undefined {
  if (!variable || !label) return variable ?? label;
  return label.declaration.start <= offset && label.scope.depth > variable.scope.depth ? label : variable;
}

export function scopeAt(scopes: readonly Scope[], offset: number): Scope | undefined {
  let scope = lastStarted(scopes, offset);
  while (scope && scope.end < offset) scope = scope.parent;
  return scope;
}

/** Answers for one name and place. `bind` gives the same answers for all names at once. */
export function resolveLocal(scopes: readonly Scope[], name: string, offset: number): Local | undefined {
  let label: Local | undefined;
  for (let scope = scopeAt(scopes, offset); scope; scope = scope.parent) {
    let local = scope.names.find(name);
    if (local?.declaration.kind === "label") {
      label ??= local;
      local = scope.names.findRange(name);
    }
    if (local && local.declaration.start <= offset) return choose(local, label, offset);
  }
  return label;
}

interface Visible extends Local {
  /** The declaration that this one hides. */
  readonly hidden: Visible | undefined;
  /** For a range, the nearest hidden one with more members, which stay visible. */
  readonly longer: Visible | undefined;
}

/** The innermost of `range` and those that it hides that has a member `index`. */
function rangeWith(index: number, range: Visible | undefined): Visible | undefined {
  let found = range;
  while (found && index >= (found.declaration.count ?? 0)) found = found.longer;
  return found;
}

/** The innermost meaning of each name during a walk, so that a look-up costs the same at any depth. */
class Binder {
  readonly scopes: Scope[] = [];
  readonly clashes: [Declaration, Declaration][] = [];
  readonly #variables = new Map<string, Visible | undefined>();
  readonly #labels = new Map<string, Visible | undefined>();
  readonly #ranges = new Map<string, Visible | undefined>();
  #scope: Scope | undefined;

  enter({ start, end }: Span, body: Syntax | undefined): void {
    const parent = this.#scope;
    const scope = { start, end, parent, depth: (parent?.depth ?? 0) + 1, names: new NameTable<Local>() };
    this.#scope = scope;
    this.scopes.push(scope);
    for (const statement of body?.children ?? []) {
      if (statement.type === "label") for (const label of declarationsOf(statement)) this.declare(label);
    }
  }

  leave(): void {
    for (const local of this.#scope?.names.values() ?? []) {
      this.#tableFor(local.declaration).set(local.declaration.name, (local as Visible).hidden);
    }
    this.#scope = this.#scope?.parent;
  }

  declare(declaration: Declaration): void {
    const scope = this.#scope;
    if (!scope) return;
    const table = this.#tableFor(declaration);
    const hidden = table.get(declaration.name);
    const longer = declaration.count === undefined ? undefined : rangeWith(declaration.count, hidden);
    const local: Visible = { declaration, scope, hidden, longer };
    const other = scope.names.add(local)?.declaration;
    if (other)
      this.clashes.push(other.start < declaration.start ? [declaration, other] : [other, declaration]);
    if (scope.names.get(keyOf(declaration)) === local) table.set(declaration.name, local);
  }

  resolve({ text, start }: Pick<Syntax, "text" | "start">): Declaration | undefined {
    let variable = this.#variables.get(text);
    const member = this.#ranges.size > 0 ? splitIndex(text) : undefined;
    if (member) {
      const range = rangeWith(member.index, this.#ranges.get(member.stem));
      if (range && range.scope.depth > (variable?.scope.depth ?? 0)) variable = range;
    }
    return choose(variable, this.#labels.get(text), start)?.declaration;
  }

  #tableFor({ kind, count }: Declaration): Map<string, Visible | undefined> {
    return kind === "label" ? this.#labels : count === undefined ? this.#variables : this.#ranges;
  }
}

/** Nodes whose names are not those of the scope around them. */
export const FOREIGN_NAMES: ReadonlySet<string> = new Set(["target_directive", "field_initializer"]);

interface LabelRange {
  readonly found: readonly Declaration[];
  readonly missing?: string;
}

const labelRanges = new WeakMap<Syntax, LabelRange>();

function expand(binder: Binder, range: Syntax): LabelRange {
  const found: Declaration[] = [];
  const count = literalValue(child(range, "count")) ?? 0;
  while (found.length < count) {
    const text = `${child(range, "name")?.text}${found.length}`;
    const label = binder.resolve({ text, start: range.start });
    if (label?.kind !== "label") return { found, missing: text };
    found.push(label);
  }
  return { found };
}

/** The labels that a bound `L<3>` stands for, up to the first that is not declared. */
export function labelsOfRange(range: Syntax): LabelRange {
  return labelRanges.get(range) ?? { found: [] };
}

/** Sets `declaration` on every name that the unit itself declares. */
export function* bind(root: Syntax): Steps<Bindings> {
  const binder = new Binder();
  const work: (Syntax | "leave")[] = [root];
  let visited = 0;
  for (let node = work.pop(); node; node = work.pop()) {
    if (++visited % (4 * STEP_SIZE) === 0) yield;
    if (node === "leave") {
      binder.leave();
    } else if (node.type === "instruction") {
      pushChildren(work, node);
    } else if (isName(node)) {
      node.declaration ??= binder.resolve(node);
    } else if (node.type === "label_range") {
      labelRanges.set(node, expand(binder, node));
    } else if (node.type === "block" || node.type === "section_body") {
      binder.enter(node, node);
      work.push("leave");
      if (node.type === "block") pushChildren(work, node);
    } else if (isFunction(node.type)) {
      // Functions belong to the module even when a body declares them. Parameters share the body's scope.
      const signature = declarationsOf(node)[0]?.signature;
      const body = isDefinition(node.type) ? child(node, "body") : undefined;
      binder.enter(node, body);
      for (const parameter of [...(signature?.results ?? []), ...(signature?.parameters ?? [])]) {
        if (parameter.name !== "_") binder.declare(parameter);
      }
      work.push("leave");
      if (body) pushChildren(work, body);
    } else if (
      node.children.length > 0 &&
      node.type !== "location_directive" &&
      !FOREIGN_NAMES.has(node.type)
    ) {
      if (node.type !== "label" || node === root)
        for (const each of declarationsOf(node)) binder.declare(each);
      pushChildren(work, node);
    }
  }
  return { scopes: binder.scopes, clashes: binder.clashes };
}
