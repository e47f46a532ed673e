import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import Parser from "tree-sitter";
import PTX, { HIGHLIGHTS_QUERY, nodeTypeInfo } from "tree-sitter-ptx";
import { exportedQueries, KERNEL, KERNEL_TREE, QUERY_SOURCES } from "./fixtures.ts";

const require = createRequire(import.meta.url);

function parse(text: string) {
  const parser = new Parser();
  parser.setLanguage(PTX);
  return parser.parse(text).rootNode;
}

test("the native language parses a kernel", () => {
  assert.equal(parse(KERNEL).toString(), KERNEL_TREE);
});

test("require and import give the same module", () => {
  assert.equal(require("tree-sitter-ptx"), PTX);
  assert.equal(HIGHLIGHTS_QUERY, PTX.HIGHLIGHTS_QUERY);
});

test("the node types give nodes their field getters", () => {
  assert.deepEqual(
    nodeTypeInfo,
    JSON.parse(readFileSync(require.resolve("tree-sitter-ptx/src/node-types.json"), "utf8")),
  );
  assert.equal(parse(KERNEL).firstChild.nameNode.text, "empty");
});

test("every query is exported, and compiles", () => {
  assert.deepEqual(exportedQueries(PTX), QUERY_SOURCES);
  for (const source of Object.values(QUERY_SOURCES)) new Parser.Query(PTX, source);
});
