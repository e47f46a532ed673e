// The scanner guesses where a broken statement ends. No guess may change the tree of valid text.
import assert from "node:assert/strict";
import { test } from "node:test";
import { replace } from "../support/edits.ts";
import { flatten } from "../support/nodes.ts";
import { seeded } from "../support/random.ts";
import { nativeParser, nativeRuntime } from "../support/runtimes.ts";
import { VALID_SOURCES } from "./samples.ts";

const parser = nativeParser();
const NAMES = "ret exit trap brkpt call bra brx ld member Fatbin progbits param x b0".split(" ");
const GAPS = ["\n", "\n", "\r\n\t", " ", "\n// a;\n", " /* ; ) */ ", "\n/* } */ ", '\n# 1 "a;{)"\n'];

const isTrivia = ({ type }) => type === "comment" || type === "preprocessor_line";
const shapeOf = (text) =>
  [...flatten(parser.parse(text))]
    .filter((node) => !isTrivia(node))
    .map(({ depth, field, type }) => `${depth} ${field}:${type}`);

test("neither the gaps between tokens nor the spelling of declared names changes a tree", () => {
  const random = seeded(1);
  for (const source of VALID_SOURCES) {
    const nodes = [...flatten(parser.parse(source))];
    // These end with their line, or take in any white space.
    if (nodes.some(({ type }) => ["raw_source", "dump_banner"].includes(type))) continue;
    const tokens = nodes
      .filter((node, index) => index > 0 && !(nodes[index + 1]?.depth > node.depth) && !isTrivia(node))
      .map((node) => ({ ...node, text: source.slice(node.start, node.end) }));
    const declared = tokens.filter(({ field, type }) => field === "name" && type === "identifier");
    const expected = shapeOf(source);
    for (let round = 0; round < 30; round++) {
      const spellings = new Map(declared.map(({ text }) => [text, random.pick(NAMES)]));
      const text = tokens
        .map(({ type, text }) => random.pick(GAPS) + ((type === "identifier" && spellings.get(text)) || text))
        .join("");
      assert.deepEqual(shapeOf(text), expected, text);
    }
  }
});

test("a string may span any number of lines", () => {
  const { rootNode } = parser.parse(`.pragma "${"a line\n".repeat(10_000)}";`);
  assert.equal(rootNode.toString(), "(source_file (pragma_directive value: (string_literal)))");
});

test("the path of an archive member may have any number of spaces", () => {
  const { rootNode } = parser.parse(`member ${"a b ".repeat(500)}x.a:k.o:\n`);
  assert.equal(rootNode.toString(), "(source_file (dump_banner))");
});

test("pragmas in a function's header stay there, wherever a chunk is due to end", () => {
  const functions = Array.from(
    { length: 300 },
    (_, index) => `.func f()\n${'.pragma "a";\n'.repeat(2 + (index % 3))}{ ret; }\n`,
  );
  const types = parser.parse(functions.join("")).rootNode.namedChildren.map(({ type }) => type);
  assert.deepEqual(types, Array(functions.length).fill("function_definition"));
});

test("renaming a variable to `ret` and back changes how a distant `ret;` is read", () => {
  const runtime = nativeRuntime();
  let text = `{\n.reg .b32 abc;\n${"add.s32 a, b, c;\n".repeat(500)}mov.b32 a,\nret;\n}`;
  let tree = runtime.parse(text);
  const start = text.indexOf("abc");
  for (const name of ["ret", "abc"]) {
    const change = replace(text, start, start + name.length, name);
    tree.edit(change.edit);
    text = change.text;
    tree = runtime.parse(text, tree);
    assert.equal(tree.rootNode.hasError, name !== "ret");
  }
});
