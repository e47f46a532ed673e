import type { Unit } from "../analysis/unit.ts";
import type { Span } from "../document/index.ts";
import type { Diagnostic, DiagnosticCode } from "./types.ts";

/** A span of a unit, in the document's offsets. */
export function placed({ start, end }: Span, unit: Unit): Span {
  return { start: unit.start + start, end: unit.start + end };
}

export function error(
  code: DiagnosticCode,
  { start, end }: Span,
  message: string,
  suggestion?: string,
): Diagnostic {
  return { start, end, severity: "error", code, message, ...(suggestion && { suggestion }) };
}

export function warning(code: DiagnosticCode, span: Span, message: string): Diagnostic {
  return { ...error(code, span, message), severity: "warning" };
}
