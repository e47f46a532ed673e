// Checks a unit, unless its text, its setting and the module's names that it uses are all as they were.
import type { Declaration } from "../analysis/declarations.ts";
import type { Module } from "../analysis/module.ts";
import type { Steps } from "../analysis/steps.ts";
import { isDefinition } from "../analysis/syntax.ts";
import type { Unit } from "../analysis/unit.ts";
import { isMissingBrace } from "./brackets.ts";
import { Context, type Findings, type Setting } from "./context.ts";
import { checkStatements, reportClashes } from "./statements.ts";
import { foldWrongDeclarations } from "./wrong-declarations.ts";

export interface Surroundings {
  readonly module: Module;
  readonly setting: Setting;
  /** The setting as text, to compare. */
  readonly key: string;
  /** The module's names that are declared in conflicting ways. */
  readonly contested: ReadonlySet<Declaration>;
}

interface Entry {
  readonly key: string;
  readonly dependencies: ReadonlyMap<string, string>;
  readonly findings: Findings;
}

const entries = new WeakMap<Unit, Entry>();
const fingerprints = new WeakMap<Declaration, string>();
const PLACES = new Set(["start", "end", "statement"]);

/** What a unit can learn of one of the module's names. Editing a callee's body does not change it. */
function fingerprint({ module, contested }: Surroundings, unit: Unit, name: string): string {
  const global = module.lookup(name, unit.end - 1);
  if (!global) return "";
  if (contested.has(global.declaration)) return global.unit === unit ? "own, contested" : "contested";
  if (global.unit === unit) return "own";
  let text = fingerprints.get(global.declaration);
  if (text === undefined) {
    text = JSON.stringify(global.declaration, (key, value) => (PLACES.has(key) ? undefined : value));
    fingerprints.set(global.declaration, text);
  }
  return text;
}

export function cachedFindings(surroundings: Surroundings, unit: Unit): Findings | undefined {
  const entry = entries.get(unit);
  if (entry?.key !== surroundings.key) return undefined;
  for (const [name, known] of entry.dependencies) {
    if (fingerprint(surroundings, unit, name) !== known) return undefined;
  }
  return entry.findings;
}

export function* checkUnit(surroundings: Surroundings, unit: Unit): Steps<Findings> {
  const { module, setting, key, contested } = surroundings;
  const { root, scopes, clashes } = yield* unit.read();
  const dependencies = new Map<string, string>();
  const context = new Context(setting, scopes, (name, offset) => {
    if (!dependencies.has(name)) dependencies.set(name, fingerprint(surroundings, unit, name));
    const declaration = module.lookup(name, unit.start + offset)?.declaration;
    return declaration && contested.has(declaration) ? { ...declaration, isBroken: true } : declaration;
  });
  // A prototype's parameters may share a name, and a section's labels are compared across the module.
  const isInBody = ([{ kind }]: readonly [Declaration, Declaration]) =>
    kind !== "parameter" || isDefinition(unit.type);
  if (unit.type !== "section_directive") reportClashes(context, clashes.filter(isInBody));
  context.isInKernel = unit.type === "kernel_definition";
  yield* checkStatements(context, root, unit.hasError && isMissingBrace(unit.text));
  foldWrongDeclarations(context, root);
  entries.set(unit, { key, dependencies, findings: context.findings });
  return context.findings;
}
