// Makes sure that the checkout loads an addon built from the present sources: `npm run build`.
// node-gyp-build prefers build/Release to prebuilds/, so that is where a fresh one goes.
import { spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { ROOT } from "../tools.ts";
import { addonSources, digest, PREBUILD_STAMP } from "./addon-sources.ts";

const ADDON = "build/Release/tree_sitter_ptx_binding.node";
const BUILD_STAMP = join(ROOT, "build", "addon.sha256");
const sources = addonSources();

const holds = (stamp: string, files: string[]): boolean =>
  existsSync(stamp) && readFileSync(stamp, "utf8") === digest(ROOT, files);

function addonInUse(): string | undefined {
  try {
    return createRequire(import.meta.url)("node-gyp-build").resolve(ROOT);
  } catch {
    return undefined; // This platform has no prebuild.
  }
}

function isFresh(addon: string | undefined): boolean {
  if (addon === undefined) return false;
  if (addon === join(ROOT, ADDON)) return holds(BUILD_STAMP, [...sources, ADDON]);
  return addon.startsWith(join(ROOT, "prebuilds")) && holds(PREBUILD_STAMP, sources);
}

/** Compiles a copy and renames the result, since node-gyp would empty a build/ that may be in use. */
function compile(scratch: string): void {
  const nodeGyp = process.env.npm_config_node_gyp;
  if (!nodeGyp) throw new Error("Run this as `npm run build`: it uses npm's node-gyp.");
  for (const file of sources) cpSync(join(ROOT, file), join(scratch, file));
  const build = spawnSync(process.execPath, [nodeGyp, "rebuild"], { cwd: scratch, encoding: "utf8" });
  if (build.status !== 0) throw new Error(`The addon did not compile:\n${build.stdout}${build.stderr}`);
  const stamp = digest(scratch, [...sources, ADDON]);
  renameSync(join(scratch, ADDON), join(ROOT, ADDON));
  writeFileSync(BUILD_STAMP, stamp);
}

if (!existsSync(join(ROOT, "node_modules", "tree-sitter"))) {
  console.error(
    "npm could not build the tree-sitter package. Install Python, make and a C++ compiler, then `npm ci`.",
  );
  process.exit(1);
}

if (!isFresh(addonInUse())) {
  console.error("Compiling the Node addon from src/");
  mkdirSync(join(ROOT, "build", "Release"), { recursive: true });
  const scratch = mkdtempSync(join(ROOT, "build", "compile-"));
  try {
    compile(scratch);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
