import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { runtimes } from "./runtimes.ts";

// Each case's lines, and its folds as `node first-last`, counting lines from 1.
const CASES = {
  "a kernel folds once, with its header": [[".entry k()", "{", "ret;", "}"], ["kernel_definition 1-4"]],
  "a function": [[".func f() {", "ret;", "}"], ["function_definition 1-3"]],
  "nested blocks": [
    [".func f() {", "{", "{", "ret;", "}", "}", "{ ret; }", "}"],
    ["function_definition 1-8", "block 2-6", "block 3-5"],
  ],
  "a block of a fragment": [["{", "ret;", "}"], ["block 1-3"]],
  "a long parameter list": [
    [".entry k(", ".param .u32 a,", ".param .u32 b", ")", "{", "}"],
    ["kernel_definition 1-6", "parameter_list 1-4"],
  ],
  "a prototype's parameter list": [[".extern .func f(", ".param .u32 a", ");"], ["parameter_list 1-3"]],
  "long initializers, and their rows": [
    [".global .u32 a[2][2] = {", "{1,", "2},", "{3, 4}", "};", ".global .u32 b[2] = {1, 2};"],
    ["initializer_list 1-5", "initializer_list 2-3"],
  ],
  "a debug section": [[".section .debug_info", "{", ".b8 1", "}"], ["section_directive 1-4"]],
  "intermediate source": [
    [".nv_intermediate_source_section {", ".code_block {", ".source_begin", "x", ".source_end", "}", "}"],
    ["intermediate_source_directive 1-7", "code_block 2-6"],
  ],
  "a block comment, and no line comment": [["/* a", "b */", "// c", "// d"], ["comment 1-2"]],
  "a function whose brace is missing, and the next": [
    [".func f() {", "ret;", ".func g() {", "ret;", "}"],
    ["function_definition 1-2", "function_definition 3-5"],
  ],
  "no instruction, however long": [["call (a),", "f,", "(", "b", ");"], []],
};

for (const { name, matches } of runtimes) {
  describe(`folds, ${name}`, () => {
    for (const [title, [lines, expected]] of Object.entries(CASES)) {
      test(title, () => {
        for (const newline of ["\n", "\r\n"]) {
          const folds = matches("folds", lines.join(newline))
            .map(({ captures }) => captures[0].node)
            .filter((node) => node.endPosition.row > node.startPosition.row)
            .sort((a, b) => a.startIndex - b.startIndex)
            .map((node) => `${node.type} ${node.startPosition.row + 1}-${node.endPosition.row + 1}`);
          assert.deepEqual(folds, expected);
        }
      });
    }
  });
}
