// The parser's errors, less those that a file cannot be blamed for.
import type { Module } from "../analysis/module.ts";
import { lastStarted } from "../analysis/search.ts";
import { type PtxDocument, type Span, syntaxErrors } from "../document/index.ts";
import { tableVersion } from "../isa/index.ts";
import { linesOf, wordsOf } from "./damage.ts";
import { error, warning } from "./report.ts";
import { commentTails, definedMacros } from "./source-text.ts";
import type { Diagnostic } from "./types.ts";
import { quote } from "./wording.ts";

/** The dotted word that begins the line of an error, if the grammar has no such keyword. */
function unknownDirective(document: PtxDocument, { start }: Span): string | undefined {
  const line = document.offsetAt({ line: document.positionAt(start).line, character: 0 });
  const [, atError] = /^(\.\w+)/.exec(document.getText({ start, end: start + 100 })) ?? [];
  const [, atLine] = /^\s*(\.\w+)/.exec(document.getText({ start: line, end: line + 100 })) ?? [];
  const isKnown = (word: string) =>
    document.grammar.language.idForNodeType(word, false) !== null ||
    /^\.(extern|visible|weak|common|global|local|const|shared|param|reg|tex|[bsufv]\d+|pred)$/.test(word);
  return [atError, atLine].find((word) => word && !isKnown(word));
}

export function syntaxDiagnostics(document: PtxDocument, modules: readonly Module[]): Diagnostic[] {
  // Recovery may stumble more than once on a line, over one mistake.
  let reportedLine = -1;
  const firstOnLine = syntaxErrors(document).filter(({ start }) => {
    const previous = reportedLine;
    reportedLine = document.positionAt(start).line;
    return reportedLine !== previous;
  });
  return firstOnLine.map((problem) => {
    const word =
      lastStarted(modules, problem.start)?.platform.newerThanTable && unknownDirective(document, problem);
    if (!word) return error("syntax-error", problem, problem.message);
    return warning(
      "newer-version",
      problem,
      `${quote(word)} is not in PTX ISA ${tableVersion}, so this is not checked`,
    );
  });
}

/** A line that uses a macro may expand to anything. */
export function excuseMacros(document: PtxDocument, module: Module, diagnostics: Diagnostic[]): Diagnostic[] {
  const macros = definedMacros(module);
  if (macros.size === 0) return diagnostics;
  const verdicts = new Map<number, boolean>();
  return diagnostics.filter(({ start }) => {
    const line = linesOf(document, { start, end: start });
    const usesMacro =
      verdicts.get(line.start) ?? wordsOf(document.getText(line)).some((word) => macros.has(word));
    verdicts.set(line.start, usesMacro);
    return !usesMacro;
  });
}

/** What ptxas takes for a comment gets one warning that says so, and no errors. */
export function excuseCommentTails(
  document: PtxDocument,
  text: string,
  diagnostics: Diagnostic[],
): Diagnostic[] {
  const tails = commentTails(document, text);
  if (!tails[0]) return diagnostics;
  const { start } = tails[0];
  const message =
    "ptxas does not end a `//` comment at a lone carriage return (CR); use LF or CRLF line ends";
  return [
    warning("invalid-character", { start, end: start + 1 }, message),
    ...diagnostics.filter((each) => each.start > (lastStarted(tails, each.start)?.end ?? -1)),
  ];
}
