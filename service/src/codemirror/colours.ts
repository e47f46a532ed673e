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
import { parsedDocument } from "./syntax.ts";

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
  for (const { from, to } of visibleRanges) {
    for (const { start, end, capture } of highlights(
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
  decorations: DecorationSet;

  constructor(view: EditorView) {
    const document = parsedDocument(view.state);
    this.decorations = document ? paint(view, document) : Decoration.none;
  }

  update({ view, state, changes, docChanged, viewportChanged, transactions }: ViewUpdate): void {
    // A new theme and the end of a long parse both reconfigure the editor.
    if (!docChanged && !viewportChanged && !transactions.some(({ reconfigured }) => reconfigured)) return;
    const document = parsedDocument(state);
    this.decorations = document ? paint(view, document) : this.decorations.map(changes);
  }
}

export const colours: Extension = ViewPlugin.fromClass(Painter, {
  decorations: (painter) => painter.decorations,
});
