import type { PtxDocument } from "ptx-language-service";
import { fromMonacoRange, toMonacoRange, visibleSpans } from "ptx-language-service/monaco";
import { type Language, Query } from "web-tree-sitter";
import { afterNextFrame, byId, element, warnBeforeLeaving } from "../dom.ts";
import * as monaco from "../monaco.ts";
import { StoredText } from "../storage.ts";
import type { Workbench } from "../workbench.ts";
import { type Capture, type SearchResult, searchDocument, searchSpan } from "./query-search.ts";
import { QueryTrial } from "./query-trial.ts";

const FIRST_QUERY = `; Conditional branches, and where they go
(instruction
  guard: (guard predicate: (_) @condition)
  target: (identifier) @target)`;
const COLOURS = 6;
const PAUSE_BEFORE_COUNT = 250;

/** The query box: it marks the captures on screen, counts those of the whole file, and steps through them. */
export class QueryPanel {
  readonly #workbench: Workbench;
  readonly #language: Language;
  readonly #input = byId<HTMLTextAreaElement>("query");
  readonly #output = byId("query-result");
  readonly #buttons = [
    byId<HTMLButtonElement>("previous-capture"),
    byId<HTMLButtonElement>("next-capture"),
  ] as const;
  readonly #marks: monaco.editor.IEditorDecorationsCollection;
  readonly #trial = new QueryTrial();
  #compiling = new AbortController();
  #query: Query | undefined;
  #captures: Capture[] = [];
  #counting = new AbortController();

  constructor(workbench: Workbench, language: Language) {
    const { editor } = workbench;
    this.#workbench = workbench;
    this.#language = language;
    this.#marks = editor.createDecorationsCollection();
    // For this tab alone, so that tabs do not overwrite each other's, and a new one starts afresh.
    const stored = new StoredText("sessionStorage", "query");
    warnBeforeLeaving(() => stored.isUnstored);
    this.#input.value = stored.read() ?? FIRST_QUERY;
    this.#input.addEventListener("input", () => {
      stored.write(this.#input.value);
      void this.#compile();
    });
    this.#buttons[0].addEventListener("click", () => this.#step(-1));
    this.#buttons[1].addEventListener("click", () => this.#step(1));
    editor.onDidScrollChange(this.#mark);
    editor.onDidLayoutChange(this.#mark);
    editor.onDidChangeHiddenAreas(this.#mark);
    editor.onDidChangeModelContent(() => this.#stopCounting());
    editor.onDidChangeModel(() => this.#query && this.#output.replaceChildren("Searching…"));
    workbench.onDidChangeTree(() => this.#refresh());
    void this.#compile();
  }

  async #compile(): Promise<void> {
    const source = this.#input.value;
    this.#compiling.abort();
    this.#compiling = new AbortController();
    const { signal } = this.#compiling;
    this.#query?.delete();
    this.#query = undefined;
    this.#show("Compiling…");
    const complaint = await this.#trial.complaintAbout(source, signal);
    if (signal.aborted) return;
    if (complaint === undefined) this.#query = new Query(this.#language, source);
    this.#show(complaint ?? "Searching…", complaint !== undefined);
  }

  #show(status: string, isInvalid = false): void {
    this.#input.ariaInvalid = String(isInvalid);
    this.#output.replaceChildren(status);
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
      if (result && !signal.aborted) this.#showCounts(this.#query, result);
    }, PAUSE_BEFORE_COUNT);
  }

  #stopCounting(): void {
    this.#counting.abort();
    this.#counting = new AbortController();
    this.#setCaptures([]);
  }

  #setCaptures(captures: Capture[]): void {
    this.#captures = captures;
    for (const button of this.#buttons) button.disabled = captures.length === 0;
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
      const { captures, isComplete } = searchSpan(document, query, span);
      for (const { name, start, end } of captures) {
        const inSight = { start: Math.max(start, span.start), end: Math.min(end, span.end) };
        decorations.push({
          range: toMonacoRange(document.rangeOf(inSight)),
          // A capture's name has only letters, digits and `_-.?!`, so it cannot leave the backquotes.
          options: { className: classOf(query, name), hoverMessage: { value: `\`@${name}\`` } },
        });
      }
      if (!isComplete) break;
    }
    return decorations;
  }

  #showCounts(query: Query, { captures, isComplete }: SearchResult): void {
    this.#setCaptures(captures);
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
    if (chips.length === 0)
      this.#output.replaceChildren("Put a capture such as @name after a node to mark it.");
    else this.#output.replaceChildren(...chips, isComplete ? "" : "Stopped early: too many matches.");
  }

  #step(direction: 1 | -1): void {
    const document = this.#workbench.parsedDocument;
    const selection = this.#workbench.editor.getSelection();
    if (!document || !selection) return;
    const here = document.spanOf(fromMonacoRange(selection));
    const order = ({ start, end }: Capture) =>
      start - here.start || (selection.isEmpty() ? 1 : here.end - end);
    const next =
      direction > 0
        ? (this.#captures.find((capture) => order(capture) > 0) ?? this.#captures[0])
        : (this.#captures.findLast((capture) => order(capture) < 0) ?? this.#captures.at(-1));
    if (next) this.#workbench.select(toMonacoRange(document.rangeOf(next)));
  }
}

function classOf(query: Query, name: string): string {
  return `capture capture-${query.captureNames.indexOf(name) % COLOURS}`;
}
