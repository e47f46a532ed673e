import { type CompletionList, type Diagnostic, DiagnosticSeverity } from "vscode-languageserver-types";
import {
  folds,
  type Grammar,
  loadGrammar,
  type Position,
  PtxDocument,
  type TextEdit,
  type WasmLocations,
} from "../../document/index.ts";
import {
  completion,
  diagnosticsInSlices,
  documentHighlights,
  documentSymbols,
  prepareRename,
  references,
  rename,
} from "../../features/index.ts";
import { definition, hover, sourcePaths } from "./sources.ts";

const MOST_DIAGNOSTICS = 1000;

const features = {
  definition,
  documentHighlights,
  documentSymbols,
  folds,
  hover,
  prepareRename,
  references,
  rename,
  sourcePaths,
};

export type FeatureName = keyof typeof features;
export type Answer<Name extends FeatureName> = ReturnType<(typeof features)[Name]>;
export type Arguments<Name extends FeatureName> =
  Parameters<(typeof features)[Name]> extends [unknown, ...infer Rest] ? Rest : never;

export interface Findings {
  /** The first problems and, if there are more, a notice at the next one. */
  readonly diagnostics: Diagnostic[];
  readonly leftOut: number;
}

interface Copy {
  readonly document: PtxDocument;
  /** Aborted when the text changes or closes, which makes all work on it stale. */
  current: AbortController;
}

function capped(found: Diagnostic[]): Findings {
  const diagnostics = found.slice(0, MOST_DIAGNOSTICS);
  const leftOut = found.length - diagnostics.length;
  const range = found[MOST_DIAGNOSTICS]?.range;
  const message = `${leftOut} more problems from here on are not shown`;
  if (range) diagnostics.push({ range, severity: DiagnosticSeverity.Information, source: "ptx", message });
  return { diagnostics, leftOut };
}

/** The worker's side: a copy of each model, for the work that can take as long as the file is. */
export class Analyzer {
  #grammar: Grammar | undefined;
  readonly #copies = new Map<string, Copy>();

  async start(wasm?: WasmLocations): Promise<void> {
    this.#grammar = await loadGrammar(wasm);
  }

  open(id: string, text: string): void {
    const document = new PtxDocument(this.#grammar as Grammar, text);
    this.#copies.set(id, { document, current: new AbortController() });
  }

  edit(id: string, edits: readonly TextEdit[]): void {
    const copy = this.#copies.get(id) as Copy;
    copy.current.abort();
    copy.current = new AbortController();
    copy.document.applyEdits(edits);
  }

  close(id: string): void {
    const copy = this.#copies.get(id) as Copy;
    copy.current.abort();
    copy.document.dispose();
    this.#copies.delete(id);
  }

  ask(id: string, name: FeatureName, rest: readonly unknown[]): Promise<unknown> {
    return this.#unlessStale(id, async (document, signal) => {
      await document.parse({ signal });
      return Reflect.apply(features[name], undefined, [document, ...rest]);
    });
  }

  /** Answers before any later edit is applied. */
  complete(id: string, position: Position): CompletionList {
    return completion((this.#copies.get(id) as Copy).document, position);
  }

  diagnose(id: string): Promise<Findings | undefined> {
    return this.#unlessStale(id, async (document, signal) =>
      capped(await diagnosticsInSlices(document, { signal })),
    );
  }

  async #unlessStale<T>(
    id: string,
    work: (document: PtxDocument, signal: AbortSignal) => Promise<T>,
  ): Promise<T | undefined> {
    const { document, current } = this.#copies.get(id) as Copy;
    // Edits that queued up behind this request go first.
    await new Promise((resolve) => setTimeout(resolve));
    try {
      current.signal.throwIfAborted();
      return await work(document, current.signal);
    } catch (error) {
      if (current.signal.aborted) return undefined;
      throw error;
    }
  }
}
