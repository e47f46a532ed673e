// Runs a benchmark or a check by its name: `launch.ts FOLDER NAME [ARGUMENT...]`.
// A program is FOLDER/NAME.ts or FOLDER/NAME/main.ts, or the same with .sh, so adding one edits no other file.
import { existsSync, readdirSync } from "node:fs";
import { join, parse } from "node:path";
import { buildAddon, runOrExit, TSX } from "./run.ts";
import { ROOT } from "./tools.ts";

function programsIn(folder: string): Map<string, string> {
  const names = readdirSync(folder).map((entry) => parse(entry).name);
  const candidates = names.flatMap((name) =>
    [".ts", ".sh", "/main.ts", "/main.sh"].map((ending) => [name, join(folder, name + ending)] as const),
  );
  return new Map(candidates.filter(([, path]) => existsSync(path)));
}

const [folder = "", ...words] = process.argv.slice(2);
const programs = programsIn(join(ROOT, folder));
// The parser's benchmark needs no name: `npm run bench [-- FILE...]`.
const isUnnamed = folder === "bench" && !programs.has(words[0] ?? "") && words.every(existsSync);
const [name = "", ...args] = isUnnamed ? ["parser", ...words] : words;
const program = programs.get(name);
if (!program) {
  console.error(`Name one of the programs in ${folder}/: ${[...programs.keys()].join(", ")}`);
  process.exit(2);
}
buildAddon();
runOrExit([...(program.endsWith(".sh") ? ["bash"] : [...TSX, "--expose-gc"]), program, ...args]);
