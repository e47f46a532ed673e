// The module's names: declared twice, never defined, or aliased.
import type { Declaration } from "../analysis/declarations.ts";
import type { Module } from "../analysis/module.ts";
import type { Unit } from "../analysis/unit.ts";
import { findSpecialRegister } from "../isa/index.ts";
import { error, placed } from "./report.ts";
import { alignmentOf } from "./sizes.ts";
import type { Diagnostic } from "./types.ts";
import { describeKind, describeType, plural, quote } from "./wording.ts";

function describeParameter(parameter: Declaration): string {
  const alignment = parameter.space === ".param" && parameter.alignment !== undefined;
  const isNatural =
    !alignment || alignmentOf(parameter) === alignmentOf({ ...parameter, alignment: undefined });
  const suffix = isNatural ? "" : ` aligned to ${parameter.alignment}`;
  return `${quote(parameter.space ?? "")} ${describeType(parameter)}${suffix}`;
}

/** How `earlier` differs from `later`. */
function signatureDifference(earlier: Declaration, later: Declaration, isAlias = false): string | undefined {
  for (const [noun, list] of [
    ["result", "results"],
    ["parameter", "parameters"],
  ] as const) {
    const [before = [], now = []] = [earlier, later].map(({ signature }) =>
      signature?.[list].map(describeParameter),
    );
    if (before.length !== now.length) return `with ${plural(before.length, noun)}`;
    const index = before.findIndex((each, at) => each !== now[at]);
    if (index >= 0) return `with ${before[index]} as ${noun} ${index + 1}`;
  }
  const [before, now] = [earlier, later].map(
    ({ signature }) => new Set(signature?.directives.filter((each) => !isAlias || each === ".noreturn")),
  );
  for (const directive of before ?? []) if (!now?.has(directive)) return `with ${quote(directive)}`;
  for (const directive of now ?? []) if (!before?.has(directive)) return `without ${quote(directive)}`;
  return undefined;
}

/** Follows "was declared". `first` sets the linkage, which later declarations may leave out. */
function functionConflict(first: Declaration, later: Declaration): string | undefined {
  const keepsLinkage = later.linkage === first.linkage || (!later.linkage && first.linkage !== ".extern");
  if (!keepsLinkage) return first.linkage ? quote(first.linkage) : `without ${quote(later.linkage ?? "")}`;
  return signatureDifference(first, later);
}

function variableConflict(earlier: Declaration, later: Declaration): string | undefined {
  if (earlier.linkage === ".extern" && !later.linkage)
    return "`.extern`, so its definition must be `.visible`";
  const isUnsized = [earlier, later].some(({ dimensions }) => dimensions?.[0] === 0);
  const [before, now] = [earlier, later].map((each) =>
    describeType(isUnsized ? { ...each, dimensions: each.dimensions?.with(0, 0) } : each),
  );
  return before === now ? undefined : `as ${describeType(earlier)}`;
}

export interface Redeclarations {
  readonly contested: ReadonlySet<Declaration>;
  readonly diagnostics: readonly Diagnostic[];
}

export function checkRedeclarations(module: Module, strays: ReadonlySet<Unit>): Redeclarations {
  const contested = new Set<Declaration>();
  const diagnostics: Diagnostic[] = [];
  for (const redeclaration of module.redeclarations) {
    const { unit, declaration: later } = redeclaration.later;
    const [first, earlier] = [redeclaration.first.declaration, redeclaration.earlier.declaration];
    if (
      later.isBroken ||
      earlier.isBroken ||
      first.isBroken ||
      strays.has(unit) ||
      strays.has(redeclaration.first.unit)
    ) {
      contested.add(first);
      continue;
    }
    const isCode = later.kind === "function" || later.kind === "kernel";
    const isExternal = earlier.linkage === ".extern" || later.linkage === ".extern";
    // GCC's assembler moves prototypes ahead of definitions.
    const isRepeat = isCode ? earlier.hasBody && (later.hasBody || !module.isFromGcc) : !isExternal;
    const span = placed(later, unit);
    if (later.kind !== earlier.kind || isRepeat) {
      const verb = earlier.hasBody ? "defined" : "declared";
      diagnostics.push(
        error("duplicate-name", span, `${quote(later.name)} is already ${verb}, as ${describeKind(earlier)}`),
      );
    } else {
      const conflict = isCode ? functionConflict(first, later) : variableConflict(earlier, later);
      if (!conflict) continue;
      diagnostics.push(
        error("conflicting-declaration", span, `${quote(later.name)} was declared ${conflict}`),
      );
    }
    contested.add(first);
  }
  return { contested, diagnostics };
}

function aliasFault(alias: Declaration, aliasee: Declaration): string | undefined {
  const other = [alias, aliasee].find(({ kind }) => kind !== "function");
  if (other) return `\`.alias\` takes functions, but ${quote(other.name)} is ${describeKind(other)}`;
  if (alias === aliasee) return "a function cannot be its own alias";
  if (aliasee.linkage === ".extern" || aliasee.linkage === ".weak") {
    return `${quote(aliasee.name)} is ${quote(aliasee.linkage)}, so it cannot have an alias`;
  }
  const difference = signatureDifference(aliasee, alias, true);
  return difference && `${quote(aliasee.name)} was declared ${difference}, unlike its alias`;
}

/** `isExplained` tells the names that a syntax error may have kept from being declared. */
export function* checkDefinitions(
  module: Module,
  isExplained: (name: string) => boolean,
): Generator<Diagnostic> {
  const aliases = new Set<string>();
  for (const { unit, directive } of module.directivesOf("alias_directive")) {
    const span = placed(directive, unit);
    const [alias, aliasee] = directive.children.map(({ text }) => module.lookup(text, span.start));
    const name = directive.children[0]?.text ?? "";
    const isDefined = alias?.best.declaration.hasBody && alias.best.unit.start < span.start;
    const isTaken = aliases.has(name) || isDefined;
    aliases.add(name);
    if (!alias || !aliasee || alias.declaration.isBroken || aliasee.declaration.isBroken) continue;
    const fault = isTaken
      ? `${quote(name)} is already defined`
      : aliasFault(alias.declaration, aliasee.declaration);
    if (fault) yield error("invalid-directive", span, fault);
  }
  if (module.isFragment) return;
  for (const { unit, declaration, best } of module.globals.values()) {
    const { name, kind, linkage, isBroken } = declaration;
    if (linkage === ".extern" || isBroken || kind === "label") continue;
    if (findSpecialRegister(name) && declaration.count === undefined) {
      yield error("duplicate-name", placed(declaration, unit), `${quote(name)} is a special register`);
    } else if ((kind === "function" || kind === "kernel") && !best.declaration.hasBody) {
      if (aliases.has(name) || isExplained(name) || module.isFromGcc) continue;
      const message = `${quote(name)} is never defined; give it a body, or declare it \`.extern\``;
      yield error("undefined-function", placed(declaration, unit), message);
    }
  }
}
