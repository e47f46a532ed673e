// Real CUDA headers, from conda-forge.
import { condaFile } from "../../scripts/tools.ts";

const PACKAGES = ["cutlass=4.3.5", "cccl=3.2.0"];

/** Installs them once, and returns the folder that holds `cute`, `cutlass` and `cccl`. */
export function libraryHeaders(): string {
  return condaFile(PACKAGES.join("-").replaceAll("=", "-"), "include", () => ["--no-deps", ...PACKAGES]);
}
