import { spawnSync } from "node:child_process";
import { condaProgram, root } from "../tools.ts";

const actionlint = condaProgram("actionlint", "1.7.12", "actionlint");
process.exitCode = spawnSync(actionlint, ["-verbose"], { cwd: root, stdio: "inherit" }).status ?? 1;
