// Runs the pinned tree-sitter CLI: `npm run tree-sitter -- ARGUMENTS`.
// It is the program that TREE_SITTER_CLI names, or else conda-forge's, or else the npm package's download.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import manifest from "../package.json" with { type: "json" };
import { condaProgram, ROOT, TOOLS_FOLDER } from "./tools.ts";

const VERSION = manifest.devDependencies["tree-sitter-cli"];
const NPM_FOLDER = join(ROOT, "node_modules", "tree-sitter-cli");
const DOWNLOADED = join(NPM_FOLDER, process.platform === "win32" ? "tree-sitter.exe" : "tree-sitter");
/** The download for Linux is built against this. */
const NEEDED_GLIBC = "2.39";

const runs = (program: string): boolean => spawnSync(program, ["--version"]).status === 0;

function giveUp(reason: string): never {
  console.error(`This needs the tree-sitter CLI ${VERSION}, and ${reason}. Do one of these:
- On Linux or macOS, put micromamba (https://mamba.readthedocs.io) on PATH. The CLI then comes from conda-forge.
- Run \`cargo install --locked tree-sitter-cli@${VERSION}\`, and set TREE_SITTER_CLI to the path of that program.`);
  process.exit(1);
}

function requireGlibc(): void {
  const { header } = process.report.getReport() as { header: { glibcVersionRuntime?: string } };
  const glibc = header.glibcVersionRuntime;
  if (glibc && glibc.localeCompare(NEEDED_GLIBC, "en", { numeric: true }) >= 0) return;
  giveUp(`its download needs glibc ${NEEDED_GLIBC}, where this system has ${glibc ?? "another C library"}`);
}

function provideCli(): string {
  const chosen = process.env.TREE_SITTER_CLI;
  if (chosen) return runs(chosen) ? chosen : giveUp(`TREE_SITTER_CLI names ${chosen}, which does not run`);
  if (process.platform !== "win32" && runs("micromamba"))
    return condaProgram("tree-sitter-cli", VERSION, "tree-sitter");
  // A download that failed leaves an empty file, so it is not enough that one exists.
  if (runs(DOWNLOADED)) return DOWNLOADED;
  if (process.platform === "linux") requireGlibc();
  const download = spawnSync(process.execPath, ["install.js"], { cwd: NPM_FOLDER, stdio: "inherit" });
  if (download.status !== 0) giveUp("its download from GitHub failed");
  return runs(DOWNLOADED) ? DOWNLOADED : giveUp("the one downloaded does not run on this system");
}

// By default the CLI keeps one compiled parser for every checkout, and trusts it by its date.
const env = { ...process.env, TREE_SITTER_LIBDIR: join(TOOLS_FOLDER, "compiled") };
const result = spawnSync(provideCli(), process.argv.slice(2), { cwd: ROOT, env, stdio: "inherit" });
if (result.error) throw result.error;
process.exitCode = result.status ?? 1;
