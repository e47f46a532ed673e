import assert from "node:assert/strict";
import { test } from "node:test";
import { Query } from "web-tree-sitter";
import { seeded } from "../../../test/support/random.ts";
import { capturesIn, folds, highlights, outline } from "../../src/index.ts";
import { example, open } from "./support.ts";

test("the last matching pattern names a highlight, and helper captures stay out", () => {
  const document = open("/* 😀 */ @!%p bra DONE; ld.param.u32 %r1, [n];");
  const words = highlights(document)
    .filter(({ capture }) => !capture.startsWith("punctuation"))
    .map((highlight) => `${document.getText(highlight)} ${highlight.capture}`);
  assert.deepEqual(words, [
    "/* 😀 */ comment",
    "@ keyword.conditional",
    "! keyword.conditional",
    "%p keyword.conditional",
    "bra keyword.control",
    "DONE label.target",
    "ld function.builtin.memory",
    ".param keyword.modifier",
    ".u32 type",
    "%r1 variable",
    "n variable.parameter",
  ]);
});

test("the highlights of any span are those of the whole text, cut to fit", () => {
  const document = open(example);
  const all = highlights(document);
  const { upTo } = seeded(2);
  for (let round = 0; round < 300; round++) {
    const start = upTo(example.length);
    const end = start + upTo(60);
    const expected = all
      .map((highlight) => ({
        ...highlight,
        start: Math.max(highlight.start, start),
        end: Math.min(highlight.end, end),
      }))
      .filter((highlight) => highlight.start < highlight.end);
    assert.deepEqual(highlights(document, { start, end }), expected);
  }
});

test("a token that is missing at the very end is captured", () => {
  const document = open("mov.u32 %r1, 1");
  const query = new Query(document.grammar.language, "(MISSING) @missing");
  assert.equal(capturesIn(document, query, { start: 0, end: document.length }).length, 1);
});

test("without loops, the folds are those of the query", () => {
  const document = open(example.replace("bra HALVE", "ret") + module);
  const lines = document.grammar.foldsQuery
    .captures(document.tree.rootNode)
    .filter(({ node }) => node.endPosition.row > node.startPosition.row)
    .map(({ node }) => node.startPosition.row);
  assert.deepEqual(
    folds(document).map(({ startLine }) => startLine),
    [...new Set(lines)],
  );
});

test("a query stops when it is told to", () => {
  const document = open(example);
  assert.ok(highlights(document, undefined, () => true).length < highlights(document).length / 2);
});

const module = `/* Two
   lines. */
.extern .func (.param .b32 r) printf(.param .b64 format);
.visible .global .v2 .u32 table[2][1] = {
  {{1, 2}},
  {{3, 4}}
}, spare;
.visible .entry main(
  .param .u32 n
)
{
  .reg .b32 local;
  {
    ret;
  }
}
.section .debug_str {
.b8 0 }
`;

for (const [name, text] of Object.entries({
  plain: module,
  "BOM and CRLF": `\uFEFF${module.replaceAll("\n", "\r\n")}`,
})) {
  test(`folds leave a closing line in sight, and take the outermost node of a line: ${name}`, () => {
    assert.deepEqual(folds(open(text)), [
      { startLine: 0, endLine: 1, kind: "comment" },
      { startLine: 3, endLine: 5 },
      { startLine: 7, endLine: 14 },
      { startLine: 12, endLine: 13 },
      { startLine: 16, endLine: 17 },
    ]);
  });

  test(`the outline has functions and module variables, and nothing local: ${name}`, () => {
    const document = open(text);
    assert.deepEqual(
      outline(document).map((item) => [item.kind, item.name, document.getText(item.nameSpan), item.detail]),
      [
        ["function", "printf", "printf", ".extern .func prototype"],
        ["variable", "table", "table", ".visible .global .v2 .u32[2][1]"],
        ["variable", "spare", "spare", ".visible .global .v2 .u32"],
        ["kernel", "main", "main", ".visible .entry"],
      ],
    );
  });
}

test("a function with no closing brace leaves the next one in the outline", () => {
  const names = outline(open(".func a()\n{\nret;\n.func b()\n{\nret;\n}\n")).map(({ name }) => name);
  assert.deepEqual(names, ["a", "b"]);
});
