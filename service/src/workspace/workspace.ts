// The open documents of one editor, and the order in which work on them is done.
import {
  type Diagnostic,
  DiagnosticSeverity,
  type Hover,
  type LocationLink,
  type MarkupKind,
  Range,
} from "vscode-languageserver-types";
import {
  finish,
  type Grammar,
  MAX_TEXT_LENGTH,
  type Position,
  PtxDocument,
  Scheduler,
  type Steps,
  type TextEdit,
  TextTooLargeError,
} from "../document/index.ts";
import { type Answer, type Arguments, type Report, type RequestName, requests } from "./requests.ts";
import { type LocateSource, withSources } from "./sources.ts";

// Node, pages and workers all have these; the core is checked without the types of any of them.
declare function setTimeout(callback: () => void, milliseconds: number): unknown;
declare function clearTimeout(timer: unknown): void;

/** A pause in typing this long starts a check. */
const QUIET_MILLISECONDS = 150;
/** All trees share the 2 GB of one WASM memory, and running out of that would break them all. */
const MOST_OPEN_TEXT = 3 * MAX_TEXT_LENGTH;

/** An edit, or closing the document, has overtaken the request. */
export class StaleError extends Error {
  override readonly name = "StaleError";
}

export class CancelledError extends Error {
  override readonly name = "CancelledError";
}

export interface Cancellation {
  readonly isCancellationRequested: boolean;
}

/** One version of an open document. */
interface Current {
  readonly document: PtxDocument;
  readonly wasTyped: boolean;
  /** What to call when it is replaced. */
  readonly waiters: (() => void)[];
}

export class Workspace {
  readonly #grammar: Grammar;
  readonly #scheduler: Scheduler;
  readonly #open = new Map<string, Current>();
  /** Why a document is not served. Its text is not kept, so only a whole new text can bring it back. */
  readonly #refusals = new Map<string, Diagnostic>();

  /** `pause` resolves once the input that is waiting has been handled. */
  constructor(grammar: Grammar, pause?: () => Promise<void>) {
    this.#grammar = grammar;
    this.#scheduler = new Scheduler(pause);
  }

  open(key: string, text: string): void {
    this.close(key);
    this.#apply(key, new PtxDocument(this.#grammar, ""), [{ text }], false);
  }

  edit(key: string, edits: readonly TextEdit[]): void {
    const document = this.#open.get(key)?.document;
    const [first] = edits;
    if (document) this.#apply(key, document, edits, true);
    else if (first && !("range" in first) && !("span" in first)) {
      this.#refusals.delete(key);
      this.#apply(key, new PtxDocument(this.#grammar, ""), edits, true);
    }
  }

  close(key: string): void {
    const current = this.#open.get(key);
    this.#open.delete(key);
    this.#refusals.delete(key);
    for (const wake of current?.waiters ?? []) wake();
    current?.document.dispose();
  }

  closeAll(): void {
    for (const key of [...this.#open.keys()]) this.close(key);
  }

  /**
   * Checks the present text, once typing has stopped. Undefined if the text has changed by then, or the document
   * is not open.
   */
  async diagnose(key: string): Promise<Report | undefined> {
    const refusal = this.#refusals.get(key);
    if (refusal) return { diagnostics: [refusal], leftOut: 0 };
    const current = this.#open.get(key);
    if (current?.wasTyped) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, QUIET_MILLISECONDS);
        current.waiters.push(resolve, () => clearTimeout(timer));
      });
    }
    try {
      return await this.#run(key, current, requests.report);
    } catch (error) {
      if (error instanceof StaleError) return undefined;
      throw error;
    }
  }

  /** Throws a `StaleError` or a `CancelledError`. The answer for a document that is not served is undefined. */
  ask<Name extends RequestName>(
    key: string,
    name: Name,
    rest: Arguments<Name>,
    cancellation?: Cancellation,
  ): Promise<Answer<Name> | undefined> {
    return this.#run(key, this.#open.get(key), (document) => stepsOf(name, document, rest), cancellation);
  }

  /** For an answer that must not be overtaken. Nothing else runs meanwhile. */
  askAtOnce<Name extends RequestName>(
    key: string,
    name: Name,
    rest: Arguments<Name>,
  ): Answer<Name> | undefined {
    const document = this.#open.get(key)?.document;
    return document && finish(stepsOf(name, document, rest));
  }

  hover(
    key: string,
    position: Position,
    markup: MarkupKind,
    locate: LocateSource,
    cancellation?: Cancellation,
  ): Promise<Hover | undefined> {
    const current = this.#open.get(key);
    return withSources(locate, (findSource) =>
      this.#run(
        key,
        current,
        (document) => requests.hover(document, position, { markup, findSource }),
        cancellation,
      ),
    );
  }

  definition(
    key: string,
    position: Position,
    uri: string,
    locate: LocateSource,
    cancellation?: Cancellation,
  ): Promise<LocationLink[] | undefined> {
    const current = this.#open.get(key);
    return withSources(locate, (findSource) =>
      this.#run(
        key,
        current,
        (document) => requests.definition(document, position, { uri, findSource }),
        cancellation,
      ),
    );
  }

  async #run<Result>(
    key: string,
    current: Current | undefined,
    work: (document: PtxDocument) => Steps<Result>,
    cancellation?: Cancellation,
  ): Promise<Result | undefined> {
    if (!current) return undefined;
    const throwIfAborted = () => {
      if (cancellation?.isCancellationRequested) throw new CancelledError("Cancelled.");
      if (this.#open.get(key) !== current) throw new StaleError("The text has changed.");
    };
    // Edits and cancellations that queued up behind this request go first.
    await this.#scheduler.pause();
    throwIfAborted();
    return this.#scheduler.run(
      work(current.document),
      { signal: { throwIfAborted } },
      work === requests.report,
    );
  }

  #apply(key: string, document: PtxDocument, edits: readonly TextEdit[], wasTyped: boolean): void {
    for (const wake of this.#open.get(key)?.waiters ?? []) wake();
    this.#open.set(key, { document, wasTyped, waiters: [] });
    try {
      document.applyEdits(edits);
    } catch (error) {
      // After an edit that could not be applied our text is not the editor's, and every answer would be wrong.
      this.#refuse(
        key,
        error instanceof TextTooLargeError ? "too-large" : "out-of-sync",
        (error as Error).message,
      );
      return;
    }
    const total = [...this.#open.values()].reduce((sum, each) => sum + each.document.length, 0);
    if (total <= MOST_OPEN_TEXT) return;
    const limit = `${MOST_OPEN_TEXT / 2 ** 20} MiB`;
    this.#refuse(
      key,
      "too-large",
      `With this file, the open PTX files are too large: the limit for them all is ${limit}. Close another.`,
    );
  }

  #refuse(key: string, code: string, reason: string): void {
    this.close(key);
    this.#refusals.set(key, {
      range: Range.create(0, 0, 0, 0),
      severity: DiagnosticSeverity.Warning,
      code,
      source: "ptx",
      message: `${reason} This file is left alone until it is opened again.`,
    });
  }
}

function stepsOf<Name extends RequestName>(
  name: Name,
  document: PtxDocument,
  rest: Arguments<Name>,
): Steps<Answer<Name>> {
  return Reflect.apply(requests[name], undefined, [document, ...rest]);
}
