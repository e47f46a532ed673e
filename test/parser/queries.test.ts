import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import Parser from "tree-sitter";
import ptx from "tree-sitter-ptx";
import { longKernel } from "../support/large-texts.ts";
import { codeBlocks } from "../support/markdown.ts";
import { nativeParser } from "../support/runtimes.ts";
import { EXAMPLE } from "./samples.ts";

const matches = (query, text) =>
  new Parser.Query(ptx, query)
    .captures(nativeParser().parse(text).rootNode)
    .filter(({ name }) => name === "match")
    .map(({ node }) => node.text);

// Without grammar/brake.js, most of them never finish.
test("patterns on the children of long lists compile", () => {
  const args = ["--import", "tsx", join(import.meta.dirname, "compile-patterns.ts")];
  assert.equal(execFileSync(process.execPath, args, { encoding: "utf8", timeout: 120_000 }).trim(), "33");
});

test("the hidden pieces of a long list hide no child or neighbour from a query", () => {
  const kernel = longKernel(3000);
  assert.equal(matches("(block (instruction) @match)", kernel).length, 3001);
  const labelled = kernel.replace(/^\t(?=[@a-z])/gm, "L: ");
  assert.equal(matches("(block (label) @label . (instruction) @match)", labelled).length, 3001);
  assert.equal(matches("((label) . (instruction) @match)", labelled).length, 3001);
});

test("the queries in docs/tree.md find what they promise", () => {
  const queries = codeBlocks("docs/tree.md", "scheme");
  assert.deepEqual(
    queries.map((query) => matches(query, EXAMPLE)),
    [["@!%p1 ld.global.nc.f32 %f1, [%rd3];"], ["input", "total", "count"], ["HALVE", "DONE"], ["partial"]],
  );
});
