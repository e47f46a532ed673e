// Finds what ptxas would refuse. docs/checker.md lists the codes and the limits.

import type { Module } from "../analysis/module.ts";
import { lastStarted } from "../analysis/search.ts";
import { takeSnapshot } from "../analysis/snapshot.ts";
import { finish } from "../analysis/steps.ts";
import type { PtxDocument } from "../document/index.ts";
import { withoutEchoes } from "./brackets.ts";
import { checkModule } from "./check-module.ts";
import { Damage } from "./damage.ts";
import { checkCharacters, checkPreprocessor } from "./source-text.ts";
import { excuseCommentTails, excuseMacros, syntaxDiagnostics } from "./syntax-errors.ts";
import type { CheckOptions, Diagnostic } from "./types.ts";

export type * from "./types.ts";

function* checkVersion(document: PtxDocument, options: CheckOptions): Generator<number, Diagnostic[], void> {
  const reading = takeSnapshot(document);
  let step = reading.next();
  for (; !step.done; step = reading.next()) yield 0;
  const { text, modules } = step.value;

  const syntax = syntaxDiagnostics(document, modules);
  const damage = new Damage(document, text, syntax);
  const byModule = new Map<Module, Diagnostic[]>(modules.map((module) => [module, []]));
  for (const each of withoutEchoes(text, syntax))
    byModule.get(lastStarted(modules, each.start) as Module)?.push(each);

  const all: Diagnostic[][] = [];
  for (const [module, errors] of byModule) {
    const found = yield* checkModule(document, module, damage, options);
    all.push(
      excuseMacros(document, module, [
        ...errors,
        ...found.filter(({ start }) => !damage.touches({ start, end: start })),
      ]),
      [...checkPreprocessor(module, text), ...checkCharacters(document, module, text)],
    );
  }
  return excuseCommentTails(document, text, all.flat()).sort((a, b) => a.start - b.start);
}

/**
 * `check` in steps of a few milliseconds, each of which yields the fraction done. It may be dropped at any
 * step and keeps the functions that it finished. If it is resumed after an edit, it starts on the new text.
 */
export function* checkInSteps(
  document: PtxDocument,
  options: CheckOptions = {},
): Generator<number, Diagnostic[], void> {
  for (;;) {
    const { version } = document;
    const steps = checkVersion(document, options);
    while (document.version === version) {
      if (document.isDisposed) throw new Error("The PTX document has been disposed.");
      const step = steps.next();
      if (step.done) return step.value;
      yield step.value / Math.max(document.length, 1);
    }
  }
}

/** All of a document's diagnostics, in order. After an edit, only what it can affect is checked again. */
export function check(document: PtxDocument, options?: CheckOptions): Diagnostic[] {
  return finish(checkInSteps(document, options));
}
