import type { DocumentHighlight, DocumentHighlightKind, Position, Range } from "vscode-languageserver-types";
import { analyze, type Occurrence } from "../analysis/index.ts";
import type { PtxDocument } from "../document/index.ts";

const text: DocumentHighlightKind = 1;
const read: DocumentHighlightKind = 2;
const write: DocumentHighlightKind = 3;
const highlightKinds = { declaration: text, read, write, "read-write": write };

function occurrencesAt(document: PtxDocument, position: Position): Occurrence[] {
  const analysis = analyze(document);
  const offset = document.offsetAt(position);
  const { name, symbol } = analysis.occurrenceAt(offset) ?? {};
  if (symbol) return analysis.occurrencesOf(symbol);
  if (name === undefined) return [];
  // Special registers, and the names that a fragment does not declare, go by their spelling.
  const around = analysis.functionAt(offset) ?? analysis.moduleAt(offset);
  return analysis.occurrencesIn(around).filter((other) => other.name === name && !other.symbol);
}

/** Every place that names what the name at `position` does, by PTX's scope rules. */
export function references(document: PtxDocument, position: Position, includeDeclaration = true): Range[] {
  return occurrencesAt(document, position)
    .filter(({ role }) => includeDeclaration || role !== "declaration")
    .map((occurrence) => document.rangeOf(occurrence));
}

/** The same places, each marked as a write, a read or, for a declaration, plain text. */
export function documentHighlights(document: PtxDocument, position: Position): DocumentHighlight[] {
  return occurrencesAt(document, position).map((occurrence) => ({
    range: document.rangeOf(occurrence),
    kind: highlightKinds[occurrence.role],
  }));
}
