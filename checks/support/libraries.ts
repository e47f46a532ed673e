// Real CUDA headers, from conda-forge.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { TOOLS_FOLDER } from "../../scripts/tools.ts";

const PACKAGES = ["cutlass=4.3.5", "cccl=3.2.0"];

/** Installs them once, and returns the folder that holds `cute`, `cutlass` and `cccl`. */
export function libraryHeaders(): string {
  const prefix = join(TOOLS_FOLDER, PACKAGES.join("-").replaceAll("=", "-"));
  if (!existsSync(join(prefix, "include"))) {
    const options = ["--quiet", "--yes", "--no-deps", "-p", prefix, "-c", "conda-forge"];
    execFileSync("micromamba", ["create", ...options, ...PACKAGES], {
      stdio: ["ignore", "ignore", "inherit"],
    });
  }
  return join(prefix, "include");
}
