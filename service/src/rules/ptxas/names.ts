// Names that are declared twice, never defined, or aliased.

import { counted } from "../../document/index.ts";
import { error, type Finding, withRelated } from "../../findings/index.ts";
import { findSpecialRegister, PREDEFINED_NAME, quote } from "../../isa/index.ts";
import { alignmentOf, type Declaration, type Module } from "../../model/index.ts";
import { inModule } from "../examples.ts";
import type { CheckedModule, ModuleSubject } from "../results.ts";
import { defineRule, type Findings } from "../rule.ts";
import { describeKind, describeType } from "../wording.ts";
import { isStray, isStrayBlock, straysIn } from "./placement.ts";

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
    if (before.length !== now.length) return `with ${counted(before.length || "no", noun)}`;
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

/** The end of a message that begins "`f` was declared". `first` sets the linkage, which later declarations may leave out. */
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

function redeclared(code: string, later: Declaration, earlier: Declaration, message: string): Finding {
  return withRelated(error(code, later, message), earlier, "the earlier declaration is here");
}

function* checkRedeclarations({
  module: { header, globals },
  distrusted,
}: ModuleSubject): Generator<Finding> {
  for (const { later, earlier, first } of globals.redeclarations) {
    if (
      later.isBroken ||
      earlier.isBroken ||
      first.isBroken ||
      isStray(later, header) ||
      isStray(first, header)
    ) {
      distrusted.add(first);
      continue;
    }
    const { isCode } = later;
    const isExternal = earlier.linkage === ".extern" || later.linkage === ".extern";
    // GCC's assembler moves prototypes ahead of definitions.
    const isRepeat = isCode ? earlier.hasBody && (later.hasBody || !header.isFromGcc) : !isExternal;
    if (later.kind !== earlier.kind || isRepeat) {
      const verb = earlier.hasBody ? "defined" : "declared";
      const message = `${quote(later.name)} is already ${verb}, as ${describeKind(earlier)}`;
      yield redeclared("duplicate-name", later, earlier, message);
    } else {
      const conflict = isCode ? functionConflict(first, later) : variableConflict(earlier, later);
      if (!conflict) continue;
      const message = `${quote(later.name)} was declared ${conflict}`;
      yield redeclared("conflicting-declaration", later, isCode ? first : earlier, message);
    }
    distrusted.add(first);
  }
}

/** A section's labels are compared across the module. */
function clashesIn({ units, header }: Module) {
  return units.flatMap((unit) =>
    unit.kind === "section_directive" || isStrayBlock(unit, header) ? [] : unit.scopes.clashes,
  );
}

/** Names declared twice in one scope. Which was meant is not known, so neither is trusted. */
function* checkClashes({ module, distrusted }: ModuleSubject): Generator<Finding> {
  for (const [later, earlier] of module.fact(clashesIn, undefined)) {
    distrusted.add(earlier).add(later);
    if (later.isBroken || earlier.isBroken) continue;
    const name = later.count !== undefined && earlier.count === undefined ? earlier.name : later.name;
    const message = `${quote(name)} is already declared, as ${describeKind(earlier)}`;
    yield redeclared("duplicate-name", later, earlier, message);
  }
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

function doubtfulNamesIn(module: Module): { reserved: Declaration[]; bodiless: Declaration[] } {
  const reserved: Declaration[] = [];
  const bodiless: Declaration[] = [];
  for (const declaration of module.globals.names.values()) {
    const { name, kind, linkage, isBroken, hasBody, count } = declaration;
    if (linkage === ".extern" || isBroken || kind === "label") continue;
    if ((findSpecialRegister(name) || name === PREDEFINED_NAME) && count === undefined)
      reserved.push(declaration);
    else if (declaration.isCode && !hasBody && !module.definitionOf(declaration).hasBody)
      bodiless.push(declaration);
  }
  return { reserved, bodiless };
}

function* checkDefinitions(whole: CheckedModule): Findings {
  const { module, damage } = whole;
  // A syntax error may have kept a name from being defined.
  const hasStrays = straysIn(whole).length > 0;
  const aliases = new Set<string>();
  for (const directive of module.statementsOf("alias_directive")) {
    const name = directive.name?.text ?? "";
    const [alias, aliasee] = [name, directive.aliasee?.text ?? ""].map((text) =>
      module.lookup(text, directive.start),
    );
    const definition = alias && module.definitionOf(alias);
    const isTaken = aliases.has(name) || (definition?.hasBody && definition.start < directive.start);
    aliases.add(name);
    if (!alias || !aliasee || alias.isBroken || aliasee.isBroken) continue;
    const fault = isTaken ? `${quote(name)} is already defined` : aliasFault(alias, aliasee);
    if (fault) yield error("invalid-directive", directive, fault);
  }
  const { isFragment, isFromGcc } = module.header;
  if (isFragment) return;
  const { reserved, bodiless } = module.fact(doubtfulNamesIn, undefined);
  for (const declaration of reserved) {
    const { name } = declaration;
    const message =
      name === PREDEFINED_NAME
        ? `ptxas keeps the name ${quote(name)} for itself`
        : `${quote(name)} is a special register`;
    yield error("duplicate-name", declaration, message);
  }
  for (const declaration of hasStrays || isFromGcc ? [] : bodiless) {
    const { name } = declaration;
    if (aliases.has(name) || damage.mentions(name)) continue;
    const message = `${quote(name)} is never defined; give it a body, or declare it \`.extern\``;
    yield error("undefined-function", declaration, message);
  }
}

export const NAMES = defineRule({
  explains: {
    "duplicate-name": {
      severity: "error",
      summary: "A name, or a `.file` number, is declared twice in one scope.",
      details:
        "Labels and variables share one namespace, and parameters share the scope of the outermost block of the body. A prototype may be repeated until the definition.",
      wrong: ".entry k() {\n  .reg .b32 r<4>;\n  .reg .f32 r2;\n}",
      right: ".entry k() {\n  .reg .b32 r<4>;\n  .reg .f32 f2;\n}",
    },
    "conflicting-declaration": {
      severity: "error",
      summary: "A prototype or `.extern` differs from a later declaration.",
      wrong: ".func f(.param .b32 a);\n.func f(.param .b64 a) { ret; }",
      right: ".func f(.param .b64 a);\n.func f(.param .b64 a) { ret; }",
    },
    "undefined-function": {
      severity: "error",
      summary: "A prototype has no body, alias or `.extern`.",
      wrong: inModule(".func f();"),
      right: inModule(".extern .func f();"),
    },
  },
  declarations(subject) {
    const findings = [...checkRedeclarations(subject), ...checkClashes(subject)];
    return subject.setting.hasMacros ? [] : findings;
  },
  statements: {
    alias_directive(context, { name, aliasee }) {
      for (const each of [name, aliasee]) if (each) context.use(each);
    },
  },
  module: checkDefinitions,
});
