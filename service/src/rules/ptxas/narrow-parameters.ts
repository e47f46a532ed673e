// The calling convention has no place for a predicate or a narrow integer, though it has for `.b8` and `.b16`.

import { error, warning } from "../../findings/index.ts";
import { quote } from "../../isa/index.ts";
import type { Declaration, Module, Syntax } from "../../model/index.ts";
import type { Context } from "../context.ts";
import { type CheckedModule, notesInModule, type Part } from "../results.ts";
import { defineRule, type Findings } from "../rule.ts";

const NARROW_TYPE = /^\.([su](8|16)|pred)$/;

function isNarrow({ type, vector, dimensions }: Declaration): boolean {
  return NARROW_TYPE.test(type ?? "") && !vector && !dimensions;
}

/** By function, its first such parameter or result. */
class Narrow extends Map<Declaration, Declaration> {}

function noteNarrow(context: Context, { name }: Syntax<"function_definition">): void {
  const owner = name?.declaration;
  const formal = owner?.formals.find((each) => isNarrow(each) && !context.result.faulty.includes(each));
  if (owner && formal) context.notes(Narrow).set(owner, formal);
}

/** The functions that a kernel can reach by their names. */
function reachable(module: Module, parts: readonly Part[]): Set<Declaration | undefined> {
  const bodies = new Map(parts.map(({ unit, checked }) => [unit?.declaration, checked]));
  const found = new Set([...bodies.keys()].filter((declaration) => declaration?.kind === "kernel"));
  for (const caller of found) {
    for (const { result } of bodies.get(caller) ?? []) {
      for (const used of result.uses.keys())
        if (used.kind === "function") found.add(module.definitionOf(used));
    }
  }
  return found;
}

function checkNarrow(whole: CheckedModule): Findings {
  const { module, parts } = whole;
  const narrow = notesInModule(whole, Narrow).flatMap(({ notes }) => [...notes]);
  if (narrow.length === 0) return [];
  // An old version, or a function with several results, turns the convention off.
  const { version = 0, architecture, newerThanTable } = module.header.platform;
  const isOff = module.declarations.some(({ signature }) => (signature?.results.length ?? 0) > 1);
  if (isOff || newerThanTable || version < 300 || (architecture?.number ?? 0) < 20 || module.header.isFromGcc)
    return [];
  const called = reachable(module, parts);
  return narrow.map(([owner, formal]) => {
    const holder = formal.type === ".pred" ? ".b32" : `.b${formal.type?.slice(2)}`;
    const message = `a function cannot ${formal.isResult ? "return" : "take"} a ${quote(formal.type ?? "")}; use ${quote(holder)}`;
    // Without `-c`, ptxas drops a function that nothing calls before it looks.
    return (called.has(owner) ? error : warning)("invalid-declaration", formal.statement, message);
  });
}

export const NARROW_PARAMETERS = defineRule({
  statements: { function_definition: noteNarrow },
  module: checkNarrow,
});
