import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { TSX } from "../../scripts/run.ts";
import { ROOT } from "../../scripts/tools.ts";
import { run, scratchFolder } from "../support/scratch.ts";

const folder = scratchFolder();
for (const path of ["top.test.ts", "a/b/nested.test.ts", "a/support.ts", "a/slow/failing.test.ts"]) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  const body = path.includes("failing") ? "throw new Error()" : "";
  writeFileSync(join(folder, path), `require("node:test")("ran ${path}", () => { ${body} });`);
}

const runTests = (path) => run([...TSX, "scripts/test.ts", join(folder, path)], { cwd: ROOT });

test("nested tests are found, and slow ones are left out", () => {
  assert.deepEqual(
    runTests(".")
      .match(/ran \S+/g)
      .sort(),
    ["ran a/b/nested.test.ts", "ran top.test.ts"],
  );
});

test("a slow folder runs when it is named, and its failure fails the command", () => {
  assert.throws(() => runTests("a/slow"), /ran a\/slow\/failing/);
});

test("a path with no test is an error", () => {
  for (const path of ["a/support.ts", "missing"]) assert.throws(() => runTests(path), /There is no test in/);
});
