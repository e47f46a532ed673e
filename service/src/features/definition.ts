import type { LocationLink, Position } from "vscode-languageserver-types";
import { modelOf, occurrenceAt } from "../analysis/index.ts";
import type { PtxDocument } from "../document/index.ts";
import { type DefinitionOptions, sourceLinks } from "./source/index.ts";

/** From a name to its declaration, and from a `.loc`, `.file` or opcode to the source. */
export function definition(
  document: PtxDocument,
  position: Position,
  options: DefinitionOptions,
): LocationLink[] {
  const offset = document.offsetAt(position);
  const model = modelOf(document);
  const occurrence = occurrenceAt(model, offset);
  if (!occurrence) return sourceLinks(model, offset, options);
  const { declaration } = occurrence;
  if (!declaration) return [];
  return [
    {
      originSelectionRange: document.rangeOf(occurrence),
      targetUri: options.uri,
      targetRange: document.rangeOf(declaration.statement),
      targetSelectionRange: document.rangeOf(declaration),
    },
  ];
}
