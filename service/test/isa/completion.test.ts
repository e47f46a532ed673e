import assert from "node:assert/strict";
import { test } from "node:test";
import { seeded } from "../../../test/support/random.ts";
import { modifiersAfter, OPCODES, platform, resolveMnemonic } from "../../src/isa/index.ts";

const after = (prefix, on) => modifiersAfter(prefix, on).map(({ modifier }) => modifier);

test("offers the rest of a name, with the instruction that it leads to", () => {
  const wide = modifiersAfter("mul").find(({ modifier }) => modifier === ".wide");
  assert.equal(wide.instruction.name, "mul.wide");
  assert.deepEqual(after("mul.wide"), [".u16", ".u32", ".s16", ".s32"]);
});

test("puts the customary next modifiers first", () => {
  const offers = modifiersAfter("suq");
  assert.deepEqual([offers[0].modifier, offers[0].customary], [".width", true]);
  assert.deepEqual([offers.at(-1).modifier, offers.at(-1).customary], [".b32", false]);
});

test("leaves out what conflicts with the modifiers so far", () => {
  assert.ok(after("ld.global").includes(".L2::128B"));
  assert.ok(!after("ld.shared").includes(".L2::128B"));
  assert.deepEqual(after("ld.gobal"), []);
});

test("leaves out what the version or the target lacks", () => {
  assert.ok(after("ld.global.v4", platform("8.8", "sm_100")).includes(".b64"));
  assert.ok(!after("ld.global.v4", platform("8.8", "sm_90")).includes(".b64"));
  assert.deepEqual(after("wgmma", platform("8.0", "sm_80")), []);
});

test("leaves out what ptxas merely tolerates", () => {
  assert.ok(resolveMnemonic("fma.rz.bf16").forms.length > 0);
  assert.ok(!after("fma.rz").includes(".bf16"));
});

test("taking offers at random until none is left always ends in a valid mnemonic", () => {
  const random = seeded(7);
  const on = platform("9.3", "sm_100a");
  for (const opcode of OPCODES.keys()) {
    let text = opcode;
    for (let offers = after(text, on); offers.length > 0; offers = after(text, on)) {
      text += random.pick(offers);
    }
    if (text !== opcode) assert.ok(resolveMnemonic(text).forms.length > 0, text);
  }
});
