// The Node versions that installs are tested on.
import { symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { condaProgram } from "../../scripts/tools.ts";
import { run, scratchFolder } from "../support/scratch.ts";

export const NODE_WITH_NPM_10 = "20.20.2";
export const NODE_WITH_NPM_11 = "24.16.0";

const nodeFolder = (version: string): string => dirname(condaProgram("nodejs", version, "node"));

/** A PATH with this Node, its npm, git and what its scripts call: no compiler, make or Python. */
export function pathWithoutCompiler(version: string): string {
  const folder = scratchFolder();
  for (const program of ["node", "npm"])
    symlinkSync(join(nodeFolder(version), program), join(folder, program));
  for (const program of ["sh", "git", "basename", "sed", "uname"])
    symlinkSync(run(["sh", "-c", `command -v ${program}`]), join(folder, program));
  return folder;
}

/** Settings that put this Node first, with its own headers for node-gyp. */
export const withNode = (version: string): NodeJS.ProcessEnv => ({
  PATH: `${nodeFolder(version)}${delimiter}${process.env.PATH}`,
  npm_config_nodedir: dirname(nodeFolder(version)),
});
