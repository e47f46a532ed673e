import { join } from "node:path";
import type { Target } from "../../scripts/packaging/targets.ts";
import { zig } from "../../scripts/packaging/zig.ts";
import { scratchFolder } from "../support/scratch.ts";
import { RUNTIME_ARGUMENTS } from "./runtime.ts";

/** Cross-compiles programs/addon-host.c for a prebuild's platform, and returns its path. */
export function buildAddonHost({ platform, triple }: Target): string {
  const host = join(scratchFolder(), platform === "win32" ? "addon-host.exe" : "addon-host");
  const source = join(import.meta.dirname, "programs", "addon-host.c");
  const linking = platform === "win32" ? [] : ["-dynamic", "-rdynamic", "-ldl"];
  zig("cc", "-target", triple, "-O2", "-s", source, ...RUNTIME_ARGUMENTS, ...linking, "-o", host);
  return host;
}
