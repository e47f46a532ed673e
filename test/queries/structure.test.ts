// Text objects, locals, tags and injections. test/editors runs them, and the indents, in the editors.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { runtimes } from "./runtimes.ts";

for (const { name, matches } of runtimes) {
  /** The text from the first to the last node of `capture`, for each match. */
  const captured = (query, capture, text) =>
    matches(query, text)
      .map(({ captures }) => captures.filter((each) => each.name === capture).map(({ node }) => node))
      .filter((nodes) => nodes.length > 0)
      .sort((a, b) => a[0].startIndex - b[0].startIndex)
      .map((nodes) => text.slice(nodes[0].startIndex, nodes.at(-1).endIndex));

  describe(`structure, ${name}`, () => {
    test("each operand is one text object, with one comma", () => {
      for (const [text, outer] of [
        ["@p st.v2.f32 [a+4], {b, c};", ["[a+4],", ", {b, c}"]],
        ["lop3.b32 a, b, c, d, 1 + 2;", ["a,", "b,", "c,", "d,", ", 1 + 2"]],
        ["bar.sync 0;", ["0"]],
        ["bra done;", ["done"]],
        ["add.s32 a, /* x */ b, c /* y */;", ["a,", "b,", ", c"]],
        ["call (r), f, (a, b);", ["(r),", "f,", ", (a, b)", "a,", ", b"]],
        ["ret;", []],
      ]) {
        assert.deepEqual(captured("textobjects", "operand.outer", text), outer);
        const inner = outer.map((object) => object.replace(/^, |,$/g, ""));
        assert.deepEqual(captured("textobjects", "operand.inner", text), inner);
      }
    });

    test("each parameter is one text object, with one comma", () => {
      const text = ".func (.reg .b32 r) f(.reg .b32 a, /* x */ .reg .b32 b, .reg .b32 c /* y */);";
      assert.deepEqual(captured("textobjects", "parameter.outer", text), [
        ".reg .b32 r",
        ".reg .b32 a,",
        ".reg .b32 b,",
        ", .reg .b32 c",
      ]);
    });

    test("locals are parameters and single declarations, not ranges of registers", () => {
      const text = ".func f(.reg .b32 a) { .reg .b32 %r<2>, b; @p ld.u32 %r1, [a]; bra done; }";
      assert.deepEqual(captured("locals", "local.definition", text), ["a", "b"]);
      assert.deepEqual(captured("locals", "local.reference", text), ["%r1", "a"]);
    });

    test("tags leave out prototypes and a function's own variables", () => {
      const text = ".extern .func e(); .global .u32 g; .entry k() { .shared .u32 s; }";
      assert.deepEqual(captured("tags", "name", text), ["g", "k"]);
    });

    test("only a comment with a note is injected", () => {
      const text = "// begin inline asm\n// TODO: unroll\n";
      assert.deepEqual(captured("injections", "injection.content", text), ["// TODO: unroll"]);
    });
  });
}
