// Speaks LSP to the language server in the worker.
import type { InitializeParams, PublishDiagnosticsParams } from "vscode-languageserver";
import { CompletionItemKind } from "vscode-languageserver-types";
import type { Host } from "../document/index.ts";
import { answerHostRequest, CONTENT_MODIFIED, HOST_REQUEST } from "../web-worker/index.ts";

export interface Published extends PublishDiagnosticsParams {
  /** How many problems have no diagnostic. */
  readonly leftOut: number;
}

interface Response {
  readonly result?: unknown;
  readonly error?: { readonly code: number; readonly message: string };
}

interface Listeners {
  onDiagnostics(published: Published): void;
  onHintsChanged(): void;
}

const CAPABILITIES: InitializeParams["capabilities"] = {
  workspace: { inlayHint: { refreshSupport: true } },
  textDocument: {
    hover: { contentFormat: ["markdown"] },
    definition: { linkSupport: true },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    publishDiagnostics: { relatedInformation: true },
    completion: {
      completionItem: { snippetSupport: true },
      completionItemKind: { valueSet: Object.values(CompletionItemKind) },
    },
    signatureHelp: {
      signatureInformation: {
        documentationFormat: ["markdown"],
        parameterInformation: { labelOffsetSupport: true },
      },
    },
  },
};

export class Client {
  readonly #worker: Worker;
  readonly #waiting = new Map<number, (response: Response) => void>();
  #lastId = 0;
  /** Resolves when the next message may be sent. */
  #turn: Promise<unknown> = Promise.resolve();

  constructor(worker: Worker, host: Host, listeners: Listeners) {
    this.#worker = worker;
    worker.onmessage = async ({ data: message }) => {
      const { id, method, params } = message;
      if (method === "textDocument/publishDiagnostics") listeners.onDiagnostics(params);
      else if (method === "window/showMessage") console.warn(params.message);
      else if (method === "workspace/inlayHint/refresh") {
        listeners.onHintsChanged();
        worker.postMessage({ jsonrpc: "2.0", id, result: null });
      } else if (method === HOST_REQUEST) {
        const result = await answerHostRequest(host, params).catch(reportError);
        worker.postMessage({ jsonrpc: "2.0", id, result: result ?? null });
      } else if (method === undefined) {
        this.#waiting.get(id)?.(message);
        this.#waiting.delete(id);
      }
    };
    void this.request("initialize", { processId: null, rootUri: null, capabilities: CAPABILITIES });
    this.notify("initialized", {});
  }

  notify(method: string, params: object): void {
    this.#send({ method, params });
  }

  /** Undefined for no result, or if an edit overtakes the request. An error has LSP's `code`. */
  async request<Result>(method: string, params: object): Promise<Result | undefined> {
    const id = ++this.#lastId;
    this.#send({ id, method, params });
    const { result, error } = await new Promise<Response>((resolve) => this.#waiting.set(id, resolve));
    if (error && error.code !== CONTENT_MODIFIED) throw Object.assign(new Error(error.message), error);
    return (result ?? undefined) as Result | undefined;
  }

  /** Holds back later messages until a request is answered, so that no edit overtakes it. */
  holdFor<Result>(answer: Promise<Result>): Promise<Result> {
    this.#turn = Promise.allSettled([answer]);
    return answer;
  }

  #send(message: object): void {
    this.#turn = this.#turn.then(() => this.#worker.postMessage({ jsonrpc: "2.0", ...message }));
  }
}
