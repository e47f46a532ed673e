import assert from "node:assert/strict";
import { test } from "node:test";
import { hover } from "../../src/features/index.ts";
import { markups } from "../../src/features/markup.ts";
import { decodeFloat } from "../../src/features/meaning/float.ts";
import { header, kernel, open } from "./fixture.ts";

function hovered(marked, options = {}) {
  const { document, position, ranges } = open(marked);
  const result = hover(document, position, options);
  if (ranges[0]) assert.deepEqual(result.range, ranges[0]);
  return result?.contents.value;
}

test("any word of a dotted instruction explains the whole", () => {
  const texts = ["«‸mul.wide.s32»", "«mul.wi‸de.s32»", "«mul.wide.s32‸»"].map((mnemonic) =>
    hovered(kernel(`@%p1 ${mnemonic} %rd1, %r1, %r2;`)),
  );
  assert.equal(new Set(texts).size, 1);
  assert.match(texts[0], /^```text\nmul\.wide\S+ d, a, b\n```/);
  assert.match(texts[0], /- `d`: \.s64, written\n- `a`: \.s32, read/);
});

test("hover gives the first version and target of the form as written", () => {
  assert.match(hovered(kernel("‸add.f32 %f1, %f1, %f1;")), /Since PTX ISA 1\.0, on every target\./);
  assert.match(hovered(kernel("‸add.bf16x2 %r1, %r1, %r1;")), /Since PTX ISA 7\.8, on sm_90 or later\./);
});

test("an instruction with a wrong modifier still gets its summary, and an unknown one nothing", () => {
  assert.match(hovered(kernel("‸cp.async.bulk.oops [%rd1];")), /^```text\ncp\.async\.bulk\n```\n\n\w/);
  assert.equal(hovered(kernel("‸frobnicate.u32 %r1;")), undefined);
});

test("a special register is explained, unless a declaration hides it", () => {
  for (const operand of ["«‸%tid».x", "«%tid».‸x"]) {
    assert.match(hovered(kernel(`mov.u32 %r1, ${operand};`)), /\.sreg \.v4 \.u32 %tid\n/);
  }
  assert.match(hovered("mov.u32 %0, ‸%%laneid;"), /\.sreg \.u32 %laneid\n/);
  assert.match(
    hovered(kernel(".reg .b32 %laneid; mov.u32 %r1, ‸%laneid;")),
    /^Register, declared on line 10/,
  );
});

test("a name shows its declaration", () => {
  assert.equal(
    hovered(kernel("mov.u32 «‸%r7», 0;")),
    "Register, declared on line 7.\n\n```ptx\n.reg .b32 %r<20>;\n```",
  );
  assert.equal(
    hovered(
      `${header}.func _ZN2ns1fEi(.param .b32 _ZN2ns1fEi_param_0);\n.entry k() { call ‸_ZN2ns1fEi, (1); }`,
    ),
    "Function `ns::f`, declared on line 4.\n\n```ptx\n.func _ZN2ns1fEi(.param .b32 …_param_0);\n```",
  );
});

test("a long initializer is cut", () => {
  const text = hovered(`${header}.global .u8 ‸table[] = {${"1, ".repeat(50_000)}1};`);
  assert.ok(text.length < 2200 && text.endsWith("…\n```"));
});

test("a hexadecimal float shows its value", () => {
  assert.equal(hovered(kernel("mov.f32 %f1, «0f3F‸B8AA3B»;")), "`1.442695` (.f32)");
  assert.equal(hovered(kernel("mov.f32 %f1, ‸0f00000001;")), "`1e-45` (.f32, subnormal)");
  assert.equal(hovered(kernel("mov.f32 %f1, ‸1.5;")), undefined);
});

test("floats are decoded to their shortest decimals", () => {
  const values = {
    "0f3F800000": "1.0",
    "0F3dcccccd": "0.1",
    "0f80000000": "-0.0",
    "0f4F000000": "2147483648.0",
    "0f7F7FFFFF": "3.4028235e+38",
    "0fFF800000": "-Infinity",
    "0f7FC00000": "NaN",
    "0d400921FB54442D18": "3.141592653589793",
    "0D0000000000000001": "5e-324",
  };
  for (const [literal, decimal] of Object.entries(values))
    assert.equal(decodeFloat(literal).decimal, decimal);
});

test("the file's text stays text in Markdown", () => {
  const declaration = hovered(`${header}.global .u32 /*\n\`\`\`\n![x](y) \x1b */ ‸g;`);
  assert.equal(
    declaration,
    "Variable, declared on line 6.\n\n````ptx\n.global .u32 /*\n```\n![x](y) \ufffd */ g;\n````",
  );
  const findSource = () => ({ uri: "file:///a)![x](y.cu", lineText: () => "``` <b>" });
  const source = hovered(kernel("‸.loc 1 2 3", '.file 1 "`<img src=x>\n\n# a"'), { findSource });
  assert.equal(
    source,
    "From [`` `<img src=x>  # a:2:3 ``](file:///a%29![x]%28y.cu#L2) in `k`\n\n````cpp\n``` <b>\n````",
  );
});

test("plain text has no marks", () => {
  assert.equal(markups.plaintext.link(markups.plaintext.code("a_b"), "file:///a"), "a_b");
  assert.doesNotMatch(hovered(kernel("‸ld.global.u32 %r1, [%rd1];"), { markup: "plaintext" }), /`/);
});
