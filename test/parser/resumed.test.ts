// A paused parse lexes its next token again, in the state that it has reached since. So does an
// incremental one. The scanner must read the text alike in both states, wherever its chunks end.
import assert from "node:assert/strict";
import { test } from "node:test";
import { wasmPath } from "tree-sitter-ptx";
import { Language, Parser } from "web-tree-sitter";
import { VALID_SOURCES } from "./samples.ts";

await Parser.init();
const parser = new Parser().setLanguage(await Language.load(wasmPath));

const statements = (tree) => tree.rootNode.namedChildren.map(String);

test("a parse that pauses at every chance reads each copy of a text as it reads one alone", () => {
  for (const source of [...VALID_SOURCES, ".func f\n(\n.param .b64 p\n)\n;"]) {
    // The labels shift each copy against the pauses and the ends of chunks.
    const copies = Array.from({ length: 150 }, (_, index) => `${source}\nret;\n${"L:".repeat(index % 7)}\n`);
    const expected = copies.slice(0, 7).map((copy) => statements(parser.parse(copy)));
    let tree = null;
    while (!tree) tree = parser.parse(copies.join(""), null, { progressCallback: () => true });
    assert.deepEqual(
      statements(tree),
      copies.flatMap((_, index) => expected[index % 7]),
      source,
    );
  }
});
