import assert from "node:assert/strict";
import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../../scripts/tools.ts";
import { run, scratchFolder } from "../../support/scratch.ts";
import { NODE_WITH_NPM_10, withNode } from "../nodes.ts";

const cwd = scratchFolder();
run(["git", "clone", ROOT, cwd]);
// An empty compiler cache, so that nothing is carried over from the checkout's own builds.
const env = {
  ...withNode(NODE_WITH_NPM_10),
  ZIG_GLOBAL_CACHE_DIR: scratchFolder(),
};
const inClone = (...command: string[]) => run(command, { cwd, env });

test("on npm 10, a fresh clone installs without GitHub and passes its tests", () => {
  assert.match(inClone("npm", "--version"), /^10\./);
  inClone("npm", "ci");
  assert.ok(!existsSync(join(cwd, "node_modules", "tree-sitter-cli", "tree-sitter")));
  inClone("npm", "test");
});

test("another folder regenerates the same bytes", () => {
  inClone("npm", "run", "check", "--", "generated");
  assert.equal(inClone("git", "status", "--porcelain"), "");
});

test("a stale file fails the check", () => {
  const binaries = ["tree-sitter-ptx.wasm", "prebuilds/win32-arm64/tree-sitter-ptx.node"];
  for (const file of binaries) appendFileSync(join(cwd, file), "old");
  assert.throws(() => inClone("npm", "run", "check", "--", "generated"), /win32-arm64.*\.wasm.*were stale/s);
});

test("set-version leaves the old version nowhere", () => {
  const old = inClone("node", "-p", 'require("./package.json").version');
  inClone("npm", "run", "set-version", "--", "98.76.54");
  const stillOld = inClone(
    "git",
    "grep",
    "--files-with-matches",
    "--fixed-strings",
    "--word-regexp",
    old,
  ).split("\n");
  // Lock files have other packages' versions, and `npm ls` checks ours.
  assert.deepEqual(
    stillOld.filter((file) => !file.endsWith("package-lock.json")),
    ["CHANGELOG.md"],
  );
  inClone("npm", "ci");
  assert.match(inClone("npm", "ls", "tree-sitter-ptx"), /ptx-language-service@98\.76\.54/);
  assert.match(inClone("git", "diff", "--text", "src/parser.c"), /\+ +\.major_version = 98,/);
  assert.equal(inClone("git", "diff", "--name-only", "*.node", "*.wasm").split("\n").length, 9);
});
