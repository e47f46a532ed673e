// `npm test [-- PATH...]`: runs the tests in the given files and folders, or else the quick suites.
// An argument of the form `--OPTION=VALUE` goes to `node --test`.
// It walks folders itself, because Node 20 takes no glob patterns and the shell of Windows expands none.
import { existsSync, readdirSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, resolve, sep } from "node:path";
import { build, buildAddon, runOrExit, runScript, TSX } from "./run.ts";
import { nvdisasmProgram, ptxasProgram, ROOT } from "./tools.ts";

interface Suite {
  readonly folder: string;
  readonly prepare?: () => void;
  /** It starts a browser, and two of those starve each other. */
  readonly isSerial?: boolean;
  /** It starts an editor that would call home. Its tests can install nothing, so `prepare` must. */
  readonly isOffline?: boolean;
}

/** These need no editor, browser or network. */
const QUICK = [
  "test/parser",
  "test/queries",
  "test/bindings",
  "test/examples",
  "test/scripts",
  "service/test",
];

/** Subfolders with these names are slow or need other programs, so they run only when they are named. */
const SET_APART = new Set(["slow", "firefox", "neovim", "outside"]);

/** A file belongs to the first suite whose folder holds it. */
const SUITES: readonly Suite[] = [
  {
    folder: "editors/vscode/test",
    prepare() {
      runScript("scripts/vsix/build.ts");
      runScript("editors/vscode/test/code-server.ts");
      ptxasProgram();
      nvdisasmProgram();
    },
    isSerial: true,
    isOffline: true,
  },
  { folder: "playground/test/outside", isSerial: true },
  { folder: "playground/test", prepare: () => build("playground"), isSerial: true },
  { folder: "test/codemirror", isSerial: true },
  { folder: "test/editors/slow", prepare: () => runScript("test/editors/support/zed.ts"), isOffline: true },
  { folder: "test/packaging/slow", isSerial: true },
  { folder: "test", prepare: buildAddon },
  { folder: "." },
];

function testsIn(path: string): string[] {
  if (!statSync(path).isDirectory()) return path.endsWith(".test.ts") ? [path] : [];
  return readdirSync(path).flatMap((name) => (SET_APART.has(name) ? [] : testsIn(join(path, name))));
}

function testsOrExit(path: string): string[] {
  const files = existsSync(path) ? testsIn(resolve(path)) : [];
  if (files.length > 0) return files;
  console.error(`There is no test in ${path}`);
  process.exit(2);
}

function runTests(paths: readonly string[], options: readonly string[]): void {
  const waiting = new Set(paths.flatMap(testsOrExit));
  for (const { folder, prepare, isSerial, isOffline } of SUITES) {
    const files = [...waiting].filter((file) => folder === "." || file.startsWith(join(ROOT, folder) + sep));
    if (files.length === 0) continue;
    for (const file of files) waiting.delete(file);
    prepare?.();
    const concurrency = `--test-concurrency=${isSerial ? 1 : availableParallelism()}`;
    const wrapper = isOffline ? ["sh", join(ROOT, "scripts/offline.sh")] : [];
    runOrExit([...wrapper, ...TSX, "--test", concurrency, ...options, ...files]);
  }
}

const args = process.argv.slice(2);
const options = args.filter((arg) => arg.startsWith("--"));
const paths = args.filter((arg) => !arg.startsWith("--"));
if (!options.some((option) => option.startsWith("--test-reporter=")))
  options.push(`--test-reporter=${paths.length > 0 ? "spec" : "dot"}`);

if (paths.length > 0) runTests(paths, options);
else {
  runScript("scripts/tree-sitter.ts", "test", "--overview-only");
  runTests(
    QUICK.map((folder) => join(ROOT, folder)),
    options,
  );
}
