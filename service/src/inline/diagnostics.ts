import type { Diagnostic } from "vscode-languageserver-types";
import { toDiagnostic } from "../features/index.ts";
import type { HostFile, HostReport } from "./host-file.ts";

/** A fix travels in `data`, where `quickFixes` finds it. */
export function diagnosticsOf({ document }: HostFile, { findings }: HostReport): Diagnostic[] {
  return findings.map(({ fix, ...finding }) => ({
    ...toDiagnostic(document, finding),
    ...(fix && {
      data: { fix: { title: fix.title, edit: { range: document.rangeOf(fix), newText: fix.text } } },
    }),
  }));
}
