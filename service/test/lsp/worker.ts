// A host like a browser's: messages on a port, the WASM as bytes, and files of its own.
import { parentPort, workerData } from "node:worker_threads";
import { createConnection, PortMessageReader, PortMessageWriter } from "vscode-languageserver/node";
import { serve } from "../../src/lsp/index.ts";

await serve({
  connect: (options) =>
    createConnection(new PortMessageReader(parentPort), new PortMessageWriter(parentPort), options),
  sourcesFor: () => async (path) => ({ uri: `memory:/${path}`, text: "first\nsecond" }),
  wasm: workerData,
});
