// How the CLI is found where there is no micromamba. A stand-in takes the place of the npm package's download.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../scripts/tools.ts";
import { scratchFolder } from "../support/scratch.ts";

/** As the real one does, it makes the file before it has anything to write. */
const DOWNLOAD = 'console.log("Downloading"); require("node:fs").writeFileSync("tree-sitter", "");';

function checkout(installer) {
  const folder = scratchFolder();
  for (const file of ["package.json", "scripts/tree-sitter.ts", "scripts/tools.ts"])
    cpSync(join(ROOT, file), join(folder, file));
  mkdirSync(join(folder, "node_modules/tree-sitter-cli"), { recursive: true });
  writeFileSync(join(folder, "node_modules/tree-sitter-cli/install.js"), installer);
  return folder;
}

function runCli(folder, { glibc = "2.39", chosen = "" } = {}) {
  const report = `data:text/javascript,process.report.getReport = () => ({ header: { glibcVersionRuntime: "${glibc}" } })`;
  const args = ["--import", "tsx", "--import", report, join(folder, "scripts/tree-sitter.ts"), "--version"];
  const env = { ...process.env, PATH: folder, TREE_SITTER_CLI: chosen };
  return spawnSync(process.execPath, args, { cwd: ROOT, env, encoding: "utf8" });
}

function assertAdvice({ status, stderr }, reason) {
  assert.equal(status, 1);
  assert.match(stderr, reason);
  assert.match(stderr, /micromamba.*TREE_SITTER_CLI/s);
}

test("an old glibc gets advice, and no download", { skip: process.platform !== "linux" }, () => {
  const result = runCli(checkout(DOWNLOAD), { glibc: "2.4" });
  assertAdvice(result, /needs glibc 2\.39, where this system has 2\.4\./);
  assert.equal(result.stdout, "");
});

test("a failed download gets advice, and is tried again the next time", () => {
  const folder = checkout(`${DOWNLOAD} process.exit(1);`);
  for (const result of [runCli(folder), runCli(folder)]) {
    assertAdvice(result, /download from GitHub failed/);
    assert.match(result.stdout, /Downloading/);
  }
});

test("a download that does not run gets advice", () => {
  assertAdvice(runCli(checkout(DOWNLOAD)), /does not run on this system/);
});

test("TREE_SITTER_CLI names the program", () => {
  const folder = checkout(DOWNLOAD);
  assert.equal(runCli(folder, { glibc: "2.36", chosen: process.execPath }).stdout.trim(), process.version);
  assertAdvice(runCli(folder, { chosen: "nothing" }), /names nothing, which does not run/);
});
