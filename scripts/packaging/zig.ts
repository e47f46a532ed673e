// The one pinned compiler behind every committed binary, so that all machines write the same bytes.
import { execFileSync } from "node:child_process";
import { condaProgram, ROOT } from "../tools.ts";

/**
 * For a lexer of over 300 states, parser.c turns off the optimizer of each compiler that it knows.
 * Two more seconds of building buy a smaller, faster parser, so it is not told that this is Clang.
 * MinGW's headers must then be kept from defining inline functions in GCC's way.
 */
export const flagsFor = (source: string): string[] =>
  source === "src/parser.c" ? ["-U__clang__", "-D__CRT__NO_INLINE"] : [];

export function zig(...args: string[]): void {
  execFileSync(condaProgram("zig", "0.15.2", "zig"), args, { cwd: ROOT, stdio: "inherit" });
}
