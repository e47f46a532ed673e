import assert from "node:assert/strict";
import { test } from "node:test";
import { seeded } from "../../../test/support/random.ts";
import { syntaxErrors } from "../../src/index.ts";
import { example, kernel, open } from "../document/support.ts";

const inBody = (line) => kernel(`mov.u32 %r1, 1;\n${line}\nret;`);

// The text, what is marked, and the message, where no repair is found.
const cases = [
  [inBody("add.s32 %r1, %r2,"), "add.s32 %r1, %r2,", "incomplete instruction: expected an operand after `,`"],
  [inBody("add.s32 %r1, %r2, ;"), ",", "expected an operand next to this `,`"],
  [inBody("add."), ".", "expected a word after `.`"],
  [inBody("@"), "@", "expected a predicate after `@`"],
  [inBody("ld.u32 %r1, [%rd1+"), "[", "this `[` has no closing `]`"],
  [inBody(".reg %r;"), ".reg", "expected a type, such as `.u32`, after `.reg`"],
  [inBody("// a\n.b32 a;"), ".b32", "expected a state space, such as `.global`, before `.b32`"],
  [".b32 a;", ".b32", "expected a state space, such as `.global`, before `.b32`"],
  [".entry k(\n.u32 a)\n{\n}", ".u32", "expected a state space, such as `.global`, before `.u32`"],
  [inBody(".branchtargets a;"), ".branchtargets a;", "malformed `.branchtargets` directive"],
  [inBody(".loc 1 2"), "2", "expected a number after `2`"],
  [inBody('.pragma "abc'), '"', 'this string has no closing `"`'],
  [inBody("/* abc"), "/*", "this comment has no closing `*/`"],
  [inBody("mov.u32 %r1, \u001b;"), "\u001b", "unexpected `U+001B`"],
  [inBody(".foo 1;"), ".foo", "`.foo` is not a directive that can stand here"],
  [inBody("}"), "}", "unmatched `}`"],
  [".entry k()\n{\n{ ret; }\n", "{", "this `{` is never closed"],
  [".entry k()\n{\n{ ret; }\n.entry j()\n{\nret;\n}", "{", "this `{` is never closed"],
  [".version\n.target sm_80", ".version", "expected a version, such as `8.0`, after `.version`"],
];

for (const [text, marked, message] of cases) {
  test(`${JSON.stringify(text)}: ${message}`, () => {
    for (const document of [open(text), open(`\uFEFF${text.replaceAll("\n", "\r\n")}`)]) {
      const found = syntaxErrors(document).map((error) => [document.getText(error), error.message]);
      assert.deepEqual(found, [[marked, message]]);
    }
  });
}

test("an error inside an unclosed block is still reported", () => {
  const messages = syntaxErrors(open(".entry k()\n{\nmov.u32 %r1, 1\nret;\n")).map(({ message }) => message);
  assert.deepEqual(messages, [
    "missing `;` after this instruction",
    "missing `}` to close the `{` on line 2",
  ]);
});

test("there is a visible error exactly when the tree has one", () => {
  const { upTo, pick } = seeded(3);
  for (let round = 0; round < 400; round++) {
    const start = upTo(example.length);
    const text =
      example.slice(0, start) +
      pick([...'{}[]()",;.@\n', "", "/*"]) +
      example.slice(start + upTo(pick([1, 30, 3000])));
    const document = open(text);
    const errors = syntaxErrors(document);
    assert.equal(errors.length > 0, document.tree.rootNode.hasError, text);
    for (const error of errors)
      assert.ok(error.start === error.end || /\S/.test(document.getText(error)), text);
    document.dispose();
  }
});
