// Hover and definition, with the page's other models in place of files. A function cannot be sent to a
// worker, so the page first asks which paths they want, and then sends those texts.
import type { Hover, LocationLink } from "vscode-languageserver-types";
import type { Position, PtxDocument } from "../../document/index.ts";
import * as features from "../../features/index.ts";

/** By the path that `.file` gives. */
export type SourceTexts = ReadonlyMap<string, { readonly uri: string; readonly text: string }>;

export function sourcePaths(document: PtxDocument, position: Position): Set<string> {
  const paths = new Set<string>();
  const findSource = (path: string) => void paths.add(path);
  features.hover(document, position, { findSource });
  features.definition(document, position, { uri: "", findSource });
  return paths;
}

export function hover(document: PtxDocument, position: Position, sources: SourceTexts): Hover | undefined {
  return features.hover(document, position, { findSource: finderOf(sources) });
}

export function definition(
  document: PtxDocument,
  position: Position,
  uri: string,
  sources: SourceTexts,
): LocationLink[] {
  return features.definition(document, position, { uri, findSource: finderOf(sources) });
}

function finderOf(sources: SourceTexts): features.FindSource {
  return (path) => {
    const source = sources.get(path);
    return source && { uri: source.uri, lineText: (line) => source.text.split("\n", line)[line - 1] };
  };
}
