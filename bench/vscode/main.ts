// Times the VS Code extension as a user meets it, in code-server and Chromium, on Node and in a web worker.
//
//   npm run bench -- vscode [FILE]
import { join } from "node:path";
import { runOrExit, runScript, TSX } from "../../scripts/run.ts";
import { ROOT } from "../../scripts/tools.ts";

runScript("scripts/vsix/build.ts");
runScript("editors/vscode/test/code-server.ts");
const measure = join(import.meta.dirname, "measure.ts");
runOrExit(["sh", join(ROOT, "scripts/offline.sh"), ...TSX, measure, ...process.argv.slice(2)]);
