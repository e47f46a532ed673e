import { byId, element, warnBeforeLeaving } from "../../dom.ts";
import { StoredText } from "../../storage.ts";
import type { Complaint } from "./complaint.ts";

const FIRST_QUERY = `; Conditional branches, and where they go
(instruction
  guard: (guard predicate: (_) @condition)
  target: (identifier) @target)`;

/** The query's text, and the line under it that gives the result. */
export class QueryBox {
  readonly #input = byId<HTMLTextAreaElement>("query");
  /** A text area cannot mark part of its text, so a copy behind it does. */
  readonly #backdrop = byId("query-backdrop");
  readonly #output = byId("query-result");

  constructor(onEdit: () => void) {
    // For this tab alone, so that tabs do not overwrite each other's, and a new one starts afresh.
    const stored = new StoredText("sessionStorage", "query");
    warnBeforeLeaving(() => stored.isUnstored);
    this.#input.value = stored.read() ?? FIRST_QUERY;
    this.#input.addEventListener("input", () => {
      stored.write(this.source);
      onEdit();
    });
  }

  get source(): string {
    return this.#input.value;
  }

  show(...result: (Node | string)[]): void {
    this.#input.ariaInvalid = "false";
    this.#backdrop.replaceChildren(this.source);
    this.#output.replaceChildren(...result);
  }

  complain({ reason, span }: Complaint): void {
    const { source } = this;
    if (span) {
      const before = source.slice(0, span.start);
      const [line, column] = [before.split("\n").length, span.start - before.lastIndexOf("\n")];
      this.show(`Line ${line}, column ${column}: ${reason}`);
      const mark = element("mark", "", source.slice(span.start, span.end));
      this.#backdrop.replaceChildren(before, mark, source.slice(span.end));
    } else this.show(reason);
    this.#input.ariaInvalid = "true";
  }
}
