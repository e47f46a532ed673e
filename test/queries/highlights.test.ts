// test/highlight asserts each class. These tests hold the query to the ISA table and to the grammar.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import PTX from "tree-sitter-ptx";
import { OPCODES, SPECIAL_REGISTERS } from "../../service/src/isa/index.ts";
import { querySource, runtimes } from "./runtimes.ts";

const CAPTURE_OF_CLASS = {
  "control-flow": "keyword.control",
  memory: "function.builtin.memory",
  synchronization: "function.builtin.synchronization",
  "tensor-core": "function.builtin.tensor",
  other: "function.builtin",
};

for (const { name, compile, parse } of runtimes) {
  const query = compile(querySource("highlights"));
  const captureOf = (word, text) =>
    query.captures(parse(text)).findLast(({ node }) => node.text === word)?.name;

  describe(`highlights, ${name}`, () => {
    test("each opcode has the capture of its class in the ISA table", () => {
      for (const [opcode, kind] of OPCODES) {
        assert.equal(captureOf(opcode, `${opcode} a;`), CAPTURE_OF_CLASS[kind], opcode);
      }
    });

    test("the special registers are those of the ISA table, and no name near one", () => {
      const special = new Set(SPECIAL_REGISTERS.map((register) => register.name));
      const near = (word) => [word, `${word}0`, `${word}_64`, `%n${word.slice(1)}`, word.slice(0, -1)];
      const words = [...[...special].flatMap(near), "%pm8", "%envreg32", "%TID", "%r1", "%lanemask_ne"];
      for (const word of words) {
        const expected = special.has(word) ? "variable.builtin" : "variable";
        assert.equal(captureOf(word, `mov.u32 a, ${word};`), expected, word);
        assert.equal(captureOf(`%${word}`, `mov.u32 a, %${word};`), expected, `%${word}`);
      }
    });
  });
}

test("the query lists no opcode that the ISA table lacks", () => {
  const lists = [...querySource("highlights").matchAll(/\(\(opcode\) .*\n\s*\(#any-of\? \S+([^)]*)\)/g)];
  const listed = lists.flatMap(([, words]) => words.match(/\w+/g));
  const classified = [...OPCODES].filter(([, kind]) => kind !== "other").map(([opcode]) => opcode);
  assert.deepEqual(listed.sort(), classified.sort());
});

test("every token of the grammar is in the query", () => {
  const source = querySource("highlights");
  const tokens = PTX.nodeTypeInfo.filter((type) => !type.fields && !type.subtypes);
  const spellings = tokens.map(({ type, named }) => (named ? `(${type})` : `"${type}"`));
  assert.ok(spellings.length > 50);
  assert.deepEqual(
    spellings.filter((spelling) => !source.includes(spelling)),
    [],
  );
});
