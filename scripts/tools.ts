// Provides the pinned programs that development needs, under the git-ignored .tools folder.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";

export const ROOT: string = join(import.meta.dirname, "..");
export const TOOLS_FOLDER: string = join(ROOT, ".tools");

const INSTALL_ATTEMPTS = 3;

/** micromamba can fail with no message, and then succeed with the same arguments. */
function createPrefix(prefix: string, packages: readonly string[]): void {
  const args = ["create", "--quiet", "--yes", "-p", prefix, "-c", "conda-forge", ...packages];
  for (let attempt = 1; ; attempt++) {
    try {
      execFileSync("micromamba", args, { stdio: ["ignore", "ignore", "inherit"] });
      return;
    } catch (error) {
      if (attempt === INSTALL_ATTEMPTS) throw error;
      rmSync(prefix, { recursive: true, force: true });
    }
  }
}

/**
 * Installs from conda-forge into a folder of .tools, unless that already holds `file`. Returns the path of `file`.
 * Tests and steps run side by side, and conda's folders cannot be moved. So the folder is a link, made when all is there.
 */
export function condaFile(folder: string, file: string, packages: () => string[]): string {
  const path = join(TOOLS_FOLDER, folder, file);
  if (existsSync(path)) return path;
  console.error(`Installing ${folder} from conda-forge into .tools`);
  mkdirSync(TOOLS_FOLDER, { recursive: true });
  const prefix = join(realpathSync(TOOLS_FOLDER), `${folder}.${randomUUID().slice(0, 8)}`);
  try {
    createPrefix(prefix, packages());
    symlinkSync(prefix, join(TOOLS_FOLDER, folder));
  } catch (cause) {
    rmSync(prefix, { recursive: true, force: true });
    const hasAnotherDoneIt = existsSync(path);
    if (!hasAnotherDoneIt) throw new Error(`Could not install ${folder}. Is micromamba on PATH?`, { cause });
  }
  return path;
}

export function condaProgram(name: string, version: string, program: string): string {
  return condaFile(`${name}-${version}`, `bin/${program}`, () => [`${name}=${version}`]);
}

const PTXAS_RELEASE = "13.3.33";

/** The package does not solve with its dependencies, which ptxas does not need, so it is named by address. */
export function ptxasProgram(): string {
  return condaFile(`cuda-nvcc-tools-${PTXAS_RELEASE}`, "bin/ptxas", () => {
    const query = ["search", "-c", "conda-forge", `cuda-nvcc-tools=${PTXAS_RELEASE}`, "--json"];
    return [JSON.parse(execFileSync("micromamba", query, { encoding: "utf8" })).result.pkgs[0].url];
  });
}

export const nvdisasmProgram = (): string => condaProgram("cuda-nvdisasm", "13.2.51", "nvdisasm");

/** It has its own ptxas beside it, and preprocesses with the system's g++. */
export const nvccProgram = (): string => condaProgram("cuda-nvcc-impl", "13.0.88", "nvcc");
