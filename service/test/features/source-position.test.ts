import assert from "node:assert/strict";
import { test } from "node:test";
import { definition, hover } from "../../src/features/index.ts";
import { kernel, open } from "./fixture.ts";

const uri = "file:///a.ptx";
const bytes = (text) => [...Buffer.from(`${text}\0`)].join(",");
const files = `.file 1 "main.cu"\n.file 2 "lib/warp.cuh"\n.file 3 "gone.h"
.section .debug_str {
outer:
.b8 ${bytes("_ZN4Warp3sumEf")}
inner: // a comment with a 1 in it
.b8 115,104
.b8 117,102,108,0
}`;

function findSource(path) {
  return path === "gone.h"
    ? undefined
    : { uri: `file:///src/${path}`, lineText: (line) => `  line_${line}();` };
}

function target(body, after = files) {
  const { document, position } = open(kernel(body, after));
  const [link] = definition(document, position, { uri, findSource });
  const start = link?.targetSelectionRange.start;
  if (link?.targetUri === uri) return document.lineText(start.line);
  return link && `${link.targetUri}:${start.line}:${start.character}`;
}

function sourceHover(body, after = files) {
  const { document, position } = open(kernel(body, after));
  const { value } = hover(document, position, { markup: "plaintext", findSource }).contents;
  return /^From .*/ms.exec(value)?.[0].split(/\n+/);
}

test("a .loc leads to its source line, counted from 0", () => {
  assert.equal(target("‸.loc 2 14 5\nret;"), "file:///src/lib/warp.cuh:13:4");
  assert.equal(target(".loc 2 1‸4 0\nret;"), "file:///src/lib/warp.cuh:13:0");
  assert.equal(target(".loc 2 14 5‸\nret;"), "file:///src/lib/warp.cuh:13:4");
});

test("a .loc leads to its .file from the file's number, or if the source is missing", () => {
  assert.equal(target(".loc ‸2 14 5\nret;"), '.file 2 "lib/warp.cuh"');
  assert.equal(target("‸.loc 3 14 5\nret;"), '.file 3 "gone.h"');
  assert.equal(target("‸.loc 9 14 5\nret;"), undefined);
});

test("inlined_at leads to the call", () => {
  assert.equal(
    target(".loc 2 14 5, function_name outer, ‸inlined_at 1 30 9\nret;"),
    "file:///src/main.cu:29:8",
  );
});

test("a .file leads to the file, and an opcode to its source line", () => {
  assert.equal(target("ret;", '.file 1 "ma‸in.cu"'), "file:///src/main.cu:0:0");
  assert.equal(target(".loc 1 7 3\nmov.u32 %r1, 0;\n‸ret;"), "file:///src/main.cu:6:2");
});

const UNROLLED = `.loc 1 6 5
  .loc 2 2 7, function_name outer, inlined_at 1 6 5
  .loc 3 1 7, function_name inner, inlined_at 2 2 7
  exit;
  .loc 1 7 5
  .loc 2 2 7, function_name outer, inlined_at 1 7 5
  .loc 3 1 7, function_name inner, inlined_at 2 2 7`;

test("hover follows the chain of inlined calls", () => {
  assert.deepEqual(sourceHover(`${UNROLLED}\n{ .local .b32 spill; // .loc 1 1 1\n‸ret; }`), [
    "From gone.h:1:7 in shufl",
    "- inlined at lib/warp.cuh:2:7 in Warp::sum",
    "- inlined at main.cu:7:5 in k",
  ]);
});

test("where a repeat leaves the outer call out, hover names the one that the code before was in, with doubt", () => {
  const repeat = "exit;\n.loc 1 6 5\nexit;\n.loc 3 1 7, function_name inner, inlined_at 2 2 7";
  assert.deepEqual(sourceHover(`${UNROLLED}\n${repeat}\n‸ret;`).slice(1), [
    "- inlined at lib/warp.cuh:2:7 in Warp::sum",
    "- perhaps inlined at main.cu:6:5 in k",
  ]);
});

test("a call that was reached in one way only is not doubted", () => {
  const body = ".loc 1 6 5\n.loc 2 2 7, function_name outer, inlined_at 1 6 5\nexit;\n.loc 1 9 1\nexit;";
  const repeat = ".loc 3 1 7, function_name inner, inlined_at 2 2 7";
  assert.equal(sourceHover(`${body}\n${repeat}\n‸ret;`).at(-1), "- inlined at main.cu:6:5 in k");
});

test("hover quotes the source line, on an instruction and on the .loc", () => {
  const expected = ["From main.cu:7:3 in k", "line_7();"];
  assert.deepEqual(sourceHover(".loc 1 7 3\n‸ret;\n.loc 1 8 3"), expected);
  assert.deepEqual(sourceHover(".loc 1 6 3\n‸.loc 1 7 3\nret;"), expected);
});

test("function_name may be an offset from a label or from the section", () => {
  for (const pointer of ["outer+15", ".debug_str+15"]) {
    const [first] = sourceHover(`.loc 3 4 2, function_name ${pointer}, inlined_at 1 2 3\n‸ret;`);
    assert.equal(first, "From gone.h:4:2 in shufl");
  }
});

test("a position that is inlined at itself ends the chain", () => {
  const body = ".loc 3 4 2, function_name inner, inlined_at 3 4 2\n‸ret;";
  assert.deepEqual(sourceHover(body), ["From gone.h:4:2 in shufl", "- inlined at gone.h:4:2"]);
});

test("the .loc of another function is not used", () => {
  assert.equal(sourceHover(".loc 1 7 3\nret;", `.func f() { ‸ret; }\n${files}`), undefined);
});
