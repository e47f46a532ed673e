// What debug information must agree on across a module.
import type { Module } from "../analysis/module.ts";
import { child, literalValue } from "../analysis/syntax.ts";
import type { Unit } from "../analysis/unit.ts";
import type { Findings } from "./context.ts";
import { error, placed, warning } from "./report.ts";
import type { Diagnostic } from "./types.ts";
import { quote } from "./wording.ts";

function* checkFiles(module: Module): Generator<Diagnostic> {
  for (const { unit, directive } of module.directivesOf("file_directive")) {
    const node = child(directive, "index");
    const first = module.files.get(literalValue(node) ?? -1);
    if (node && first && first.start !== unit.start + directive.start && !directive.isBroken) {
      yield error("duplicate-name", placed(node, unit), `there is already a \`.file ${first.index}\``);
    }
  }
}

function* checkLabels(checked: ReadonlyMap<Unit, Findings>, isWhole: boolean): Generator<Diagnostic> {
  const labels = new Set<string>();
  for (const [unit, { debugLabels }] of checked) {
    for (const label of debugLabels) {
      const { name } = label;
      if (labels.has(name))
        yield error("duplicate-name", placed(label, unit), `${quote(name)} is already declared, as a label`);
      labels.add(name);
    }
  }
  if (!isWhole) return;
  // ptxas minds only if the line ends up in the code. Sections cut from a file get one warning, not thousands.
  for (const [unit, { inlinedNames }] of checked) {
    for (const label of inlinedNames.values()) {
      if (labels.has(label.name)) continue;
      yield warning("undeclared-name", placed(label, unit), `no section has the label ${quote(label.name)}`);
      return;
    }
  }
}

function* checkInlining(checked: ReadonlyMap<Unit, Findings>): Generator<Diagnostic> {
  const seen = new Set<string>();
  const earlier: Findings[] = [];
  for (const [unit, findings] of checked) {
    for (const place of findings.unseenPlaces) {
      for (const { places } of earlier.splice(0)) for (const each of places) seen.add(each);
      if (seen.has(place.name)) continue;
      seen.add(place.name);
      yield error(
        "invalid-directive",
        placed(place, unit),
        `no earlier \`.loc\` has the position ${place.name}`,
      );
    }
    earlier.push(findings);
  }
}

/** `isWhole` is false where a fragment, a macro or a syntax error may hide a `.loc` or a label. */
export function* checkDebugInformation(
  module: Module,
  checked: ReadonlyMap<Unit, Findings>,
  isWhole: boolean,
): Generator<Diagnostic> {
  if (!module.isFromGcc) yield* checkFiles(module);
  yield* checkLabels(checked, isWhole);
  if (isWhole) yield* checkInlining(checked);
}
