// The folds of queries/folds.scm, found only where CodeMirror asks for them.
import { foldService } from "@codemirror/language";
import type { Extension, Text } from "@codemirror/state";
import { capturesIn, type PtxDocument, type Span } from "../document/index.ts";
import { parsedDocument } from "./syntax.ts";

/** CodeMirror asks line by line, and one query for many lines costs little more than one for each. */
const PAGE_LENGTH = 2048;

const pages = new WeakMap<Text, Map<number, Span[]>>();

/** The foldable nodes that overlap a page. Each ends before its closing delimiter, which stays in sight. */
function foldablesOn(page: number, text: Text, document: PtxDocument): Span[] {
  const known = pages.get(text) ?? new Map<number, Span[]>();
  const span = { start: page * PAGE_LENGTH, end: Math.min((page + 1) * PAGE_LENGTH, text.length) };
  const foldables =
    known.get(page) ??
    capturesIn(document, document.grammar.foldsQuery, span).map(({ node: { startIndex, endIndex } }) => {
      const closer = /(?:[})]|\*\/)?$/.exec(text.sliceString(endIndex - 2, endIndex))?.[0] ?? "";
      return { start: startIndex, end: endIndex - closer.length };
    });
  pages.set(text, known.set(page, foldables));
  return foldables;
}

export const folding: Extension = foldService.of((state, lineStart, lineEnd) => {
  const document = parsedDocument(state);
  if (document?.length !== state.doc.length) return null;
  // What goes on past the line's end overlaps the page that has that end.
  const ends = foldablesOn(Math.floor(lineEnd / PAGE_LENGTH), state.doc, document)
    .filter(({ start, end }) => lineStart <= start && start < lineEnd && end > lineEnd)
    .map(({ end }) => end);
  return ends.length > 0 ? { from: lineEnd, to: Math.max(...ends) } : null;
});
