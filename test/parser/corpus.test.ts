import assert from "node:assert/strict";
import { test } from "node:test";
import { nodeTypeInfo } from "tree-sitter-ptx";
import { firstDifference, flatten } from "../support/nodes.ts";
import { bothRuntimes } from "../support/runtimes.ts";
import { CORPUS, VALID_SOURCES } from "./samples.ts";

const [native, wasm] = await bothRuntimes();

test("the corpus reaches every named node and every field", () => {
  const nodes = VALID_SOURCES.slice(1).flatMap((source) => [...flatten(native.parse(source))]);
  const seen = new Set(nodes.flatMap(({ type, field }) => [type, `${field}:`]));
  const expected = nodeTypeInfo
    .filter((node) => node.named && !node.subtypes)
    .flatMap((node) => [node.type, ...Object.keys(node.fields ?? {}).map((field) => `${field}:`)]);
  assert.ok(expected.length > 100);
  assert.deepEqual(
    expected.filter((name) => !seen.has(name)),
    [],
  );
});

test("native and WASM give the same tree for valid text, and both see each error", () => {
  assert.ok(CORPUS.length > 80);
  for (const { name, source, isValid } of CORPUS) {
    const trees = [native.parse(source), wasm.parse(source)];
    for (const tree of trees) assert.equal(tree.rootNode.hasError, !isValid, name);
    if (isValid) assert.equal(firstDifference(...trees), undefined, name);
  }
});

const SAVED_FORMS = {
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "a BOM": (text) => `\uFEFF${text}`,
  "no final newline": (text) => text.trimEnd(),
  "a trailing NUL": (text) => `${text}\0`,
  "blank lines": (text) => `\n \n${text}\n\t\n`,
};

for (const [form, save] of Object.entries(SAVED_FORMS)) {
  test(`a file with ${form} has the tree of a clean one`, () => {
    for (const runtime of [native, wasm]) {
      const shape = (text) => [...flatten(runtime.parse(text))].map(({ depth, type }) => `${depth} ${type}`);
      for (const source of VALID_SOURCES) assert.deepEqual(shape(save(source)), shape(source), source);
    }
  });
}
