import assert from "node:assert/strict";
import { test } from "node:test";
import { seeded } from "../../../test/support/random.ts";
import { editedSpans, spanAfter } from "../../src/document/index.ts";
import { open } from "./support.ts";

test("positions count UTF-16 units, and a line ends at LF, CRLF or CR", () => {
  const document = open("a😀b\r\nc\rd\n");
  assert.equal(document.lineCount, 4);
  assert.deepEqual(
    [0, 1, 2, 3].map((line) => document.lineText(line)),
    ["a😀b", "c", "d", ""],
  );
  assert.deepEqual(document.positionAt(3), { line: 0, character: 3 });
  assert.deepEqual(document.positionAt(6), { line: 1, character: 0 });
  assert.equal(document.offsetAt({ line: 0, character: 99 }), 4);
  assert.equal(document.offsetAt({ line: 99, character: 0 }), 10);
});

test("after any edits, the text and its positions are those of a plain string", () => {
  const { upTo, pick } = seeded(1);
  const scrap = (length) =>
    Array.from({ length }, () => pick(["\r", "\n", "\r\n", "😀", "x", "yz"])).join("");
  let text = scrap(6000);
  const document = open(text);
  for (let round = 0; round < 150; round++) {
    const start = upTo(text.length);
    const end = Math.min(start + upTo(pick([0, 3, 3000])), text.length);
    const inserted = scrap(upTo(pick([0, 3, 2200])));
    document.applyEdits([{ span: { start, end }, text: inserted }]);
    text = text.slice(0, start) + inserted + text.slice(end);

    const lines = text.split(/\r\n|\r|\n/);
    const line = upTo(lines.length - 1);
    const position = { line, character: upTo(lines[line].length) };
    const lineStarts = [0, ...Array.from(text.matchAll(/\r\n|\r|\n/g), (end) => end.index + end[0].length)];
    assert.equal(document.getText(), text);
    assert.equal(document.lineCount, lines.length);
    assert.equal(document.lineText(line), lines[line]);
    assert.equal(document.offsetAt(position), lineStarts[line] + position.character);
    assert.deepEqual(document.positionAt(lineStarts[line] + position.character), position);
  }
});

test("each edit of a change applies to the result of the one before", () => {
  const document = open("ret;\r\n");
  const at = (line, character) => ({ start: { line, character }, end: { line, character } });
  document.applyEdits([
    { range: at(0, 0), text: "// 😀\r\n" },
    { range: at(1, 3), text: ".uni" },
    { range: at(0, 5), text: "!" },
  ]);
  assert.equal(document.getText(), "// 😀!\r\nret.uni;\r\n");
  assert.equal(document.version, 1);
  document.applyEdits([{ text: "" }]);
  assert.equal(document.tree.rootNode.childCount, 0);
});

test("a change with a bad edit is not applied at all", () => {
  const document = open("ret;");
  const edits = [
    { span: { start: 0, end: 3 }, text: "exit" },
    { span: { start: 2, end: 9 }, text: "" },
  ];
  assert.throws(() => document.applyEdits(edits), /Cannot replace offsets 2 to 9 of a text of length 5/);
  assert.deepEqual([document.getText(), document.version], ["ret;", 0]);
});

test("the edits since a version move or invalidate spans", () => {
  const document = open("0123456789");
  document.applyEdits([{ span: { start: 8, end: 9 }, text: "abc" }]);
  document.applyEdits([{ span: { start: 0, end: 2 }, text: "" }]);
  const edits = document.editsSince(0);
  assert.deepEqual(spanAfter({ start: 4, end: 6 }, edits), { start: 2, end: 4 });
  assert.equal(spanAfter({ start: 4, end: 8 }, edits), undefined);
  assert.deepEqual(editedSpans(edits), [
    { start: 0, end: 0 },
    { start: 6, end: 9 },
  ]);
  assert.deepEqual(document.editsSince(2), []);
  for (let count = 0; count < 1000; count++) document.applyEdits([]);
  assert.equal(document.editsSince(1), undefined);
});
