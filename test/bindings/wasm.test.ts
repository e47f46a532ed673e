import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { wasmPath } from "tree-sitter-ptx";
import * as web from "tree-sitter-ptx/web";
import { Language, Parser, Query } from "web-tree-sitter";
import { exportedQueries, KERNEL, KERNEL_TREE, QUERY_SOURCES } from "./fixtures.ts";

await Parser.init();
const language = await Language.load(web.wasmUrl);

test("the WASM language parses a kernel", () => {
  assert.equal(new Parser().setLanguage(language).parse(KERNEL).rootNode.toString(), KERNEL_TREE);
});

test("the subpath, wasmPath and wasmUrl name one file", () => {
  assert.equal(createRequire(import.meta.url).resolve("tree-sitter-ptx/tree-sitter-ptx.wasm"), wasmPath);
  assert.equal(fileURLToPath(web.wasmUrl), wasmPath);
});

test("the web entry has a fresh copy of every query, and each compiles", () => {
  assert.deepEqual(exportedQueries(web), QUERY_SOURCES, "Run `npm run generate -- bindings`");
  for (const source of Object.values(QUERY_SOURCES)) new Query(language, source).delete();
});
