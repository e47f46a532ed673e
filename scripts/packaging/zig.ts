// The one pinned compiler behind every committed binary, so that all machines write the same bytes.
import { execFileSync } from "node:child_process";
import { condaProgram, root } from "../tools.ts";

export function zig(...args: string[]): void {
  execFileSync(condaProgram("zig", "0.15.2", "zig"), args, { cwd: root, stdio: "inherit" });
}
