import assert from "node:assert/strict";
import { test } from "node:test";
import { Parser } from "web-tree-sitter";

// Emscripten adds the runtime's functions to the options of the first `init`.
const runtime = {};
await Parser.init(runtime);
const { folds, highlights, outline, syntaxErrors } = await import("../../src/index.ts");
const { example, open } = await import("./support.ts");

/** Where the used heap ends: a block too large for any gap is put there. */
function heapEnd() {
  const address = runtime._malloc(8 << 20);
  runtime._free(address);
  return address;
}

function assertFlat(rounds, work) {
  for (let round = 0; round < rounds / 10; round++) work(round);
  const before = heapEnd();
  for (let round = 0; round < rounds; round++) work(round);
  const growth = heapEnd() - before;
  assert.ok(growth < 32_000, `the heap grew by ${growth} bytes`);
}

function readAll(document) {
  highlights(document, { start: 0, end: 300 });
  for (const read of [folds, outline, syntaxErrors]) read(document);
}

test("10,000 edits leave the heap flat", () => {
  const document = open(example);
  const start = example.indexOf("ret;");
  assertFlat(10_000, (round) => {
    document.applyEdits([
      round % 2 ? { span: { start, end: start + 1 }, text: "" } : { span: { start, end: start }, text: "[" },
    ]);
    document.changedRanges();
    if (round % 15 === 0) readAll(document);
  });
  document.dispose();
});

test("1,000 documents, opened and closed, leave the heap flat", () => {
  assertFlat(1000, (round) => {
    const document = open(example);
    outline(document);
    document.applyEdits([round % 2 ? { text: "ret" } : { span: { start: 0, end: 0 }, text: "ret" }]);
    syntaxErrors(document);
    document.dispose();
  });
});

test("a document that is closed in the middle of a parse leaves nothing behind", async () => {
  const text = "add.u32 %r1, %r2, 3;\n".repeat(100_000);
  const abandon = () => {
    const document = open(text);
    return assert.rejects(document.parse({ onProgress: () => document.dispose() }));
  };
  const before = heapEnd();
  for (let round = 0; round < 40; round++) await abandon();
  const growth = heapEnd() - before;
  assert.ok(growth < 3_000_000, `the heap grew by ${growth} bytes`);
});
