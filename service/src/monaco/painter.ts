import type { editor, IDisposable } from "monaco-editor";
import { highlights, type PtxDocument, type Span } from "../document/index.ts";
import { firstHighlights } from "../requests/index.ts";
import type { Monaco } from "./api.ts";
import { toMonacoRange } from "./convert.ts";
import { classOf } from "./palette.ts";
import type { SessionOf } from "./session.ts";
import { visibleSpans } from "./viewport.ts";

// Lines beyond the viewport: enough that most scroll steps need no paint, but few for a keystroke.
const MARGINS = { scroll: 8, edit: 2 };
// Far above what PTX needs. Queries crawl in a huge ERROR node, as when a file is of another format.
const TIME_LIMIT = 500;

/**
 * Colours what one editor shows, with decorations. Monaco's semantic tokens come 100 ms or more after a
 * keystroke, and its line tokenizers can neither tell which model they are in nor skip to the middle of it.
 */
export class Painter implements IDisposable {
  readonly #monaco: Monaco;
  readonly #view: editor.ICodeEditor;
  readonly #sessionOf: SessionOf;
  readonly #sheet: CSSStyleSheet;
  readonly #decorations: editor.IEditorDecorationsCollection;
  readonly #listeners: IDisposable[];
  #painted: { document: PtxDocument; version: number; spans: Span[] } | undefined;
  #state: "idle" | "scheduled" | "disposed" = "idle";

  constructor(monaco: Monaco, view: editor.ICodeEditor, sheet: CSSStyleSheet, sessionOf: SessionOf) {
    this.#monaco = monaco;
    this.#view = view;
    this.#sheet = sheet;
    this.#sessionOf = sessionOf;
    this.#decorations = view.createDecorationsCollection();
    const update = () => this.update();
    this.#listeners = [
      view.onDidChangeModel(() => {
        this.#painted = undefined;
        this.update();
      }),
      view.onDidChangeModelContent(update),
      view.onDidScrollChange(update),
      view.onDidLayoutChange(update),
      view.onDidChangeHiddenAreas(update),
      view.onDidChangeConfiguration(update),
    ];
    this.update();
  }

  /** Paints once Monaco has finished the present event, and before it draws. */
  update(): void {
    if (this.#state !== "idle") return;
    this.#state = "scheduled";
    queueMicrotask(() => {
      if (this.#state === "disposed") return;
      this.#state = "idle";
      this.#paint();
    });
  }

  dispose(): void {
    this.#state = "disposed";
    for (const listener of this.#listeners) listener.dispose();
    this.#decorations.clear();
  }

  #paint(): void {
    const model = this.#view.getModel();
    const session = model ? this.#sessionOf(model) : undefined;
    const document = session?.document;
    if (!document) {
      this.#painted = undefined;
      this.#decorations.clear();
      return;
    }
    // During a long parse the old colours move with the text. Its end brings another update.
    void session.parse();
    if (!document.isParsed) {
      if (this.#painted?.document !== document)
        this.#decorate(document, visibleSpans(this.#monaco, this.#view, document, 1), firstHighlights);
      return;
    }
    if (this.#isUpToDate(document)) return;

    const margin = this.#painted?.version === document.version ? MARGINS.scroll : MARGINS.edit;
    const spans = withStickyLine(document, visibleSpans(this.#monaco, this.#view, document, margin));
    this.#painted = { document, version: document.version, spans };
    this.#decorate(document, spans, highlights);
  }

  #decorate(document: PtxDocument, spans: readonly Span[], highlightsIn: typeof firstHighlights): void {
    this.#adoptSheet();
    const deadline = performance.now() + TIME_LIMIT;
    const decorations = spans
      .flatMap((span) => highlightsIn(document, span, () => performance.now() > deadline))
      .flatMap((highlight) => {
        const inlineClassName = classOf(highlight.capture);
        return inlineClassName
          ? { range: toMonacoRange(document.rangeOf(highlight)), options: { inlineClassName } }
          : [];
      });
    this.#decorations.set(decorations);
  }

  #isUpToDate(document: PtxDocument): boolean {
    const painted = this.#painted;
    if (painted?.document !== document || painted.version !== document.version) return false;
    // Monaco does not count a line that is half in sight as visible.
    return visibleSpans(this.#monaco, this.#view, document, 1).every((span) =>
      painted.spans.some(({ start, end }) => start <= span.start && span.end <= end),
    );
  }

  #adoptSheet(): void {
    const root = this.#view.getContainerDomNode().getRootNode();
    const { adoptedStyleSheets } = root instanceof ShadowRoot ? root : window.document;
    if (!adoptedStyleSheets.includes(this.#sheet)) adoptedStyleSheets.push(this.#sheet);
  }
}

/** Adds the first line of the function in view, which Monaco pins to the top of the editor. */
function withStickyLine(document: PtxDocument, spans: Span[]): Span[] {
  const top = spans[0]?.start ?? 0;
  const root = document.tree.rootNode;
  const inner = root.descendantForIndex(top);
  const outer = inner && !inner.equals(root) ? root.childWithDescendant(inner) : null;
  if (!outer || outer.startIndex >= top) return spans;
  const end = document.offsetAt({ line: outer.startPosition.row, character: 1000 });
  return [{ start: outer.startIndex, end: Math.min(end, top) }, ...spans];
}
