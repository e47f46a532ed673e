import assert from "node:assert/strict";
import { on } from "node:events";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { module } from "../cli/command.ts";

const bytesOf = (name) => new Uint8Array(readFileSync(createRequire(import.meta.url).resolve(name)));

test("the server runs in a worker, on its host's connection, WASM and files", async (t) => {
  const script = JSON.stringify(new URL("./worker.ts", import.meta.url).href);
  const worker = new Worker(`import("tsx/esm/api").then(({ register }) => (register(), import(${script})))`, {
    eval: true,
    workerData: {
      grammar: bytesOf("tree-sitter-ptx/tree-sitter-ptx.wasm"),
      runtime: bytesOf("web-tree-sitter/web-tree-sitter.wasm"),
    },
  });
  t.after(() => worker.terminate());
  const textDocument = {
    uri: "memory:/a.ptx",
    languageId: "ptx",
    version: 1,
    text: module(".loc 1 2 3\nret;", '.file 1 "k.cu"'),
  };
  const capabilities = { workspace: { didChangeWatchedFiles: { dynamicRegistration: true } } };
  for (const message of [
    { id: 1, method: "initialize", params: { processId: null, rootUri: null, capabilities } },
    { method: "initialized", params: {} },
    { method: "textDocument/didOpen", params: { textDocument } },
    { id: 2, method: "textDocument/hover", params: { textDocument, position: { line: 7, character: 0 } } },
  ]) {
    worker.postMessage({ jsonrpc: "2.0", ...message });
  }
  let hover: string | undefined;
  let watchers: unknown;
  for await (const [{ id, params, result }] of on(worker, "message")) {
    hover = result?.contents?.value;
    watchers ??= params?.registrations?.[0].registerOptions.watchers;
    if (id === 2) break;
  }
  assert.deepEqual(watchers, [{ globPattern: "**/*.ptx" }, { globPattern: "**/ptx-ls.toml" }]);
  assert.match(hover, /^From k\.cu:2:3 in k\n\nsecond\n/);
});
