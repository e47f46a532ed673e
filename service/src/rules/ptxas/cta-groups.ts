// All of a function's `tcgen05` instructions must be for one `.cta_group`.

import { shifted } from "../../document/index.ts";
import { error, withRelated } from "../../findings/index.ts";
import { quote } from "../../isa/index.ts";
import type { Instruction } from "../../model/index.ts";
import type { Context } from "../context.ts";
import { type CheckedModule, type NamedSpan, notesIn } from "../results.ts";
import { defineRule, type Findings } from "../rule.ts";

/** The first use of each. */
class Groups extends Map<string, NamedSpan> {}

function noteGroup(context: Context, { mnemonic, syntax }: Instruction): void {
  const word =
    mnemonic.opcode === "tcgen05" && syntax.modifier.find(({ text }) => text.startsWith(".cta_group::"));
  if (word && !context.notes(Groups).has(word.text))
    context.notes(Groups).set(word.text, { start: word.start, end: word.end, name: word.text });
}

function* checkGroups(whole: CheckedModule): Findings {
  for (const part of whole.noted.has(Groups) ? whole.parts : []) {
    const [first, ...rest] = notesIn(part.checked, Groups).flatMap(({ notes, shift }) =>
      [...notes.values()].map((each) => shifted(each, shift)),
    );
    const other = rest.find(({ name }) => name !== first?.name);
    if (!part.unit || !first || !other) continue;
    const message = `a function cannot use both ${quote(first.name)} and ${quote(other.name)} in \`tcgen05\``;
    yield withRelated(error("conflicting-modifier", other, message), first, "the other is here");
  }
}

export const CTA_GROUPS = defineRule({
  soundInstruction: noteGroup,
  module: checkGroups,
});
