// Runs the project's npm scripts from other scripts.
import { execSync } from "node:child_process";
import { ROOT } from "./tools.ts";

export function build(workspace: "service" | "playground"): void {
  // Only a shell finds npm on Windows.
  execSync(`npm run --silent build --workspace ${workspace}`, { cwd: ROOT, stdio: "inherit" });
}
