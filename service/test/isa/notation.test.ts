import assert from "node:assert/strict";
import { test } from "node:test";
import { applies, parseModifiers, parseRule } from "../../src/isa/notation/modifiers.ts";
import { operandLists, parseOperands } from "../../src/isa/notation/operands.ts";
import { availability, parseRequirement } from "../../src/isa/platform.ts";

const sets = { word: ".u32|.s32" };
const showSlot = ({ words, optional }) => [...words.keys()].join("|") + (optional ? "?" : "");
const flatten = (text) => parseModifiers(text, sets).map(({ slots }) => slots.map(showSlot).join(" "));
const chosen = { modifiers: [".shared", ".global", ".v2", ".f32", ".u8"], types: [".f32", ".u8"] };

test("single choices share a slot, and longer ones get a sequence each", () => {
  assert.deepEqual(flatten("{.sat} ($word|.f32)"), [".sat? .u32|.s32|.f32"]);
  assert.deepEqual(flatten("{.a .b} (.c|.d .e)"), [".c", ".d .e", ".a .b .c", ".a .b .d .e"]);
});

test("a requirement belongs to the word it touches, or after a space to the sequence", () => {
  const [{ slots, needs }] = parseModifiers("(.a@7.0|~.b) @8.0/90", sets);
  assert.deepEqual(availability(needs).target, "sm_90 or later");
  assert.equal(availability(slots[0].words.get(".a").needs).version, "7.0");
  assert.deepEqual(slots[0].words.get(".b"), { needs: [], hidden: true });
});

test("a version may have two digits on either side of its dot, wherever a requirement stands", () => {
  const [{ slots, needs }] = parseModifiers(".a@10.0/130f @9.10", sets);
  assert.equal(availability(slots[0].words.get(".a").needs).version, "10.0");
  assert.equal(availability(needs).version, "9.10");
  assert.equal(
    availability([parseRule(".a -> @<12.11/90", sets).outcome]).removed,
    "PTX ISA 12.11 for sm_90 or later",
  );
  assert.equal(availability(parseOperands("a @9.4 @~10.1", chosen)[0].needs).version, "10.1");
});

test("a rule needs a word of each condition, and none of a negated one", () => {
  const rule = parseRule(".v8 $word !.global -> never", sets);
  assert.ok(applies(rule, [".s32", ".v8"]));
  assert.ok(!applies(rule, [".v8"]));
  assert.ok(!applies(rule, [".global", ".v8", ".u32"]));
});

test("operands take their types, lengths and spaces from the modifiers", () => {
  const patterns = parseOperands("=d*v, +[to], [from:S2], a:T2, #n=1..3/8, p:b64 if .hint", chosen);
  assert.deepEqual(
    patterns.map(({ name, access, type }) => `${name} ${access} ${type}`),
    [
      "d write 2 × .f32",
      "to read-write .shared address",
      "from read .global address",
      "a read .u8",
      "n read .u32 constant",
    ],
  );
  assert.deepEqual(patterns.at(-1).ranges, [
    [
      { first: 1, last: 3 },
      { first: 8, last: 8 },
    ],
  ]);
});

test("optional operands give a list for each way to leave them out", () => {
  const lists = operandLists(parseOperands("a, b?, c?", chosen));
  assert.deepEqual(
    lists.map((list) => list.map(({ name }) => name).join("")),
    ["a", "ab", "ac", "abc"],
  );
});

test("a slip in the notation is an error that quotes it", () => {
  assert.throws(() => parseModifiers("(.a|.b", sets), /Bad modifiers.*\(\.a\|\.b/);
  assert.throws(() => parseModifiers("$nothing", sets), /\$nothing/);
  assert.throws(() => parseOperands("a widr", chosen), /Bad operand.*widr/);
  assert.throws(() => parseOperands("a:T3", chosen), /T3/);
  assert.throws(() => parseRequirement("@sm_90"), /Bad requirement/);
});
