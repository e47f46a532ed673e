// Lints the GitHub workflows: `npm run check -- workflows`.
import { spawnSync } from "node:child_process";
import { condaProgram, ROOT } from "../scripts/tools.ts";

const actionlint = condaProgram("actionlint", "1.7.12", "actionlint");
process.exitCode = spawnSync(actionlint, ["-verbose"], { cwd: ROOT, stdio: "inherit" }).status ?? 1;
