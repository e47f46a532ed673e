// A module's `.const` variables must fit in one bank.

import { error } from "../../findings/index.ts";
import { quote } from "../../isa/index.ts";
import { type Declaration, isName, plainIntegerCount, type Syntax, sizeOf } from "../../model/index.ts";
import type { Context } from "../context.ts";
import { type CheckedModule, notesInModule } from "../results.ts";
import { defineRule, type Findings } from "../rule.ts";

const MAX_CONSTANT_BYTES = 65_536;

/** The bytes of each that a segment defines. */
class Constants extends Map<Declaration, number> {}

/** An array with no size is as long as its initializer. 0 where the size is not known. */
function bytesOf(declaration: Declaration, value: Syntax | undefined): number {
  const [first, ...inner] = declaration.dimensions ?? [];
  if (first !== 0 || value?.kind !== "initializer_list") return sizeOf(declaration) || 0;
  return (
    sizeOf({ ...declaration, dimensions: [plainIntegerCount(value) ?? value.children.length, ...inner] }) || 0
  );
}

function noteConstants(context: Context, { declarator }: Syntax<"variable_declaration">): void {
  for (const { name, value } of declarator) {
    const declaration = name && isName(name) ? name.declaration : undefined;
    if (declaration?.space !== ".const" || declaration.linkage === ".extern") continue;
    if (!context.result.faulty.includes(declaration))
      context.notes(Constants).set(declaration, bytesOf(declaration, value));
  }
}

/** Padding is not counted, so the sum is never too high. */
function checkTotal(whole: CheckedModule): Findings {
  const { platform } = whole.setting;
  // Before ISA 2.2 there were several banks.
  if ((platform.version ?? 0) < 202 || platform.newerThanTable) return [];
  let total = 0;
  for (const [declaration, bytes] of notesInModule(whole, Constants).flatMap(({ notes }) => [...notes])) {
    total += bytes;
    if (total <= MAX_CONSTANT_BYTES) continue;
    const message = `with ${quote(declaration.name)}, the module has ${total} bytes of \`.const\`, and the limit is ${MAX_CONSTANT_BYTES}`;
    return [error("invalid-declaration", declaration, message)];
  }
  return [];
}

export const CONSTANT_SPACE = defineRule({
  statements: { variable_declaration: noteConstants },
  module: checkTotal,
});
