import assert from "node:assert/strict";
import { test } from "node:test";
import { check, checkInSteps } from "../../src/checker/index.ts";
import { dump, example, open, random } from "../document/support.ts";
import { diagnose, inModule, kernel } from "./support.ts";

const MODULE = inModule(`.global .b32 table[4];
.func callee(.reg .b32 a) { ret; }
${kernel("call callee, (%r1);", "caller")}
${kernel("ld.global.u32 %r1, table[1];", "reader")}
${kernel("addd.s32 %r1, %r1, 1;", "faulty")}`);

function replace(document, from, to) {
  const start = document.getText().indexOf(from);
  assert.ok(start >= 0, from);
  document.applyEdits([{ span: { start, end: start + from.length }, text: to }]);
}

/** The names of the functions that are checked again. The result must be that of a fresh check. */
function recheck(document) {
  const names = [];
  const onCheck = (span) => names.push(/\.(?:func|entry) (\w+)/.exec(document.getText(span))?.[1] ?? "other");
  assert.deepEqual(check(document, { onCheck }), diagnose(document.getText()));
  return names;
}

for (const [edit, from, to, expected] of [
  ["an edit in a body: that function", "table[1]", "table[%f1]", ["reader"]],
  ["a syntax error in a body: that function", "table[1];", "table[1", ["reader"]],
  ["an edit in a callee's body: not its caller", "{ ret; }", "{ exit; }", ["callee"]],
  ["a new signature: the callers too", ".reg .b32 a", ".reg .b64 a", ["callee", "caller"]],
  ["a changed variable: its users", ".global .b32", ".shared .b32", ["other", "reader"]],
  ["a removed variable: its users", ".global .b32 table[4];", "", ["reader"]],
  ["a comment between functions: none", ".func callee", "// moved down\n\n.func callee", []],
]) {
  test(`checked again after ${edit}`, () => {
    const document = open(MODULE);
    check(document);
    replace(document, from, to);
    assert.deepEqual(recheck(document), expected);
    document.dispose();
  });
}

test("a new target checks every function again", () => {
  const document = open(MODULE);
  check(document);
  replace(document, "sm_90", "sm_80");
  const functions = recheck(document).filter((name) => name !== "other");
  assert.deepEqual(functions, ["callee", "caller", "reader", "faulty"]);
  document.dispose();
});

test("a check that is dropped keeps the functions that it finished", () => {
  const document = open(MODULE);
  let last = "";
  const steps = checkInSteps(document, { onCheck: (span) => (last = document.getText(span)) });
  while (!last.includes("reader")) steps.next();
  assert.ok(!recheck(document).includes("caller"));
  document.dispose();
});

test("a check that is resumed after an edit gives the new text's diagnostics", () => {
  const document = open(MODULE);
  const steps = checkInSteps(document);
  for (let count = 0; count < 5; count++) assert.equal(steps.next().done, false);
  replace(document, "addd", "add");
  let step = steps.next();
  while (!step.done) step = steps.next();
  assert.deepEqual(step.value, []);
  document.dispose();
});

const PIECES = [
  ...["{", "}", ";", "(", "/*", "*/", '"', "\n", "\r\n", "x", "%r", "1", ".extern "],
  ...["\n.global .b64 table;", "\n.func callee();", "\n.extern .func (.reg .b32 r) warp_sum();"],
  ...["\n.func twin() { bra L; }", "\nL:", "\n.target sm_75\n", "\n.version 7.0\n", "\n#define table\n"],
  ...["\n.alias twin, callee;", "\ncall twin;", "\nT: .calltargets callee, twin; call %rd1, T;"],
  ...["\n.global .u64 self = self;", "\n.extern .global .u64 self;", "\n.loc 1 2 3\n", '\n.file 1 "a"\n'],
  ...["\n.loc 1 1 1, function_name S, inlined_at 1 2 3\n", "\n.section .debug_str { S: .b8 0 }"],
];

function randomEdit(text, { upTo, pick }) {
  const at = upTo(text.length);
  const lineEnd = Math.max(text.indexOf("\n", at), at);
  const line = { start: Math.max(text.lastIndexOf("\n", at - 1), 0), end: lineEnd };
  return pick([
    { span: { start: at, end: Math.min(at + upTo(3), text.length) }, text: "" },
    { span: { start: at, end: at }, text: pick(PIECES) },
    { span: { start: lineEnd, end: lineEnd }, text: pick(PIECES) },
    { span: { start: lineEnd, end: lineEnd }, text: pick(PIECES) },
    { span: { start: lineEnd, end: lineEnd }, text: `\n${pick(text.split("\n"))}` },
    { span: line, text: "" },
  ]);
}

test("after any edits, the diagnostics are those of a fresh check", () => {
  const original = example + MODULE.slice(MODULE.indexOf(".global"));
  const [seeds, edits] = [40, 12];
  let compared = 0;
  for (let seed = 1; seed <= seeds; seed++) {
    const dice = random(seed);
    const document = open(original);
    for (let count = 0; count < edits; count++) {
      const before = document.getText();
      document.applyEdits([randomEdit(before, dice)]);
      const fresh = open(document.getText());
      const found = check(document);
      // The parser may recover from broken text in another way when it reuses a tree.
      if (!fresh.tree.rootNode.hasError || dump(fresh) === dump(document)) {
        assert.deepEqual(found, check(fresh), `seed ${seed}, edit ${count}`);
        compared++;
      }
      if (fresh.tree.rootNode.hasError && dice.upTo(2) > 0) document.applyEdits([{ text: before }]);
      fresh.dispose();
    }
    document.applyEdits([{ text: original }]);
    assert.deepEqual(check(document), diagnose(original), `seed ${seed}`);
    document.dispose();
  }
  assert.ok(compared > 0.8 * seeds * edits, `only ${compared} were compared`);
});
