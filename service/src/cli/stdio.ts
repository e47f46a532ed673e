// `ptx-ls --stdio`: the language server's host in Node.
import { setImmediate } from "node:timers/promises";
import { createConnection } from "vscode-languageserver/node";
import { serve } from "../lsp/index.ts";
import { sourcesFor } from "./sources.ts";

export function serveOnStdio(version: string): Promise<void> {
  return serve({
    connect: (options) => createConnection(process.stdin, process.stdout, options),
    sourcesFor,
    nextTurn: () => setImmediate(),
    version,
  });
}
