// What an editor shows of a check: in the text itself, and in the sources that it was compiled from.
import { type Diagnostic, DiagnosticSeverity, type Range } from "vscode-languageserver-types";
import { addTo, type PtxDocument, type Steps } from "../document/index.ts";
import type { OpenText } from "../inline/index.ts";
import { type QuickFix, quickFixes, toDiagnostic, toSourceDiagnostic } from "../requests/index.ts";
import { type CheckOptions, checkText, type Settings } from "../rules/index.ts";
import { isWrittenSince, runWithSources } from "../sources/index.ts";
import type { Hosted } from "./context.ts";

/** Editors slow down with many more, and nobody reads them. */
const MAX_DIAGNOSTICS = 1000;

export interface Report {
  /** The first problems and, if there are more, a notice at the next one. */
  readonly diagnostics: Diagnostic[];
  readonly leftOut: number;
  /** The same warnings in the sources that are still what was compiled, by address. Undefined if no source bears on it. */
  readonly inSources?: ReadonlyMap<string, Diagnostic[]>;
  /** Of a host file: the statements that have problems, with their codes. */
  readonly faultyStatements?: readonly { readonly code: string; readonly range: Range }[];
  /** As in a `CheckResult`. */
  readonly holdsOld?: boolean;
}

/** `uri` is the text's own, for related places. */
export function* report(
  text: OpenText,
  settings?: Settings,
  uri?: string,
  options?: CheckOptions,
): Steps<Report> {
  const { document, host } = text;
  let seeksSources = false;
  const findSource = (path: string) => {
    seeksSources = true;
    return options?.findSource?.(path);
  };
  const { findings, holdsOld } = yield* checkText(text, settings, { ...options, findSource });
  const shown = findings.slice(0, MAX_DIAGNOSTICS);
  const diagnostics = shown.map((each) => toDiagnostic(document, each, uri));
  const leftOut = findings.length - diagnostics.length;
  const next = findings[MAX_DIAGNOSTICS];
  const range = next && document.rangeOf(next);
  const message =
    leftOut === 1
      ? "1 more problem here is not shown"
      : `${leftOut} more problems from here on are not shown`;
  if (range) diagnostics.push({ range, severity: DiagnosticSeverity.Information, source: "ptx", message });

  const inSources = new Map<string, Diagnostic[]>();
  for (const finding of shown) {
    const found = uri !== undefined && toSourceDiagnostic(document, finding, uri);
    if (found) addTo(inSources, found.uri, found.diagnostic);
  }
  const faultyStatements = shown.flatMap(({ code, start }) => {
    const statement = host?.statementAt(start);
    return statement ? { code, range: document.rangeOf(statement) } : [];
  });
  return {
    diagnostics,
    leftOut,
    inSources: seeksSources ? inSources : undefined,
    faultyStatements,
    holdsOld,
  };
}

export function reportWithSources(
  document: PtxDocument,
  settings?: Settings,
  uri?: string,
  options?: CheckOptions,
): Hosted<Report> {
  return async (context) => {
    const found = await runWithSources(context, (findSource) =>
      context.run(report({ document }, settings, uri, { ...options, findSource })),
    );
    // After a build that the editor has not loaded, the times of the files say nothing of this text.
    const isOutdated = found.inSources?.size && (await isWrittenSince(context.sentAt, context));
    return isOutdated ? { ...found, inSources: new Map() } : found;
  };
}

/** The fixes for the problems that touch any of some ranges. */
export function* fixesIn(
  text: OpenText,
  ranges: readonly Range[],
  settings?: Settings,
  options?: CheckOptions,
): Steps<QuickFix[]> {
  const { document } = text;
  const { diagnostics } = yield* report(text, settings, undefined, options);
  const spans = ranges.map((range) => document.spanOf(range));
  return quickFixes(diagnostics).filter(({ diagnostic }) => {
    const { start, end } = document.spanOf(diagnostic.range);
    return spans.some((span) => span.start <= end && start <= span.end);
  });
}
