// Provides the pinned programs that development needs, under the git-ignored .tools folder.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";

export const ROOT: string = join(import.meta.dirname, "..");
export const TOOLS_FOLDER: string = join(ROOT, ".tools");

/** The waits before a failed install is tried again. A channel can be out of reach for a while. */
const PAUSES_IN_SECONDS = [5, 30, 90];

/** Not with `--quiet`, which hides errors too. What is piped to stderr ends up in the error's message. */
function micromamba(...args: string[]): string {
  return execFileSync("micromamba", [...args, "-c", "conda-forge"], { encoding: "utf8", stdio: "pipe" });
}

function createPrefix(prefix: string, packages: () => string[]): void {
  for (const pause of [...PAUSES_IN_SECONDS, undefined]) {
    try {
      micromamba("create", "--yes", "-p", prefix, ...packages());
      return;
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code === "ENOENT") throw new Error("micromamba is not on PATH.");
      if (pause === undefined) throw error;
      console.error(`${message}Trying again in ${pause} s.`);
      rmSync(prefix, { recursive: true, force: true });
      execFileSync("sleep", [`${pause}`]);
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
    createPrefix(prefix, packages);
    symlinkSync(prefix, join(TOOLS_FOLDER, folder));
  } catch (cause) {
    rmSync(prefix, { recursive: true, force: true });
    const hasAnotherDoneIt = existsSync(path);
    if (!hasAnotherDoneIt) throw new Error(`Could not install ${folder}.`, { cause });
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
    const found = micromamba("search", `cuda-nvcc-tools=${PTXAS_RELEASE}`, "--json");
    return [JSON.parse(found).result.pkgs[0].url];
  });
}

export const nvdisasmProgram = (): string => condaProgram("cuda-nvdisasm", "13.2.51", "nvdisasm");

/** It has its own ptxas beside it, and preprocesses with the system's g++. */
export const nvccProgram = (): string => condaProgram("cuda-nvcc-impl", "13.0.88", "nvcc");
