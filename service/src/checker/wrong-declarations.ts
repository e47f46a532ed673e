// A declaration with the wrong type or state space makes nearly every use fail. That is one mistake.
import type { Declaration } from "../analysis/declarations.ts";
import { lastStarted } from "../analysis/search.ts";
import { isName, pushChildren, type Syntax } from "../analysis/syntax.ts";
import type { Context } from "./context.ts";
import type { Diagnostic } from "./types.ts";
import { plural, quote } from "./wording.ts";

/** Up to this many failing uses are each reported. */
const MOST_SHOWN = 3;
/** Some uses, such as `mov.b32`, fit the wrong type too. */
const FAILING_SHARE = 2 / 3;

interface Uses {
  instructions: number;
  last: Syntax | undefined;
  readonly errors: Diagnostic[];
}

function usesByDeclaration(context: Context, root: Syntax, errors: Diagnostic[]): Map<Declaration, Uses> {
  const all = new Map<Declaration, Uses>();
  let instruction: Syntax | undefined;
  const work = [root];
  for (let node = work.pop(); node; node = work.pop()) {
    if (node.type === "instruction") instruction = node;
    pushChildren(work, node);
    const declaration = isName(node) && node.start < (instruction?.end ?? 0) && context.resolve(node);
    if (!declaration) continue;
    const uses = all.get(declaration) ?? { instructions: 0, last: undefined, errors: [] };
    all.set(declaration, uses);
    if (uses.last !== instruction) uses.instructions++;
    uses.last = instruction;
    const error = lastStarted(errors, node.start);
    if (error && node.end <= error.end && uses.errors.at(-1) !== error) uses.errors.push(error);
  }
  return all;
}

/** Leaves the first error about each such declaration, with a count of the others. */
export function foldWrongDeclarations(context: Context, root: Syntax): void {
  const { diagnostics } = context.findings;
  const errors = diagnostics
    .filter(({ code }) => code === "operand-type" || code === "call-mismatch")
    .sort((a, b) => a.start - b.start);
  if (errors.length <= MOST_SHOWN) return;
  const replacements = new Map<Diagnostic, Diagnostic | undefined>();
  for (const [{ name, count }, uses] of usesByDeclaration(context, root, errors)) {
    const [first, ...rest] = uses.errors;
    if (!first || rest.length < MOST_SHOWN || uses.errors.length < FAILING_SHARE * uses.instructions)
      continue;
    const subject = quote(count === undefined ? name : `${name}<${count}>`);
    const message = `${first.message}; ${plural(rest.length, "more use")} of ${subject} fail, so check its declaration`;
    for (const error of rest) if (!replacements.has(error)) replacements.set(error, undefined);
    replacements.set(first, { ...first, message });
  }
  for (const each of diagnostics.splice(0)) {
    const kept = replacements.has(each) ? replacements.get(each) : each;
    if (kept) diagnostics.push(kept);
  }
}
