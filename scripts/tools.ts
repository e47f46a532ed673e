// Provides the pinned programs that development needs, under the git-ignored .tools folder.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";

export const ROOT: string = join(import.meta.dirname, "..");
export const TOOLS_FOLDER: string = join(ROOT, ".tools");

/**
 * Installs `name=version` from conda-forge, once, and returns the path of one of its programs.
 * `source` names the package in another way, for one that does not solve with its dependencies.
 */
export function condaProgram(
  name: string,
  version: string,
  program: string,
  source: () => string = () => `${name}=${version}`,
): string {
  const prefix = join(TOOLS_FOLDER, `${name}-${version}`);
  const path = join(prefix, "bin", program);
  if (existsSync(path)) return path;
  console.error(`Installing ${name} ${version} from conda-forge into .tools`);
  try {
    execFileSync("micromamba", ["create", "--quiet", "--yes", "-p", prefix, "-c", "conda-forge", source()], {
      stdio: ["ignore", "ignore", "inherit"],
    });
  } catch (cause) {
    throw new Error(`Could not install ${name} ${version}. Is micromamba on PATH?`, { cause });
  }
  return path;
}

const PTXAS_RELEASE = "13.3.33";

/** The package does not solve with its dependencies, which ptxas does not need, so it is named by address. */
export function ptxasProgram(): string {
  return condaProgram("cuda-nvcc-tools", PTXAS_RELEASE, "ptxas", () => {
    const query = ["search", "-c", "conda-forge", `cuda-nvcc-tools=${PTXAS_RELEASE}`, "--json"];
    return JSON.parse(execFileSync("micromamba", query, { encoding: "utf8" })).result.pkgs[0].url;
  });
}
