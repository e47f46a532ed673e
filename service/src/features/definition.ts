import type { LocationLink, Position } from "vscode-languageserver-types";
import { analyze } from "../analysis/index.ts";
import type { PtxDocument, Span } from "../document/index.ts";
import { enclosing, spanOf, tokenAt } from "./nodes.ts";
import { type FindSource, positionIn, type SourcePosition, sourcePositionAt } from "./source-position.ts";

export interface DefinitionOptions {
  /** The document's own. */
  readonly uri: string;
  readonly findSource?: FindSource;
}

type Target = Omit<LocationLink, "originSelectionRange">;

/**
 * From a name to its declaration, and from a `.loc`, `.file` or opcode to the source. A `.loc` leads to its
 * `.file` directive from the file's number, and when the source is not to be found.
 */
export function definition(
  document: PtxDocument,
  position: Position,
  { uri, findSource }: DefinitionOptions,
): LocationLink[] {
  const offset = document.offsetAt(position);
  const analysis = analyze(document);
  const link = (origin: Span, target: Target | undefined): LocationLink[] =>
    target ? [{ originSelectionRange: document.rangeOf(origin), ...target }] : [];
  const inDocument = (whole: Span, name: Span = whole): Target => ({
    targetUri: uri,
    targetRange: document.rangeOf(whole),
    targetSelectionRange: document.rangeOf(name),
  });
  const inSource = ({ file, line, column }: Omit<SourcePosition, "fileIndex">): Target | undefined => {
    const source = file && findSource?.(file.path);
    const start = { line: Math.max(line - 1, 0), character: Math.max(column - 1, 0) };
    const range = { start, end: start };
    return source && { targetUri: source.uri, targetRange: range, targetSelectionRange: range };
  };

  const occurrence = analysis.occurrenceAt(offset);
  if (occurrence) {
    const { symbol } = occurrence;
    return link(occurrence, symbol && inDocument(symbol.statement, symbol.declaration));
  }

  const token = tokenAt(document, offset);
  if (token?.type === "opcode") {
    const source = sourcePositionAt(document, offset);
    return link(spanOf(token), source?.line ? inSource(source) : undefined);
  }

  const at = token?.startIndex ?? offset;
  const location = enclosing(
    document,
    at,
    "location_directive",
    "inlined_at",
    "intermediate_location_directive",
  );
  if (location) {
    const source = positionIn(document, location);
    const directive = source.file && inDocument(source.file);
    if (token && location.childForFieldName("file")?.equals(token)) return link(spanOf(token), directive);
    return link(spanOf(location), inSource(source) ?? directive);
  }

  const file = [...analysis.moduleAt(at).files.values()].find(({ start, end }) => start <= at && at < end);
  return file ? link(file, inSource({ file, line: 1, column: 1 })) : [];
}
