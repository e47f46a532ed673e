// `.loc` directives, and what debug information must agree on across a module.

import { shifted } from "../../document/index.ts";
import { error, type Finding, warning } from "../../findings/index.ts";
import { quote } from "../../isa/index.ts";
import { literalValue, type Module, type Syntax } from "../../model/index.ts";
import type { Context } from "../context.ts";
import { type CheckedModule, type NamedSpan, notesInModule } from "../results.ts";
import { defineRule, type Findings } from "../rule.ts";
import { baseOf, checkSectionName } from "./debug-data.ts";
import { straysIn } from "./placement.ts";
import { demand } from "./platform.ts";
import { checkSpacing } from "./syntax.ts";

class Positions {
  /** The places of `.loc` directives, and those of `inlined_at` that no earlier `.loc` of the segment gave. */
  readonly places = new Set<string>();
  readonly unseenPlaces: NamedSpan[] = [];
  /** The labels named by `function_name`. */
  readonly inlinedNames = new Map<string, NamedSpan>();
}

type Noted = ReturnType<typeof notesInModule<Positions>>;

function placeOf({ file, line, column }: Syntax<"location_directive" | "inlined_at">): string {
  return `${literalValue(file)} ${literalValue(line)} ${literalValue(column)}`;
}

function checkLocation(context: Context, location: Syntax<"location_directive">): void {
  const { places, unseenPlaces, inlinedNames } = context.notes(Positions);
  const { function_name: label, inlined_at: inlinedAt } = location;
  checkSpacing(context, location);
  if (label && inlinedAt) {
    const base = baseOf(label);
    checkSectionName(context, base);
    const name = placeOf(inlinedAt);
    if (!places.has(name)) unseenPlaces.push({ start: inlinedAt.start, end: inlinedAt.end, name });
    if (inlinedNames.size === 0) demand(context, "`inlined_at`", inlinedAt, "@7.0");
    const { kind, text, start, end } = base;
    if (kind === "identifier" && !inlinedNames.has(text)) inlinedNames.set(text, { start, end, name: text });
  }
  places.add(placeOf(location));
}

function* checkFiles(module: Module): Generator<Finding> {
  if (module.files.size === module.directivesOf("file_directive").length) return;
  for (const { index, start, isBroken } of module.statementsOf("file_directive")) {
    const first = module.files.get(literalValue(index) ?? -1);
    if (index && first && first.directive.start !== start && !isBroken) {
      yield error("duplicate-name", index, `there is already a \`.file ${first.index}\``);
    }
  }
}

/** ptxas minds only if the line ends up in the code. Sections cut from a file get one warning, not thousands. */
function checkInlinedNames({ sectionLabels }: Module, all: Noted): Finding[] {
  for (const { notes, shift } of all) {
    for (const label of notes.inlinedNames.values()) {
      if (sectionLabels.byName.has(label.name)) continue;
      return [
        warning("undeclared-name", shifted(label, shift), `no section has the label ${quote(label.name)}`),
      ];
    }
  }
  return [];
}

function* checkInlining(all: Noted): Generator<Finding> {
  const seen = new Set<string>();
  let merged = 0;
  for (const [index, { notes, shift }] of all.entries()) {
    for (const place of notes.unseenPlaces) {
      for (; merged < index; merged++) for (const each of all[merged]?.notes.places ?? []) seen.add(each);
      if (seen.has(place.name)) continue;
      seen.add(place.name);
      yield error(
        "invalid-directive",
        shifted(place, shift),
        `no earlier \`.loc\` has the position ${place.name}`,
      );
    }
  }
}

function* checkAgreement(whole: CheckedModule): Findings {
  const { module, damage } = whole;
  if (!module.header.isFromGcc) yield* checkFiles(module);
  for (const label of module.sectionLabels.repeats) {
    yield error("duplicate-name", label, `${quote(label.name)} is already declared, as a label`);
  }
  // A fragment or a syntax error may hide a `.loc` or a label.
  if (module.header.isFragment || damage.touches(module) || straysIn(whole).length > 0) return;
  const all = notesInModule(whole, Positions);
  yield* checkInlinedNames(module, all);
  yield* checkInlining(all);
}

export const DEBUG_POSITIONS = defineRule({
  statements: { location_directive: checkLocation },
  module: checkAgreement,
});
