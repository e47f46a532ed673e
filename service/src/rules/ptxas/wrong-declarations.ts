// A declaration with the wrong type or state space makes nearly every use fail. That is one mistake.

import { addTo, counted } from "../../document/index.ts";
import { type Finding, movedFinding, withRelated } from "../../findings/index.ts";
import { quote } from "../../isa/index.ts";
import type { Declaration, Instruction } from "../../model/index.ts";
import type { Context } from "../context.ts";
import { notesIn, type Part } from "../results.ts";
import { defineRule } from "../rule.ts";

/** Up to this many failing uses are each reported. */
const MAX_SHOWN = 3;
/** Some uses, such as `mov.b32`, fit the wrong type too. */
const FAILING_SHARE = 2 / 3;

/** The declarations that each error about an operand may be the fault of. */
class Suspects extends Map<Finding, ReadonlySet<Declaration>> {}

function noteSuspects(context: Context, { start, names }: Instruction): void {
  const { findings } = context.result;
  if (findings.length === 0 || (findings.at(-1)?.start ?? -1) < start) return;
  for (const found of findings.slice(findings.findLastIndex((each) => each.start < start) + 1)) {
    if (found.code !== "operand-type" && found.code !== "call-mismatch") continue;
    const within = names.filter((name) => found.start <= name.start && name.end <= found.end);
    context.notes(Suspects).set(found, new Set(within.flatMap(({ declaration }) => declaration ?? [])));
  }
}

function keyOf({ start, message }: Finding): string {
  return `${start} ${message}`;
}

/** Keeps the first error about each such declaration, with a count of the others, which map to nothing. */
function fold({ checked }: Part, replacements: Map<string, Finding | undefined>): void {
  const errorsAbout = new Map<Declaration, Finding[]>();
  for (const { notes, shift } of notesIn(checked, Suspects)) {
    for (const [finding, declarations] of notes)
      for (const declaration of declarations) addTo(errorsAbout, declaration, movedFinding(finding, shift));
  }
  const suspected = new Map([...errorsAbout].filter(([, errors]) => errors.length > MAX_SHOWN));
  const instructions = new Map<Declaration, number>();
  for (const { result } of suspected.size > 0 ? checked : []) {
    for (const [declaration, tally] of result.uses) {
      if (suspected.has(declaration))
        instructions.set(declaration, tally.instructions + (instructions.get(declaration) ?? 0));
    }
  }

  for (const [declaration, errors] of suspected) {
    const [first, ...rest] = errors;
    if (!first || errors.length < FAILING_SHARE * (instructions.get(declaration) ?? 0)) continue;
    const { name, count } = declaration;
    const subject = quote(count === undefined ? name : `${name}<${count}>`);
    const message = `${first.message}; ${counted(rest.length, "more use")} of ${subject} fail, so check its declaration`;
    for (const key of rest.map(keyOf)) if (!replacements.has(key)) replacements.set(key, undefined);
    replacements.set(keyOf(first), withRelated({ ...first, message }, declaration, "it is declared here"));
  }
}

export const WRONG_DECLARATIONS = defineRule({
  statements: { instruction: noteSuspects },
  review(findings, { parts, noted }) {
    if (findings.length <= MAX_SHOWN || !noted.has(Suspects)) return findings;
    const replacements = new Map<string, Finding | undefined>();
    for (const part of parts) fold(part, replacements);
    return findings.flatMap((each) =>
      replacements.has(keyOf(each)) ? (replacements.get(keyOf(each)) ?? []) : each,
    );
  },
});
