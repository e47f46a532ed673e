// Colours what is in view by the highlight query, in the styles of the editor's own theme.
import { highlightingFor } from "@codemirror/language";
import { type Extension, RangeSetBuilder } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  type EditorView,
  type PluginValue,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import { type Tag, tags } from "@lezer/highlight";
import { highlights, type PtxDocument } from "../document/index.ts";
import { firstHighlights } from "../requests/index.ts";
import { documentOf } from "./syntax.ts";

/** A capture that is not listed takes the tag of its longest dotted prefix. */
const TAGS: Readonly<Record<string, Tag>> = {
  attribute: tags.special(tags.variableName),
  comment: tags.comment,
  constant: tags.atom,
  function: tags.function(tags.definition(tags.variableName)),
  "function.builtin": tags.operatorKeyword,
  keyword: tags.controlKeyword,
  "keyword.directive": tags.definitionKeyword,
  "keyword.modifier": tags.className,
  label: tags.labelName,
  module: tags.namespace,
  number: tags.number,
  operator: tags.operator,
  property: tags.propertyName,
  punctuation: tags.punctuation,
  string: tags.string,
  "string.escape": tags.escape,
  type: tags.typeName,
  variable: tags.variableName,
  "variable.builtin": tags.atom,
  "variable.parameter": tags.local(tags.variableName),
};

// Far above what PTX needs. Queries crawl in a huge ERROR node, as when a file is of another format.
const TIME_LIMIT = 500;

function tagOf(capture: string): Tag | undefined {
  const dot = capture.lastIndexOf(".");
  return TAGS[capture] ?? (dot < 0 ? undefined : tagOf(capture.slice(0, dot)));
}

function paint({ state, visibleRanges }: EditorView, document: PtxDocument): DecorationSet {
  const marks = new RangeSetBuilder<Decoration>();
  const deadline = performance.now() + TIME_LIMIT;
  const highlightsIn = document.isParsed ? highlights : firstHighlights;
  for (const { from, to } of visibleRanges) {
    for (const { start, end, capture } of highlightsIn(
      document,
      { start: from, end: to },
      () => performance.now() > deadline,
    )) {
      const tag = tagOf(capture);
      const style = tag && highlightingFor(state, [tag]);
      if (style) marks.add(start, end, Decoration.mark({ class: style }));
    }
  }
  return marks.finish();
}

class Painter implements PluginValue {
  decorations = Decoration.none;
  #hasHadTree = false;

  constructor(view: EditorView) {
    this.#paint(view);
  }

  update({ view, changes, docChanged, viewportChanged, transactions }: ViewUpdate): void {
    // A new theme and the end of a long parse both reconfigure the editor.
    if (!docChanged && !viewportChanged && !transactions.some(({ reconfigured }) => reconfigured)) return;
    if (!this.#paint(view)) this.decorations = this.decorations.map(changes);
  }

  /** Returns whether it did. During a long parse, the colours of an older tree move with the text. */
  #paint(view: EditorView): boolean {
    const document = documentOf(view.state);
    if (!document || (!document.isParsed && this.#hasHadTree)) return false;
    this.#hasHadTree = document.isParsed;
    this.decorations = paint(view, document);
    return true;
  }
}

export const colours: Extension = ViewPlugin.fromClass(Painter, {
  decorations: (painter) => painter.decorations,
});
