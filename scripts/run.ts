// Runs one script from another. A failure ends this process too, since the child has already said why.
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { ROOT } from "./tools.ts";

export const TSX: readonly string[] = [process.execPath, "--import", "tsx"];

export function runOrExit([program = "", ...args]: readonly string[]): void {
  const { status, error } = spawnSync(program, args, { stdio: "inherit" });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

/** `path` is from the repository's root. */
export function runScript(path: string, ...args: string[]): void {
  runOrExit([...TSX, resolve(ROOT, path), ...args]);
}

export function buildAddon(): void {
  runScript("scripts/packaging/build-addon.ts");
}

export function build(workspace: "service" | "playground"): void {
  // npm reads a relative path from the current folder, which may be a workspace itself.
  runOrExit(["npm", "run", "--silent", "--workspace", resolve(ROOT, workspace), "build"]);
}
