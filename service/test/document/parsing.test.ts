import assert from "node:assert/strict";
import { test } from "node:test";
import { seeded } from "../../../test/support/random.ts";
import {
  folds,
  highlights,
  MAX_TEXT_LENGTH,
  outline,
  syntaxErrors,
  TextTooLargeError,
} from "../../src/index.ts";
import { dump, example, kernel, open } from "./support.ts";

const insert = (document, start, text) => document.applyEdits([{ span: { start, end: start }, text }]);
const long = kernel("add.u32 %r1, %r2, 3;\n".repeat(40_000));

for (const [name, lineBreak] of Object.entries({ LF: "\n", CRLF: "\r\n", CR: "\r" })) {
  test(`edits that end in valid text give what a fresh document gives, with ${name}`, () => {
    const { upTo, pick } = seeded(lineBreak.charCodeAt(0) + lineBreak.length);
    const document = open(`// é😀\n${example}${example}`.replaceAll("\n", lineBreak));
    const scraps = ["", "{", "}", "/*", '"', "\r", "\n", "\r\n", "😀", ";", ".entry e()\n{\n", "// "];
    for (let round = 0; round < 25; round++) {
      const undo = [];
      for (let count = 1 + upTo(3); count > 0; count--) {
        const start = upTo(document.length);
        const span = { start, end: Math.min(start + upTo(pick([0, 2, 200])), document.length) };
        const text = pick(scraps);
        undo.unshift({ span: { start, end: start + text.length }, text: document.getText(span) });
        document.applyEdits([{ span, text }]);
        if (upTo(1)) folds(document);
      }
      document.applyEdits(undo);
      insert(document, document.offsetAt({ line: upTo(document.lineCount), character: 0 }), ` ${lineBreak}`);

      const fresh = open(document.getText());
      assert.deepEqual(syntaxErrors(fresh), []);
      for (const read of [dump, folds, outline, highlights]) assert.deepEqual(read(document), read(fresh));
      fresh.dispose();
    }
  });
}

test("a node's points are the document's positions", () => {
  const document = open("/* 😀 */ ret; // a\r/* 😀\r\n😀 */ exit;");
  const last = document.tree.rootNode.lastChild;
  assert.deepEqual([last.text, last.startPosition], ["exit;", { row: 2, column: 6 }]);
  assert.deepEqual(document.positionAt(last.startIndex), { line: 2, character: 6 });
});

test("the changed ranges cover the edit, and the text whose syntax it changed", () => {
  const document = open("mov.u32 %r1, 1;\nret;\nexit; // */\ntrap;\n");
  const changed = () => document.changedRanges().map((range) => document.getText(document.spanOf(range)));
  assert.deepEqual(changed(), [document.getText()]);
  document.applyEdits([{ span: { start: 13, end: 14 }, text: "7" }]);
  assert.deepEqual(changed(), ["7"]);
  insert(document, 16, "/*");
  assert.deepEqual(changed(), ["/*ret;\nexit; // */"]);
});

test("a long parse can be cancelled, and goes on later from where it was", async () => {
  const document = open(long);
  const controller = new AbortController();
  const fractions = [];
  const stop = (fraction) => {
    fractions.push(fraction);
    if (fraction > 0.2) controller.abort();
  };
  await assert.rejects(document.parse({ signal: controller.signal, onProgress: stop }), {
    name: "AbortError",
  });
  assert.equal(document.isParsed, false);
  await document.parse({ onProgress: (fraction) => fractions.push(fraction) });
  assert.deepEqual(
    fractions,
    fractions.toSorted((a, b) => a - b),
  );
  assert.equal(document.tree.rootNode.descendantCount, open(long).tree.rootNode.descendantCount);
});

test("edits during a parse reach the tree", async () => {
  const document = open(long);
  let edits = 0;
  await document.parse({ onProgress: () => edits < 3 && insert(document, 0, `.global .u32 v${edits++};\n`) });
  assert.deepEqual(
    outline(document).map(({ name }) => name),
    ["v2", "v1", "v0", "k"],
  );
  assert.equal(document.tree.rootNode.endIndex, document.length);
});

test("replacing or disposing of the text ends its parse", async () => {
  const replaced = open(long);
  await replaced.parse({ onProgress: () => replaced.applyEdits([{ text: "ret;" }]) });
  assert.equal(replaced.tree.rootNode.toString(), "(source_file (instruction opcode: (opcode)))");
  const disposed = open(long);
  await assert.rejects(disposed.parse({ onProgress: () => disposed.dispose() }), /has been disposed/);
});

test("a text past the limit is refused, and the document stays usable", () => {
  const full = " ".repeat(MAX_TEXT_LENGTH);
  assert.throws(() => open(`${full} `), /too large: 33,554,433 characters, and the limit is 33,554,432/);
  const document = open("ret;");
  assert.throws(() => insert(document, 0, full), TextTooLargeError);
  insert(document, 0, "exit;");
  assert.equal(document.tree.rootNode.text, "exit;ret;");
  document.applyEdits([{ text: full }]);
  assert.equal(document.length, MAX_TEXT_LENGTH);
});

test("deep nesting overflows no stack", () => {
  const depth = 100_000;
  const document = open(`${"{\n".repeat(depth)}ret\n${"}\n".repeat(depth)}`);
  insert(document, 2 * depth + 3, ".uni");
  assert.deepEqual(
    syntaxErrors(document).map(({ start, suggestion }) => [start, suggestion]),
    [[2 * depth + 7, ";"]],
  );
  assert.deepEqual(folds(document)[0], { startLine: 0, endLine: 2 * depth - 1 });
  assert.equal(highlights(document, { start: 0, end: 100 }).length, 50);
  assert.deepEqual(outline(document), []);
  insert(document, 2 * depth + 7, ";");
  assert.equal(document.changedRanges()[0].start.line, depth);
  document.dispose();
});
