// Answers navigation's questions from a snapshot, reading only the units that a question touches.
import type { Span } from "../document/index.ts";
import type { Module, Placed } from "./module.ts";
import { keyOf, splitIndex } from "./name-table.ts";
import type { Reference } from "./references.ts";
import { resolveLocal, scopeAt } from "./scopes.ts";
import { firstIndex, lastStarted } from "./search.ts";
import type { Snapshot } from "./snapshot.ts";
import { isDefinition } from "./syntax.ts";
import type { Analysis, Occurrence, PtxFunction, PtxSymbol } from "./types.ts";
import type { Unit } from "./unit.ts";

/** A declaration with its scope in the unit; with none, it belongs to the module. */
interface Meaning extends Placed {
  readonly scope?: Span;
}

function shift({ start, end }: Span, unit: Unit): Span {
  return { start: unit.start + start, end: unit.start + end };
}

function within(unit: Unit, offset: number): number {
  return Math.min(offset, unit.end) - unit.start;
}

function isDebugData({ type }: Unit): boolean {
  return type === "section_directive" || type === "dwarf_directive";
}

export class Queries implements Analysis {
  readonly modules: readonly Module[];
  readonly #units: readonly Unit[];
  readonly #debugNames = new Map<string, Map<string, Meaning>>();

  constructor({ modules, units }: Snapshot) {
    this.modules = modules;
    this.#units = units;
  }

  moduleAt(offset: number): Module {
    return lastStarted(this.modules, Math.max(offset, 0)) as Module;
  }

  functionAt(offset: number): PtxFunction | undefined {
    const unit = this.#unitAt(offset);
    const own = unit && isDefinition(unit.type) ? unit.declarations[0] : undefined;
    if (!unit || !own) return undefined;
    return {
      start: unit.start,
      end: unit.end,
      name: own.name,
      kind: own.kind === "kernel" ? "kernel" : "function",
    };
  }

  occurrenceAt(offset: number): Occurrence | undefined {
    const near = this.occurrencesIn({ start: offset - 1, end: offset + 1 });
    return near.find(({ end }) => end > offset) ?? near[0];
  }

  occurrencesIn({ start, end }: Span): Occurrence[] {
    const found: Occurrence[] = [];
    const overlapping = <Item extends Span>(items: readonly Item[], base: number) =>
      items.slice(
        firstIndex(items, (item) => base + item.end > start),
        firstIndex(items, (item) => base + item.start >= end),
      );
    for (const unit of overlapping(this.#units, 0)) {
      for (const reference of overlapping(unit.names.references, unit.start)) {
        found.push(this.#occurrence(reference, unit));
      }
    }
    return found;
  }

  occurrencesOf(symbol: PtxSymbol): Occurrence[] {
    const { name, range, declaration } = symbol;
    const home = this.#unitAt(declaration.start);
    const stem = range?.stem ?? name;
    const mayUse = (unit: Unit) =>
      symbol.isModuleLevel ||
      (symbol.space !== ".reg" && (isDebugData(unit) || home?.type === "section_directive"));
    const found: Occurrence[] = [];
    for (const unit of this.moduleAt(declaration.start).units) {
      if (unit !== home && !(mayUse(unit) && unit.text.includes(stem))) continue;
      for (const reference of unit.names.references) {
        if (range ? !reference.name.startsWith(stem) : reference.name !== name) continue;
        const occurrence = this.#occurrence(reference, unit);
        const other = occurrence.symbol;
        if (other?.declaration.start !== declaration.start) continue;
        const index = other.range?.index;
        if (index === undefined || range?.index === undefined || index === range.index)
          found.push(occurrence);
      }
    }
    return found;
  }

  resolve(name: string, offset: number): PtxSymbol | undefined {
    const unit = this.#unitAt(offset);
    const local = unit && resolveLocal(unit.names.scopes, name, within(unit, offset));
    let meaning: Meaning | undefined = local && { ...local, unit };
    if (unit && isDebugData(unit)) meaning = this.#debugMeaning(name, this.moduleAt(offset));
    meaning ??= this.moduleAt(offset).lookup(name, offset)?.best;
    return meaning && this.#symbol(meaning, name);
  }

  symbolsInScope(offset: number): PtxSymbol[] {
    const visible = new Map<string, Meaning>();
    const add = (meaning: Meaning) => {
      const key = keyOf(meaning.declaration);
      if (!visible.has(key)) visible.set(key, meaning);
    };
    const unit = this.#unitAt(offset);
    const at = unit ? within(unit, offset) : 0;
    for (let scope = unit && scopeAt(unit.names.scopes, at); unit && scope; scope = scope.parent) {
      for (const { declaration } of scope.names.values()) {
        if (declaration.kind === "label" || declaration.end <= at) add({ unit, declaration, scope });
      }
    }
    const module = this.moduleAt(offset);
    for (const global of module.globals.values()) if (module.isVisible(global, offset)) add(global.best);
    return [...visible.values()].map((meaning) => this.#symbol(meaning, meaning.declaration.name));
  }

  /** A function with no closing brace goes on past its last statement, where the user may be typing. */
  #unitAt(offset: number): Unit | undefined {
    const unit = lastStarted(this.#units, offset);
    return unit && (offset <= unit.end || unit.isUnclosed) ? unit : undefined;
  }

  #occurrence(reference: Reference, unit: Unit): Occurrence {
    const { name, isAddress } = reference;
    const meaning = this.#meaning(reference, unit);
    const symbol = meaning && this.#symbol(meaning, name);
    const role = isAddress && (symbol?.space ?? ".reg") === ".reg" ? "read" : reference.role;
    return { ...shift(reference, unit), name, role, symbol };
  }

  #meaning({ name, declaration, start, role, isDebugData }: Reference, unit: Unit): Meaning | undefined {
    const local = declaration && unit.names.locals.get(declaration);
    if (local) return { ...local, unit };
    const module = this.moduleAt(unit.start);
    if (isDebugData) return this.#debugMeaning(name, module);
    if (!declaration || role !== "declaration") return module.lookup(name, unit.start + start)?.best;
    const isOfModule = lastStarted(unit.declarations, start)?.start === start;
    if (isOfModule) return module.globals.get(keyOf(declaration))?.best;
    // A name declared twice means its first declaration. A `.callprototype`'s parameters mean nothing.
    const first = scopeAt(unit.names.scopes, start)?.names.get(keyOf(declaration));
    return first && declaration.kind !== "parameter" ? { ...first, unit } : undefined;
  }

  /** Debug data can name a section's label, a name of the module, or a label or variable in any function. */
  #debugMeaning(name: string, module: Module): Meaning | undefined {
    return (
      this.#localsOf(module, "sections").get(name) ??
      module.globals.find(name)?.best ??
      this.#localsOf(module, "functions").get(name)
    );
  }

  #localsOf(module: Module, owners: "sections" | "functions"): Map<string, Meaning> {
    const key = `${module.start} ${owners}`;
    const known = this.#debugNames.get(key);
    if (known) return known;
    const names = new Map<string, Meaning>();
    for (const unit of module.units) {
      if (owners === "functions" ? !isDefinition(unit.type) : !isDebugData(unit) || !unit.text.includes(":"))
        continue;
      for (const local of unit.names.locals.values()) {
        const { name, space } = local.declaration;
        if (space !== ".reg" && !names.has(name)) names.set(name, { ...local, unit });
      }
    }
    this.#debugNames.set(key, names);
    return names;
  }

  #symbol({ unit, declaration, scope }: Meaning, name: string): PtxSymbol {
    const { kind, space, type, vector, count, name: stem } = declaration;
    const index = count !== undefined && name !== stem ? splitIndex(name)?.index : undefined;
    const { start, end } = this.moduleAt(unit.start);
    return {
      id: `${unit.start + declaration.start} ${index ?? ""}`,
      name: stem + (index ?? ""),
      kind,
      space,
      type,
      vector,
      range: count === undefined ? undefined : { stem, count, index },
      declaration: shift(declaration, unit),
      statement: shift(declaration.statement, unit),
      scope: scope ? shift(scope, unit) : { start, end },
      isModuleLevel: !scope,
    };
  }
}
