// Runs each command of the manual whose output is shown, and fails unless it prints that. `…` stands for any text.
//
//   npm run check -- manual
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { nvccProgram, nvdisasmProgram, ROOT } from "../scripts/tools.ts";
import { pages, shownRuns } from "../test/support/markdown.ts";

const scratch = mkdtempSync(join(tmpdir(), "ptx-manual-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
const env = {
  ...process.env,
  // nvcc's own ptxas lies beside it.
  PATH: [dirname(nvccProgram()), join(ROOT, "node_modules/.bin"), process.env.PATH].join(delimiter),
  PTX_LS_NVDISASM: nvdisasmProgram(),
};
/** An installer must not touch the real editors. */
const ELSEWHERE = { ...env, HOME: scratch, XDG_DATA_HOME: scratch, XDG_CONFIG_HOME: scratch };

/** What a page's commands write stays out of the checkout. Those of npm and the installers need the checkout itself. */
function folderFor(page: string, command: string): string {
  if (/\bnp[mx] |^sh /.test(command)) return ROOT;
  const folder = join(scratch, page);
  cpSync(join(ROOT, "examples"), join(folder, "examples"), {
    recursive: true,
    force: false,
    preserveTimestamps: true,
  });
  return folder;
}

function fits(printed: string, shown: string): boolean {
  const parts = shown.split(/^…\n|…/m).map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(`^${parts.join("[^]*")}$`).test(printed);
}

let count = 0;
for (const page of pages()) {
  for (const { command, output } of shownRuns(page)) {
    // It has been run, or this would not be running.
    const script = `exec 2>&1\n${command.replace("npm ci && ", "")}`;
    const { stdout } = spawnSync("bash", ["-ec", script], {
      cwd: folderFor(page, command),
      env: command.includes("install.sh") ? ELSEWHERE : env,
      encoding: "utf8",
    });
    count++;
    if (fits(stdout, output)) continue;
    console.error(`${page}:\n${command}\nshows\n${output}\nbut prints\n${stdout}`);
    process.exitCode = 1;
  }
}
if (count === 0) throw new Error("The manual shows no command with its output");
console.log(`Ran ${count} commands of the manual.`);
