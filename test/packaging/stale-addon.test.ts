import assert from "node:assert/strict";
import { appendFileSync, existsSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { addonSources, digest } from "../../scripts/packaging/addon-sources.ts";
import { ROOT } from "../../scripts/tools.ts";
import { copyOfCheckout, run } from "../support/scratch.ts";

const cwd = copyOfCheckout();
symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"));
const compiled = join(cwd, "build", "Release", "tree_sitter_ptx_binding.node");
const buildAddon = () => run(["npm", "run", "build"], { cwd });
const addonInUse = () => run(["node", "-p", 'require("node-gyp-build").resolve(".")'], { cwd });

test("a fresh prebuild is used, and nothing is compiled", () => {
  writeFileSync(join(cwd, "prebuilds", "sources.sha256"), digest(cwd, addonSources()));
  buildAddon();
  assert.match(addonInUse(), /prebuilds/);
  assert.ok(!existsSync(compiled));
});

test("a change to a header of the scanner is compiled, once", () => {
  appendFileSync(join(cwd, "src", "scanner", "tokens.h"), "\n// A change.\n");
  buildAddon();
  assert.equal(addonInUse(), compiled);
  const { ino } = statSync(compiled);
  buildAddon();
  assert.equal(statSync(compiled).ino, ino);
});

test("an addon left by some other build is replaced", () => {
  writeFileSync(compiled, "old");
  buildAddon();
  assert.equal(run(["node", "-p", 'typeof require("./").language'], { cwd }), "object");
});

test("a source that does not compile fails the command and keeps the last addon", () => {
  const before = readFileSync(compiled);
  appendFileSync(join(cwd, "src", "scanner.c"), "\n#error half-written\n");
  assert.throws(buildAddon, /did not compile.*half-written/s);
  assert.deepEqual(readFileSync(compiled), before);
});
