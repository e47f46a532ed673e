// Runs the tests in the given files and folders: `test.ts [--OPTION=VALUE...] PATH...`. Options go to `node --test`.
// Node 20 takes no glob patterns, and the shell of Windows expands none.
import { spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

/** Subfolders with these names are slow or need other programs, so they run only when they are named. */
const SET_APART = new Set(["slow", "firefox", "neovim", "outside"]);

function testsIn(path: string): string[] {
  if (!statSync(path).isDirectory()) return path.endsWith(".test.ts") ? [path] : [];
  return readdirSync(path).flatMap((name) => (SET_APART.has(name) ? [] : testsIn(join(path, name))));
}

const args = process.argv.slice(2);
const options = args.filter((arg) => arg.startsWith("--"));
const files = args
  .filter((arg) => !arg.startsWith("--"))
  .flatMap((path) => {
    const found = testsIn(path);
    if (found.length === 0) throw new Error(`There is no test in ${path}`);
    return found;
  });
const { status } = spawnSync(process.execPath, ["--import", "tsx", "--test", ...options, ...files], {
  stdio: "inherit",
});
process.exitCode = status ?? 1;
