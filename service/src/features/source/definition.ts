import type { LocationLink } from "vscode-languageserver-types";
import type { Model, SourceFile } from "../../analysis/index.ts";
import type { Span } from "../../document/index.ts";
import { pointedAt } from "../cursor.ts";
import { type FindSource, fileOf, positionIn } from "./positions.ts";
import { framesAt } from "./trace.ts";

export interface DefinitionOptions {
  /** The document's own. */
  readonly uri: string;
  readonly findSource?: FindSource;
}

type Target = Omit<LocationLink, "originSelectionRange">;

/**
 * From a `.loc`, `.file` or opcode to the source. A `.loc` leads to its `.file` directive from the file's number,
 * and when the source is not to be found.
 */
export function sourceLinks(
  model: Model,
  offset: number,
  { uri, findSource }: DefinitionOptions,
): LocationLink[] {
  const { document } = model;
  const link = (origin: Span, target: Target | undefined): LocationLink[] =>
    target ? [{ originSelectionRange: document.rangeOf(origin), ...target }] : [];
  const inDocument = (whole: Span, name: Span = whole): Target => ({
    targetUri: uri,
    targetRange: document.rangeOf(whole),
    targetSelectionRange: document.rangeOf(name),
  });
  const inSource = (
    file: SourceFile | undefined,
    { line, column } = { line: 1, column: 1 },
  ): Target | undefined => {
    const source = file && findSource?.(file.path);
    const start = { line: Math.max(line - 1, 0), character: Math.max(column - 1, 0) };
    const range = { start, end: start };
    return source && { targetUri: source.uri, targetRange: range, targetSelectionRange: range };
  };

  const pointed = pointedAt(model, offset);
  if (!pointed) return [];
  const { statement, path, node } = pointed;
  if (node.kind === "opcode") {
    const source = framesAt(model, node.start)[0];
    return link(node, source?.line ? inSource(fileOf(model, offset, source), source) : undefined);
  }
  if (statement.kind === "file_directive") {
    const files = [...model.moduleAt(offset).files.values()];
    return link(statement, inSource(files.find(({ directive }) => directive.start === statement.start)));
  }
  if (statement.kind !== "location_directive" && statement.kind !== "intermediate_location_directive")
    return [];
  const location = path.find((each) => each.kind === "inlined_at") ?? statement;
  const source = positionIn(location);
  const file = fileOf(model, offset, source);
  const directive = file && inDocument(file.directive);
  return node === location.file ? link(node, directive) : link(location, inSource(file, source) ?? directive);
}
