import type { PtxDocument } from "ptx-language-service";
import { toMonacoRange, visibleSpans } from "ptx-language-service/monaco";
import { type Language, Query } from "web-tree-sitter";
import { afterNextFrame, element } from "../../dom.ts";
import * as monaco from "../../monaco.ts";
import { whileEmpty } from "../../status.ts";
import type { Workbench } from "../../workbench.ts";
import { QueryBox } from "./box.ts";
import { type SearchResult, searchDocument, searchSpan } from "./search.ts";
import { CaptureStepper } from "./stepper.ts";
import { QueryTrial } from "./trial.ts";

const COLOURS = 6;
const PAUSE_BEFORE_COUNT = 250;

/** Compiles the query, marks its captures on screen, and counts those of the whole file. */
export class QueryPanel {
  readonly #workbench: Workbench;
  readonly #language: Language;
  readonly #box = new QueryBox(() => this.#compile());
  readonly #stepper: CaptureStepper;
  readonly #marks: monaco.editor.IEditorDecorationsCollection;
  readonly #trial = new QueryTrial();
  #compiling = new AbortController();
  #query: Query | undefined;
  #counting = new AbortController();

  constructor(workbench: Workbench, language: Language) {
    const { editor } = workbench;
    this.#workbench = workbench;
    this.#language = language;
    this.#stepper = new CaptureStepper(workbench);
    this.#marks = editor.createDecorationsCollection();
    editor.onDidScrollChange(this.#mark);
    editor.onDidLayoutChange(this.#mark);
    editor.onDidChangeHiddenAreas(this.#mark);
    editor.onDidChangeModelContent(() => this.#stopCounting());
    editor.onDidChangeModel(() => this.#query && this.#box.show(whileEmpty(workbench, "Searching…")));
    workbench.onDidChangeTree(() => this.#refresh());
    void this.#compile();
  }

  async #compile(): Promise<void> {
    const { source } = this.#box;
    this.#compiling.abort();
    this.#compiling = new AbortController();
    const { signal } = this.#compiling;
    this.#query?.delete();
    this.#query = undefined;
    this.#box.show("Compiling…");
    this.#refresh();
    const complaint = await this.#trial.complaintAbout(source, signal);
    if (signal.aborted) return;
    if (complaint) return this.#box.complain(complaint);
    this.#query = new Query(this.#language, source);
    this.#box.show(whileEmpty(this.#workbench, "Searching…"));
    this.#refresh();
  }

  #refresh(): void {
    this.#mark();
    this.#stopCounting();
    const { signal } = this.#counting;
    setTimeout(async () => {
      const document = this.#workbench.parsedDocument;
      if (signal.aborted || !document || !this.#query) return;
      const result = await searchDocument(document, this.#query, signal);
      if (!result || signal.aborted) return;
      this.#stepper.reset(result);
      this.#showCounts(this.#query, result);
      // On a busy machine, the first try may have run out of time.
      this.#mark();
    }, PAUSE_BEFORE_COUNT);
  }

  #stopCounting(): void {
    this.#counting.abort();
    this.#counting = new AbortController();
    this.#stepper.reset();
  }

  readonly #mark = afterNextFrame(() => {
    const document = this.#workbench.parsedDocument;
    const query = this.#query;
    if (!query) this.#marks.clear();
    else if (document) this.#marks.set(this.#decorations(document, query));
  });

  #decorations(document: PtxDocument, query: Query): monaco.editor.IModelDeltaDecoration[] {
    const decorations: monaco.editor.IModelDeltaDecoration[] = [];
    for (const span of visibleSpans(monaco, this.#workbench.editor, document)) {
      const { captures, outcome } = searchSpan(document, query, span);
      for (const capture of captures) {
        const inSight = { start: Math.max(capture.start, span.start), end: Math.min(capture.end, span.end) };
        const isEmpty = capture.start === capture.end;
        decorations.push({
          range: toMonacoRange(document.rangeOf(inSight)),
          options: {
            className: `${classOf(query, capture.name)}${isEmpty ? " empty" : ""}`,
            showIfCollapsed: isEmpty,
            // A capture's name has only letters, digits and `_-.?!`, so it cannot leave the backquotes.
            hoverMessage: { value: `\`@${capture.name}\`` },
          },
        });
      }
      if (outcome !== "complete") break;
    }
    return decorations;
  }

  #showCounts(query: Query, { captures, isComplete }: SearchResult): void {
    const counts = new Map(
      query.captureNames.filter((name) => !name.startsWith("_")).map((name) => [name, 0]),
    );
    for (const { name } of captures) counts.set(name, (counts.get(name) ?? 0) + 1);
    const chips = [...counts].map(([name, count]) => {
      return element(
        "span",
        `chip ${classOf(query, name)}`,
        `@${name} ${count.toLocaleString("en-US")}${isComplete ? "" : "+"}`,
      );
    });
    if (chips.length === 0) this.#box.show("Put a capture such as @name after a node to mark it.");
    else this.#box.show(...chips, isComplete ? "" : "Stopped early: too many matches.");
  }
}

function classOf(query: Query, name: string): string {
  return `capture capture-${query.captureNames.indexOf(name) % COLOURS}`;
}
