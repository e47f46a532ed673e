// The shortcuts that read common statements from their text must agree with the tree.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readPlain } from "../../src/analysis/plain-text.ts";
import { readSyntax } from "../../src/analysis/read.ts";
import { finish } from "../../src/analysis/steps.ts";
import { example, open, random } from "../document/support.ts";

/** The shortcuts do not tell a type or state space from another modifier. */
function shape({ type, field, start, end, text, children }) {
  return [field === "modifier" ? field : type, field, start, end, text, children.map(shape)];
}

/** Returns how many statements took a shortcut. */
function assertAgrees(text) {
  const document = open(text);
  const types = ["instruction", "location_directive", "data_directive", "label"];
  const nodes = document.tree.rootNode.descendantsOfType(types).filter(({ hasError }) => !hasError);
  let shortcuts = 0;
  for (const node of nodes) {
    const plain = readPlain(node.type, undefined, 0, node.text);
    if (!plain) continue;
    assert.deepEqual(shape(plain), shape(finish(readSyntax(node, node.text, { walksAll: true }))));
    shortcuts++;
  }
  document.dispose();
  return shortcuts;
}

test("a kernel and its debug data read the same both ways", () => {
  const debug = `.loc 1 20 3\n.loc\t11 1 11, function_name $L__name, inlined_at 1 20 3
    .section .debug_info { $L__name: .b32 0x10 .b8 300 }`;
  assert.ok(assertAgrees(example) > 20);
  assert.equal(assertAgrees(debug), 5);
});

test("random instructions read the same both ways", () => {
  const { upTo, pick } = random(1);
  const guards = ["", "", "@%p1 ", "@!add\t", "@ %p1 ", "@%0 "];
  const mnemonics = ["add", "ld.shared::cta.v2.f32", "bra", "bra.uni", "tex.2d", "call", "ld .u32", "add.b"];
  const operands = [
    ...["%r1", "add", "$L__1", "_", "_x", "%0", "$1", "%%tid", "WARP_SZ", "%tid.x", "!%p1", "%r1|%p1"],
    ...["0", "-1", "017", "0xFF", "1U", "0f3F800000", "-0d3FF0000000000000", "1.5", "1+2", "a[1]", "a+4"],
    ...["[%rd1]", "[a+-4]", "[a+0x10]", "[a-4]", "[4]", "[t, {a}]", "{a, %r1}", "{a,b}", "{a, _}"],
  ];
  const instruction = () => {
    const list = Array.from({ length: upTo(3) }, () => pick(operands)).join(pick([", ", ",", " , "]));
    return `${pick(guards)}${pick(mnemonics)}${pick([" ", " \t", "\n"])}${list};`;
  };
  assert.ok(assertAgrees(Array.from({ length: 5000 }, instruction).join("\n")) > 400);
});

test("only bytes in range, and integers alone, are passed over", () => {
  const typeOf = (type, text) => readPlain(type, undefined, 0, text)?.type;
  assert.equal(typeOf("data_directive", ".b8 0,9,99, 199,255"), "byte_list");
  for (const text of [".b8 1,256", ".b8 1,-1", ".b8 1,L", ".b8 1,0400"])
    assert.equal(typeOf("data_directive", text), undefined);
  assert.equal(typeOf("initializer_list", "{1, 2,\n3}"), "integer_list");
  for (const text of ["{1, 2.0}", "{1, a}", "{{1}}", "{}", "{1,,2}", "{99999999999999999999}"])
    assert.equal(typeOf("initializer_list", text), undefined);
});
