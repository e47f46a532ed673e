// The page's side of the language server in a web worker, which main.ts runs.
import type { WasmLocations } from "../document/index.ts";

/** The server's request for a source file. Its parameters are a `SourceRequest`, and `LocateSource` gives its result. */
export const SOURCE_REQUEST = "ptx/source";

export interface SourceRequest {
  readonly documentUri: string;
  readonly path: string;
  readonly wantsText: boolean;
}

/** Resolves once the worker takes LSP messages. If it cannot, the worker is ended. */
export function startServer(worker: Worker, wasm: WasmLocations): Promise<void> {
  return new Promise((resolve, reject) => {
    const fail = (reason: string) => {
      worker.terminate();
      reject(new Error(`The PTX worker failed to start: ${reason}`));
    };
    worker.onerror = ({ message = "its script did not load" }) => fail(message);
    worker.onmessage = ({ data: failure }: MessageEvent<string | null>) => {
      worker.onerror = worker.onmessage = null;
      if (failure === null) resolve();
      else fail(failure);
    };
    worker.postMessage(wasm);
  });
}
