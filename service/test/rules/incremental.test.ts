import assert from "node:assert/strict";
import { test } from "node:test";
import { Model } from "../../src/model/model.ts";
import { check, checkInSteps } from "../../src/rules/index.ts";
import { open } from "../document/support.ts";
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
function recheck(t, document) {
  const expected = diagnose(document.getText(), "unwritten-register");
  const read = t.mock.method(Model.prototype, "read");
  assert.deepEqual(check(document), expected);
  // A fix looks up single statements, which checks nothing again.
  return read.mock.calls
    .filter(({ arguments: [segment, extents] }) => extents.length === segment.statementCount)
    .map(({ arguments: [{ text }] }) => /\.(?:func|entry) (\w+)/.exec(text)?.[1] ?? "other");
}

for (const [edit, from, to, expected] of [
  ["an edit in a body: that function", "table[1]", "table[%f1]", ["reader"]],
  ["a syntax error in a body: that function", "table[1];", "table[1", ["reader"]],
  ["an edit in a callee's body: not its caller", "{ ret; }", "{ exit; }", ["callee"]],
  ["a new signature: the callers too", ".reg .b32 a", ".reg .b64 a", ["callee", "caller"]],
  ["a changed variable: its users", ".global .b32", ".shared .b32", ["other", "reader"]],
  ["a removed variable: its users", ".global .b32 table[4];", "", ["other", "reader"]],
  ["a new line in one function: not those that it moves", "{ ret; }", "{\nret; }", ["callee"]],
]) {
  test(`checked again after ${edit}`, (t) => {
    const document = open(MODULE);
    check(document);
    replace(document, from, to);
    assert.deepEqual(recheck(t, document), expected);
    document.dispose();
  });
}

test("a new target checks every function again", (t) => {
  const document = open(MODULE);
  check(document);
  replace(document, "sm_90", "sm_80");
  const functions = recheck(t, document).filter((name) => name !== "other");
  assert.deepEqual(functions, ["callee", "caller", "reader", "faulty"]);
  document.dispose();
});

test("a check that is dropped keeps the functions that it finished", (t) => {
  const document = open(MODULE);
  const steps = checkInSteps(document);
  while (steps.next().value < 0.85);
  assert.ok(!recheck(t, document).includes("caller"));
  document.dispose();
});

test("a check that is resumed after an edit gives the new text's diagnostics", () => {
  const document = open(MODULE);
  const steps = checkInSteps(document);
  for (let count = 0; count < 3; count++) assert.equal(steps.next().done, false);
  replace(document, "addd", "add");
  let step = steps.next();
  while (!step.done) step = steps.next();
  assert.deepEqual(step.value, diagnose(document.getText(), "unwritten-register"));
  assert.ok(step.value.every(({ severity }) => severity === "warning"));
  document.dispose();
});
