import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderWith, run } from "./command.ts";

const SERVICE = join(import.meta.dirname, "../..");

/** A copy of what the package holds, and a function that starts it. */
function installed(t) {
  assert.equal(run(["--version"]).status, 0);
  const cwd = folderWith(t, {});
  for (const path of ["package.json", "dist/cli"])
    cpSync(join(SERVICE, path), join(cwd, path), { recursive: true });
  const script = 'console.error(require("./dist/cli/start.cjs").start().hasUsedBytecode)';
  const start = () => spawnSync(process.execPath, ["-e", script, "--", "--help"], { cwd, encoding: "utf8" });
  return { cwd, start };
}

test("the bytecode that the build saved is used", (t) => {
  assert.equal(installed(t).start().stderr, "true\n");
});

test("the bytecode of another build is not, even if its source was as long", (t) => {
  const { cwd, start } = installed(t);
  const bundle = join(cwd, "dist/cli/bundle.cjs");
  const other = readFileSync(bundle, "utf8").replace(/\w/, "_").replace("`Usage: ", "`USAGE: ");
  writeFileSync(bundle, other);
  const { stdout, stderr } = start();
  assert.deepEqual([stdout.slice(0, 6), stderr], ["USAGE:", "false\n"]);
});
