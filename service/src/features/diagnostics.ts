import type { Diagnostic, DiagnosticSeverity, TextEdit } from "vscode-languageserver-types";
import { check, checkInSteps, type Diagnostic as Finding } from "../checker/index.ts";
import type { ParseOptions, PtxDocument } from "../document/index.ts";
import { quote } from "../isa/wording.ts";
import { otherFormat } from "./other-format.ts";

// Node, pages and workers all have these; the core is checked without the types of any of them.
declare function setTimeout(callback: () => void): unknown;
declare const performance: { now(): number };

const sliceMilliseconds = 12;
const severities = { error: 1, warning: 2 } satisfies Record<string, DiagnosticSeverity>;

export interface QuickFix {
  readonly title: string;
  readonly edit: TextEdit;
  readonly diagnostic: Diagnostic;
}

function toDiagnostics(document: PtxDocument, findings: readonly Finding[]): Diagnostic[] {
  return findings.map(({ severity, code, message, suggestion, ...span }) => ({
    range: document.rangeOf(span),
    severity: severities[severity],
    code,
    source: "ptx",
    message,
    ...(suggestion !== undefined && { data: { suggestion } }),
  }));
}

/** One message in place of the thousands that a file of another format would get. */
function refusal(document: PtxDocument): Diagnostic[] | undefined {
  const format = otherFormat(document);
  if (!format) return undefined;
  const range = document.rangeOf({ start: 0, end: 1 });
  const message = `this is not PTX assembly: it looks like ${format}`;
  return [{ range, severity: severities.error, code: "not-ptx", source: "ptx", message }];
}

/** The checker's findings, in order. */
export function diagnostics(document: PtxDocument): Diagnostic[] {
  return refusal(document) ?? toDiagnostics(document, check(document));
}

/** The same, worked out in short slices. After an edit it goes on with the new text, and answers for that. */
export async function diagnosticsInSlices(
  document: PtxDocument,
  options: ParseOptions = {},
): Promise<Diagnostic[]> {
  const { signal, onProgress } = options;
  for (;;) {
    const refused = refusal(document);
    if (refused) return refused;
    await document.parse({ signal, onProgress: (fraction) => onProgress?.(fraction / 2) });
    const { version } = document;
    const steps = checkInSteps(document);
    let deadline = performance.now() + sliceMilliseconds;
    while (document.version === version) {
      const step = steps.next();
      if (step.done) return toDiagnostics(document, step.value);
      if (performance.now() < deadline) continue;
      onProgress?.((1 + step.value) / 2);
      await new Promise<void>((resolve) => setTimeout(resolve));
      signal?.throwIfAborted();
      deadline = performance.now() + sliceMilliseconds;
    }
  }
}

/** The edits that answer "did you mean", for those of `found` that ask it. */
export function quickFixes(found: readonly Diagnostic[]): QuickFix[] {
  return found.flatMap((diagnostic) => {
    const newText: unknown = diagnostic.data?.suggestion;
    if (diagnostic.source !== "ptx" || typeof newText !== "string") return [];
    return { title: `Change to ${quote(newText)}`, edit: { range: diagnostic.range, newText }, diagnostic };
  });
}
