import assert from "node:assert/strict";
import { test } from "node:test";
import { Report } from "../../../checks/isa/report.ts";
import { settingOf } from "../../../checks/isa/settings.ts";

const trial = { name: "add", change: "", text: "add;", setting: settingOf("9.3", "sm_90") };

/** A report of 1,000 near misses that ptxas refuses, of which 100 are replaced operands. */
function reportMissing(operands, modifiers) {
  const report = new Report();
  for (const [kind, count, missed] of [
    ["operand replaced", 100, operands],
    ["modifier added", 900, modifiers],
  ]) {
    for (let index = 0; index < count; index++) {
      report.add({ ...trial, kind, theirs: "wrong", ours: index < missed ? undefined : "wrong" });
    }
  }
  return report;
}

test("the proof of the whole table fails below either rate", (context) => {
  context.mock.method(console, "log", () => {});
  assert.equal(reportMissing(2, 8).print(false, true), true);
  assert.equal(reportMissing(3, 0).print(false, true), false);
  assert.equal(reportMissing(0, 11).print(false, true), false);
  assert.equal(reportMissing(3, 11).print(false, false), true);
});

test("the proof fails on one false error or one false offer", (context) => {
  context.mock.method(console, "log", () => {});
  for (const verdicts of [{ ours: "wrong" }, { theirs: "wrong" }]) {
    const report = reportMissing(0, 0);
    report.add({ ...trial, kind: "offered", ...verdicts });
    assert.equal(report.print(false, true), false);
  }
});
