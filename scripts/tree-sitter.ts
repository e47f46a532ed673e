// Runs the pinned tree-sitter CLI: `npm run tree-sitter -- ARGUMENTS`.
// It comes from conda-forge where micromamba is installed, and from the npm package's download elsewhere.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import manifest from "../package.json" with { type: "json" };
import { condaProgram, ROOT, TOOLS_FOLDER } from "./tools.ts";

function provideCli(): string {
  const npmFolder = join(ROOT, "node_modules", "tree-sitter-cli");
  const downloaded = join(npmFolder, process.platform === "win32" ? "tree-sitter.exe" : "tree-sitter");
  if (process.platform !== "win32" && !spawnSync("micromamba", ["--version"]).error) {
    return condaProgram("tree-sitter-cli", manifest.devDependencies["tree-sitter-cli"], "tree-sitter");
  }
  if (!existsSync(downloaded))
    execFileSync(process.execPath, ["install.js"], { cwd: npmFolder, stdio: "inherit" });
  return downloaded;
}

// By default the CLI keeps one compiled parser for every checkout, and trusts it by its date.
const env = { ...process.env, TREE_SITTER_LIBDIR: join(TOOLS_FOLDER, "compiled") };
const result = spawnSync(provideCli(), process.argv.slice(2), { cwd: ROOT, env, stdio: "inherit" });
if (result.error) throw result.error;
process.exitCode = result.status ?? 1;
