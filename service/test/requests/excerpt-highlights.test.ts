import assert from "node:assert/strict";
import { test } from "node:test";
import { highlights, PtxDocument, semanticTokens } from "../../src/index.ts";
import { firstHighlights } from "../../src/requests/index.ts";
import { example, kernel, open } from "../document/support.ts";

test("lines from within a kernel get their final colours with no parse of the whole", () => {
  const document = open(example);
  const span = { start: example.indexOf("ld.param"), end: example.indexOf("ret;", example.indexOf("red.")) };
  const first = firstHighlights(document, span, () => false);
  assert.ok(first.length > 100 && !document.isParsed);
  assert.deepEqual(first, highlights(document, span));
});

test("semantic tokens need the whole tree only in a section, and are the same without it", () => {
  const code = "L: /* a\ncomment */ mov.b32 %r1, %tid.x;\nadd.s32 %r1, %r1, 1;\n".repeat(10);
  const text = `${kernel(`${"mov.b32 %r1, 1;\n".repeat(600)}${code}`)}.section .debug_info {\n${".b64 L\n".repeat(1500)}}`;
  const whole = open(text);
  const once = new PtxDocument(whole.grammar, text, { isReadOnce: true });
  for (const [start, isParsed] of [
    [text.indexOf("comment"), false],
    [text.length - 300, true],
  ]) {
    const span = { start, end: start + 200 };
    assert.deepEqual(semanticTokens(once, { span }), semanticTokens(whole, { span }));
    assert.equal(once.isParsed, isParsed);
  }
});
