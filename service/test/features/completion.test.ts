import assert from "node:assert/strict";
import { test } from "node:test";
import { completion } from "../../src/features/index.ts";
import { applied, header, kernel, open } from "./fixture.ts";

function labels(marked) {
  const { document, position } = open(marked);
  return completion(document, position).items.map((item) => item.label);
}

/** The words that must be offered, and those that must not. */
const cases = {
  "opcodes at a statement's start": [kernel("mu‸\nret;"), "mul mul.wide cp.async.bulk", "%r1"],
  "opcodes after a label, a brace and a guard": [kernel("ret; A: { @!%p1 l‸ }"), "ld", "%p1"],
  "opcodes after a .loc": [kernel(".loc 1 2 3\n‸"), "ld", "%r1"],
  "opcodes after a line that lacks its semicolon": [kernel("mov.u32 %r1, 0\nad‸"), "add", "%r1"],
  "modifiers after a dot": [kernel("ld.‸\nret;"), ".global .u32 .volatile", ".rn .sat"],
  "modifiers that go with those written": [kernel("ld.global.n‸ %r1, [%rd1];"), ".nc .v4", ".shared .global"],
  "the rest of a dotted name": [kernel("cp.‸"), ".async", ".u32"],
  "modifiers with colons": [kernel("ld.global.L2::‸"), ".L2::128B", ".sat"],
  "only what the target has": [kernel("add.‸"), ".f16", ".bf16"],
  "what any target has, in a fragment": ["add.‸", ".f16 .bf16", ".global"],
  "names in scope": [
    kernel("{ .reg .b32 gone; }\nA: mov.u32 %r1, ‸\n.reg .b32 later;"),
    "%r1 input k %tid",
    "gone later A",
  ],
  "names in an address": [kernel("ld.param.u64 %rd1, [in‸"), "input", "%r1"],
  "names in a vector": [kernel("ld.v2.u32 {%r1, %r‸"), "%r2", "ld"],
  "names in a call of several lines": [kernel("call.uni\nk,\n(\nin‸\n);"), "input", "ld"],
  "names in an unfinished function": [`${header}.entry k() {\n.reg .b32 count;\nmov.u32 co‸`, "count", "ld"],
  "labels for a branch": [kernel("A: @%p1 bra ‸\nB: ret;\n{ C: ret; }"), "A B", "C %r1 input"],
  "predicates for a guard": [kernel("@!‸"), "%p0 %p3", "%p4 %r1 ld"],
  "components of a special register": [kernel("mov.u32 %r1, %tid.‸"), ".x .y .z", ".u32"],
  "components of a vector": [kernel(".reg .v2 .b32 v; mov.u32 %r1, v.‸"), ".x .y", ".z"],
  directives: [kernel(".r‸"), ".reg", "ld"],
  targets: [".version 8.0\n.target sm‸", "sm_80 sm_90a", "ld"],
};

for (const [name, [marked, wanted, unwanted]] of Object.entries(cases)) {
  test(`offers ${name}`, () => {
    const offered = labels(marked);
    assert.deepEqual(
      `${wanted} ${unwanted}`.split(" ").filter((label) => offered.includes(label)),
      wanted.split(" "),
    );
  });
}

test("offers nothing in comments, strings, numbers and new names", () => {
  const long = `/* ${"a\n".repeat(5000)}ld.‸ */`;
  for (const body of [
    "// ld.‸",
    "/* a\nld.‸ */",
    long,
    '.pragma "no‸',
    "mov.f32 %f1, 1.‸",
    "mov.u32 %r1, 1‸",
    ".reg .b32 ‸",
  ]) {
    assert.deepEqual(labels(kernel(body)), [], body.slice(0, 30));
  }
});

test("an item replaces the typed part with its sigil or dot", () => {
  const completed = (marked, label) => {
    const { document, position } = open(marked);
    return applied(document, [
      completion(document, position).items.find((item) => item.label === label).textEdit,
    ]);
  };
  assert.equal(completed("ld.global.L2::1‸ %0;", ".L2::128B"), "ld.global.L2::128B %0;");
  assert.equal(completed("/* 😀 */ mov.u32 %0, %la‸;", "%laneid"), "/* 😀 */ mov.u32 %0, %laneid;");
  assert.equal(completed("$L_1: bra $‸", "$L_1"), "$L_1: bra $L_1");
});

test("a huge range is offered a little at a time", () => {
  const body = (typed) => kernel(`.reg .b32 %x<2000000000>;\nmov.b32 ${typed}‸`);
  const first = labels(body("%"));
  assert.ok(first.length < 500 && first.includes("%x0") && first.includes("%r0"));
  assert.deepEqual(labels(body("%x98765")).slice(0, 3), ["%x98765", "%x987650", "%x987651"]);
  const { document, position } = open(body("%"));
  assert.equal(completion(document, position).isIncomplete, true);
});
