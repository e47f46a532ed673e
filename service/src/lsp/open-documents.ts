// Keeps the client's open documents, and their diagnostics, up to date.
import {
  type CancellationToken,
  type Connection,
  type Diagnostic,
  DiagnosticSeverity,
  LSPErrorCodes,
  Range,
  ResponseError,
  type TextDocumentContentChangeEvent,
} from "vscode-languageserver";
import { type Grammar, PtxDocument, TextTooLargeError } from "../document/index.ts";
import { diagnosticsInSlices } from "../features/index.ts";
import type { Backlog } from "./backlog.ts";

/** A pause in typing this long starts a check. */
const quietMilliseconds = 150;
/** Editors slow down with many more, and nobody reads them. */
const mostDiagnostics = 1000;

interface OpenDocument {
  readonly document: PtxDocument;
  /** Aborted by the next edit, which makes stale all the work on this version. */
  readonly current: AbortController;
}

function capped(found: Diagnostic[]): Diagnostic[] {
  const firstLeftOut = found[mostDiagnostics];
  if (!firstLeftOut) return found;
  const message = `${found.length - mostDiagnostics} more problems from here on are not shown`;
  const notice = {
    range: firstLeftOut.range,
    severity: DiagnosticSeverity.Information,
    source: "ptx",
    message,
  };
  return [...found.slice(0, mostDiagnostics), notice];
}

export class OpenDocuments {
  readonly #connection: Connection;
  readonly #grammar: Grammar;
  readonly #backlog: Backlog;
  readonly #open = new Map<string, OpenDocument>();

  constructor(connection: Connection, grammar: Grammar, backlog: Backlog) {
    this.#connection = connection;
    this.#grammar = grammar;
    this.#backlog = backlog;
    connection.onDidOpenTextDocument(({ textDocument: { uri, version, text } }) => {
      this.#close(uri);
      this.#change(uri, version, [{ text }], 0);
    });
    connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
      this.#change(uri, version, contentChanges, quietMilliseconds);
    });
    connection.onDidCloseTextDocument(({ textDocument: { uri } }) => {
      this.#close(uri);
      return connection.sendDiagnostics({ uri, diagnostics: [] });
    });
  }

  /**
   * Answers a request once the document is parsed, unless it has been cancelled or an edit has overtaken it
   * by then. The answer for a document that is not open, or was refused, is null.
   */
  async answer<T>(
    uri: string,
    token: CancellationToken,
    work: (document: PtxDocument) => T,
  ): Promise<T | null> {
    const open = this.#open.get(uri);
    if (!open) return null;
    const throwIfAborted = () => {
      if (token.isCancellationRequested)
        throw new ResponseError(LSPErrorCodes.RequestCancelled, "Cancelled.");
      if (open.current.signal.aborted)
        throw new ResponseError(LSPErrorCodes.ContentModified, "The text has changed.");
    };
    await this.#backlog.cleared();
    await open.document.parse({ signal: { throwIfAborted } });
    throwIfAborted();
    return work(open.document);
  }

  #change(uri: string, version: number, changes: TextDocumentContentChangeEvent[], delay: number): void {
    const open = this.#open.get(uri);
    // The text of a refused document is not kept, so only a whole new text can bring it back.
    if (!open && (!changes[0] || "range" in changes[0])) return;
    const document = open?.document ?? new PtxDocument(this.#grammar, "");
    const current = new AbortController();
    open?.current.abort();
    this.#open.set(uri, { document, current });
    try {
      document.applyEdits(changes);
    } catch (error) {
      this.#refuse(uri, version, error as Error);
      return;
    }
    const timer = setTimeout(() => this.#check(uri, version, document, current.signal), delay);
    current.signal.addEventListener("abort", () => clearTimeout(timer));
  }

  async #check(uri: string, version: number, document: PtxDocument, signal: AbortSignal): Promise<void> {
    try {
      const found = await diagnosticsInSlices(document, { signal });
      await this.#connection.sendDiagnostics({ uri, version, diagnostics: capped(found) });
    } catch (error) {
      if (!signal.aborted)
        this.#connection.console.error(`Could not check ${uri}: ${(error as Error).stack}`);
    }
  }

  /** After an edit that could not be applied our text is not the editor's, and every answer would be wrong. */
  #refuse(uri: string, version: number, error: Error): void {
    this.#close(uri);
    const diagnostic: Diagnostic = {
      range: Range.create(0, 0, 0, 0),
      severity: DiagnosticSeverity.Warning,
      code: error instanceof TextTooLargeError ? "too-large" : "out-of-sync",
      source: "ptx",
      message: `${error.message} ptx-ls leaves this file alone until it is opened again.`,
    };
    void this.#connection.sendDiagnostics({ uri, version, diagnostics: [diagnostic] });
  }

  #close(uri: string): void {
    const open = this.#open.get(uri);
    open?.current.abort();
    open?.document.dispose();
    this.#open.delete(uri);
  }
}
