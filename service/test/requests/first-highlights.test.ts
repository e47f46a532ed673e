import assert from "node:assert/strict";
import { test } from "node:test";
import { highlights } from "../../src/index.ts";
import { firstHighlights } from "../../src/requests/index.ts";
import { example, open } from "../document/support.ts";

test("lines from within a kernel get their final colours with no parse of the whole", () => {
  const document = open(example);
  const span = { start: example.indexOf("ld.param"), end: example.indexOf("ret;", example.indexOf("red.")) };
  const first = firstHighlights(document, span, () => false);
  assert.ok(first.length > 100 && !document.isParsed);
  assert.deepEqual(first, highlights(document, span));
});
