#!/usr/bin/env node
// This folder is CommonJS, since Node's loader of ES modules would add a tenth to a short run.
const { existsSync, readFileSync, statSync } = require("node:fs");
const { join } = require("node:path");

const ROOT = join(__dirname, "../..");
const BUILD = join(__dirname, "../scripts/bundle-command.ts");
const RECORD = join(__dirname, "../dist/cli/sources.json");

function isStale() {
  if (!existsSync(RECORD)) return true;
  const { startedAt, sources } = JSON.parse(readFileSync(RECORD, "utf8"));
  return sources.some(
    (path) => !(statSync(`${ROOT}/${path}`, { throwIfNoEntry: false })?.mtimeMs <= startedAt),
  );
}

// A checkout needs no build and never runs a stale one. The package has no scripts.
if (existsSync(BUILD) && isStale()) {
  const options = { cwd: ROOT, stdio: ["ignore", "ignore", "inherit"] };
  const { status } = require("node:child_process").spawnSync(
    process.execPath,
    ["--import", "tsx", BUILD],
    options,
  );
  if (status !== 0) process.exit(2);
}
require("../dist/cli/start.cjs").start();
