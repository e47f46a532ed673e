// Groups units into modules, and gathers what each module declares.
import { type Platform, platform } from "../isa/index.ts";
import type { Declaration } from "./declarations.ts";
import { keyOf, NameTable } from "./name-table.ts";
import { child, children, literalValue, type Syntax } from "./syntax.ts";
import type { PtxModule, SourceFile } from "./types.ts";
import type { Unit } from "./unit.ts";

/** A declaration or directive, with the unit that its offsets count from. */
export interface Placed {
  readonly unit: Unit;
  readonly declaration: Declaration;
}

export interface PlacedDirective {
  readonly unit: Unit;
  readonly directive: Syntax;
}

/** A name of the module. It is visible from its first declaration on. */
export interface Global extends Placed {
  /** The definition if there is one, and otherwise the first declaration. */
  best: Placed;
}

function isDefining({ hasBody, signature, linkage }: Declaration): boolean {
  return signature ? hasBody === true : linkage !== ".extern";
}

function unquote(node: Syntax | undefined): string {
  return node?.text.slice(1, -1) ?? "";
}

export class Module implements PtxModule {
  readonly start: number;
  readonly end: number;
  readonly units: readonly Unit[];
  readonly directives: PlacedDirective[] = [];
  readonly globals = new NameTable<Global>();
  /** Each declaration of a name after its first, with the one that was best until then. */
  readonly redeclarations: { readonly later: Placed; readonly earlier: Placed; readonly first: Placed }[] =
    [];
  readonly files = new Map<number, SourceFile>();
  readonly version: string | undefined;
  readonly target: string | undefined;
  /** The words of `.target` other than architectures. */
  readonly options: readonly string[];
  readonly platform: Platform;
  readonly isFragment: boolean;
  /** GCC's own assembler puts declarations and `.file` directives in order before ptxas sees them. */
  readonly isFromGcc: boolean;

  constructor(units: readonly Unit[], start: number, end: number, text: string) {
    this.start = start;
    this.end = end;
    this.units = units;
    for (const unit of units) {
      for (const directive of unit.directives) this.directives.push({ unit, directive });
      for (const declaration of unit.declarations) this.#declare({ unit, declaration });
    }
    for (const placed of this.directivesOf("file_directive")) this.#addFile(placed);

    const [version] = this.directivesOf("version_directive");
    const targets = this.directivesOf("target_directive");
    const words = targets.flatMap(({ directive }) => directive.children.map((word) => word.text));
    const isArchitecture = (word: string) => /^(sm|compute)_/.test(word);
    this.version = child(version?.directive, "version")?.text.replace(/\b0+(?=\d)/g, "");
    this.target = words.findLast(isArchitecture);
    this.options = words.filter((word) => !isArchitecture(word));
    // A `.target` in a body holds from there on, so no one target is right for the whole module.
    const isTargetFixed = targets.every(({ unit }) => unit.type === "target_directive");
    this.platform = platform(this.version, isTargetFixed ? this.target : undefined);
    this.isFragment = !version || targets.length === 0;
    this.isFromGcc = text.slice(start, version?.unit.start ?? start).includes("// BEGIN PREAMBLE");
  }

  directivesOf(type: string): PlacedDirective[] {
    return this.directives.filter(({ directive }) => directive.type === type);
  }

  /** The module's name that a use at `offset` in the document can see. */
  lookup(name: string, offset: number): Global | undefined {
    const global = this.globals.find(name);
    return global && this.isVisible(global, offset) ? global : undefined;
  }

  isVisible({ unit, declaration }: Global, offset: number): boolean {
    const isOrderFree = declaration.kind === "label" || this.isFromGcc || this.isFragment;
    return isOrderFree || unit.start + declaration.start <= offset;
  }

  #declare(placed: Placed): void {
    const first = this.globals.add({ ...placed, best: placed });
    if (!first) return;
    this.redeclarations.push({ later: placed, earlier: first.best, first });
    const isSameName = keyOf(first.declaration) === keyOf(placed.declaration);
    if (isSameName && isDefining(placed.declaration) && !isDefining(first.best.declaration))
      first.best = placed;
  }

  #addFile({ unit, directive }: PlacedDirective): void {
    const index = literalValue(child(directive, "index"));
    if (index === undefined || this.files.has(index)) return;
    const name = unquote(child(directive, "path"));
    const folders = /^([a-z]:)?[\\/]/i.test(name) ? [] : children(directive, "directory").map(unquote);
    const path = [...folders.filter(Boolean), name].join("/");
    this.files.set(index, {
      index,
      path,
      start: unit.start + directive.start,
      end: unit.start + directive.end,
    });
  }
}

/** A module begins at a dump's banner, or at a second `.version`. */
export function splitModules(units: readonly Unit[], text: string): Module[] {
  const modules: Module[] = [];
  let first = 0;
  let hasVersion = false;
  const endBefore = (index: number) => {
    const start = modules.at(-1)?.end ?? 0;
    modules.push(new Module(units.slice(first, index), start, units[index]?.start ?? text.length, text));
    first = index;
    hasVersion = false;
  };
  units.forEach(({ type }, index) => {
    if (hasVersion && (type === "dump_banner" || type === "version_directive")) endBefore(index);
    hasVersion ||= type === "version_directive";
  });
  endBefore(units.length);
  return modules;
}
