import assert from "node:assert/strict";
import { test } from "node:test";
import { withSources } from "../../src/workspace/sources.ts";

async function quoteFrom(paths, text) {
  const asked = [];
  const locate = async (path, wantsText) => {
    asked.push(wantsText);
    return { uri: path, text: wantsText ? text : undefined };
  };
  const quotes = await withSources(locate, async (find) =>
    paths.flatMap((path) => [3, 1, 9].map((line) => find(path)?.lineText(line))),
  );
  return { asked, quotes };
}

test("a source is asked for once, however many of its lines are quoted", async () => {
  assert.deepEqual(await quoteFrom(["k.cu"], "a\r\nb\rc\nd"), {
    asked: [true],
    quotes: ["c", "a", undefined],
  });
});

test("one request looks for a bounded number of sources, and reads a bounded amount", async () => {
  const { asked } = await quoteFrom(
    Array.from({ length: 500 }, (_, n) => `${n}.cu`),
    "x".repeat(8 * 2 ** 20),
  );
  assert.deepEqual([asked.length, asked.filter(Boolean).length], [100, 2]);
});
