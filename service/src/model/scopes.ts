// PTX's scope rules inside a unit. A variable is visible from its declaration to the end of its block, and
// a label in the whole of its block, though it may not hide an outer name until ptxas has read it. Names that
// no block declares are left to the module.
import { firstIndex, lastStarted, type Span } from "../document/index.ts";
import { Declaration } from "./declaration.ts";
import { Closing, type Landmark, Opening } from "./landmarks.ts";
import { indexOf, keyOf, NameTable, stemLength } from "./name-table.ts";

export class Scope implements Span {
  readonly opening: Opening;
  readonly parent: Scope | undefined;
  readonly names = new NameTable();
  closing: Closing | undefined;

  constructor(opening: Opening, parent: Scope | undefined) {
    this.opening = opening;
    this.parent = parent;
  }

  get start(): number {
    return this.opening.start;
  }

  get end(): number {
    return (this.closing as Closing).end;
  }
}

/** A declaration that repeats a name in its scope, and the earlier one. */
export type Clash = readonly [later: Declaration, earlier: Declaration];

interface Visible {
  readonly declaration: Declaration;
  readonly depth: number;
  /** The declaration that this one hides. */
  readonly hidden: Visible | undefined;
  /** For a range, the nearest hidden one with more members, which stay visible. */
  readonly longer: Visible | undefined;
  /** For a label, the nearest hidden one that stands before its block. */
  readonly earlier: Visible | undefined;
}

interface ModuleNames {
  lookup(name: string, offset: number): Declaration | undefined;
}

/** What a name means from each landmark on, in order. So a look-up costs the same at any depth. */
type Timeline = { readonly from: Landmark; readonly visible: Visible | undefined }[];

/** Tells most registers, labels and variables apart, which saves most look-ups. */
function bitOf(name: string): number {
  return 1 << (name.charCodeAt(0) + (name.length > 1 ? 3 * name.charCodeAt(1) : 0));
}

/** The timelines of one kind of name. */
class Timelines {
  readonly byName = new Map<string, Timeline>();
  /** The bit of each name. */
  bits = 0;

  visibleAt(name: string, offset: number): Visible | undefined {
    const timeline = this.bits & bitOf(name) ? this.byName.get(name) : undefined;
    if (!timeline) return undefined;
    const count = timeline.length === 1 ? 1 : startedBy(timeline, offset);
    const last = count > 0 ? timeline[count - 1] : undefined;
    return last && last.from.start <= offset ? last.visible : undefined;
  }
}

function startedBy(timeline: Timeline, offset: number): number {
  return firstIndex(timeline, ({ from }) => from.start > offset);
}

/** The innermost of `range` and those that it hides that has a member `index`. */
function rangeWith(index: number, range: Visible | undefined): Visible | undefined {
  let found = range;
  while (found && index >= (found.declaration.count ?? 0)) found = found.longer;
  return found;
}

export class Scopes {
  /** In order of their starts. The first is the unit's own. */
  readonly all: Scope[] = [];
  readonly clashes: Clash[] = [];
  readonly #variables = new Timelines();
  readonly #labels = new Timelines();
  readonly #ranges = new Timelines();

  /** `landmarks` run from the unit's opening to its closing. */
  constructor(landmarks: readonly Landmark[]) {
    const labels = labelsByScope(landmarks);
    let scope: Scope | undefined;
    for (const landmark of landmarks) {
      if (landmark instanceof Opening) {
        scope = new Scope(landmark, scope);
        this.all.push(scope);
        for (const label of labels.get(landmark) ?? []) this.#declare(label, scope, landmark);
      } else if (landmark instanceof Closing && scope) {
        this.#close(scope, landmark);
        scope = scope.parent;
      } else if (landmark instanceof Declaration && scope) {
        // Parameters share the scope of the body.
        for (const formal of landmark.hasBody ? landmark.formals : []) {
          if (formal.name !== "_") this.#declare(formal, scope, formal);
        }
        if (!landmark.isModuleLevel && landmark.kind !== "label") this.#declare(landmark, scope, landmark);
      }
    }
  }

  /** The innermost scope around an offset. One with no closing brace goes on past its last statement. */
  at(offset: number): Scope | undefined {
    let scope = lastStarted(this.all, offset);
    while (scope?.parent && scope.end <= offset && !scope.closing?.isMissing) scope = scope.parent;
    return scope;
  }

  /** A name of `module` wins over a label that is still to come. */
  resolve(name: string, offset: number, module?: ModuleNames): Declaration | undefined {
    let variable = this.#variables.visibleAt(name, offset);
    const cut = stemLength(name);
    const ofStem = cut < name.length ? this.#ranges.visibleAt(name.slice(0, cut), offset) : undefined;
    const range = ofStem && rangeWith(indexOf(name, cut), ofStem);
    if (range && range.depth > (variable?.depth ?? -1)) variable = range;
    const label = this.#labels.visibleAt(name, offset);
    if (!label) return variable?.declaration;
    // ptxas reads once, and takes the innermost name that it has seen. With none, it waits for a label.
    const seen = label.declaration.start <= offset ? label : label.earlier;
    if (variable && variable.depth >= (seen?.depth ?? -1)) return variable.declaration;
    if (!seen) return module?.lookup(name, offset) ?? label.declaration;
    // A label takes over the earlier jumps of its own block, but not those of blocks within it.
    return (seen === label || this.at(offset)?.opening.depth === label.depth ? label : seen).declaration;
  }

  #declare(declaration: Declaration, scope: Scope, from: Landmark): void {
    const other = scope.names.add(declaration);
    if (other)
      this.clashes.push(other.start < declaration.start ? [declaration, other] : [other, declaration]);
    if (other && scope.names.get(keyOf(declaration)) !== declaration) return;
    const table = this.#tableFor(declaration);
    const timeline = table.byName.get(declaration.name);
    const hidden = timeline?.at(-1)?.visible;
    const longer = declaration.count === undefined ? undefined : rangeWith(declaration.count, hidden);
    const earlier = hidden && hidden.declaration.start < from.start ? hidden : hidden?.earlier;
    const entry = { from, visible: { declaration, depth: scope.opening.depth, hidden, longer, earlier } };
    table.bits |= bitOf(declaration.name);
    if (timeline) timeline.push(entry);
    else table.byName.set(declaration.name, [entry]);
  }

  #close(scope: Scope, closing: Closing): void {
    scope.closing = closing;
    if (!scope.parent || closing.isMissing) return;
    for (const declaration of scope.names.values()) {
      const timeline = this.#tableFor(declaration).byName.get(declaration.name) as Timeline;
      timeline.push({ from: closing, visible: timeline.at(-1)?.visible?.hidden });
    }
  }

  #tableFor({ kind, count }: Declaration): Timelines {
    return kind === "label" ? this.#labels : count === undefined ? this.#variables : this.#ranges;
  }
}

function labelsByScope(landmarks: readonly Landmark[]): Map<Opening, Declaration[]> {
  const labels = new Map<Opening, Declaration[]>();
  const open: Declaration[][] = [];
  for (const landmark of landmarks) {
    if (landmark instanceof Opening) {
      open.push([]);
      labels.set(landmark, open.at(-1) as Declaration[]);
    } else if (landmark instanceof Closing) open.pop();
    else if (landmark instanceof Declaration && landmark.kind === "label") open.at(-1)?.push(landmark);
  }
  return labels;
}
