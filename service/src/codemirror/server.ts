// Connects CodeMirror's LSP client to the language server in a worker.
import {
  findReferencesKeymap,
  formatKeymap,
  hoverTooltips,
  jumpToDefinitionKeymap,
  LSPClient,
  renameKeymap,
  serverDiagnostics,
  signatureHelp,
  type Transport,
} from "@codemirror/lsp-client";
import { keymap } from "@codemirror/view";
import type { WasmLocations } from "../document/index.ts";
import { startServer } from "../web-worker/index.ts";
import { completion } from "./completion.ts";

/** Neither is needed with a bundler that follows `new URL(…, import.meta.url)`, as Vite does. */
export interface ServerOptions {
  readonly wasm?: WasmLocations;
  /** Starts a worker that runs `ptx-language-service/codemirror/worker`. */
  readonly createWorker?: () => Worker;
}

/** LSP's code for a request that an edit has overtaken. */
const CONTENT_MODIFIED = -32801;
/** The client's own 3 seconds are too few for the first parse of a large file. */
const TIMEOUT_MILLISECONDS = 60_000;

function transportTo(worker: Worker): Transport {
  const handlers = new Set<(message: string) => void>();
  worker.addEventListener("message", ({ data }) => {
    // The client would report such a request as a failure.
    const message =
      data.error?.code === CONTENT_MODIFIED ? { ...data, error: undefined, result: null } : data;
    for (const handler of handlers) handler(JSON.stringify(message));
  });
  return {
    send: (message) => worker.postMessage(JSON.parse(message)),
    subscribe: (handler) => void handlers.add(handler),
    unsubscribe: (handler) => void handlers.delete(handler),
  };
}

async function connect({ wasm = {}, createWorker }: ServerOptions): Promise<LSPClient> {
  const worker =
    createWorker?.() ?? new Worker(new URL("../web-worker/main.js", import.meta.url), { type: "module" });
  // In the worker, a relative address would start from the worker's script.
  const absolute = (file?: string | Uint8Array) =>
    typeof file === "string" ? new URL(file, document.baseURI).href : file;
  await startServer(worker, { grammar: absolute(wasm.grammar), runtime: absolute(wasm.runtime) });
  const extensions = [
    completion,
    signatureHelp(),
    hoverTooltips(),
    keymap.of([...formatKeymap, ...renameKeymap, ...jumpToDefinitionKeymap, ...findReferencesKeymap]),
    serverDiagnostics(),
  ];
  const client = new LSPClient({ extensions, timeout: TIMEOUT_MILLISECONDS });
  await client.connect(transportTo(worker)).initializing;
  return client;
}

let connecting: Promise<LSPClient> | undefined;

/** A start that failed is tried again. */
export function sharedClient(options: ServerOptions): Promise<LSPClient> {
  connecting ??= connect(options).catch((error) => {
    connecting = undefined;
    throw error;
  });
  return connecting;
}
