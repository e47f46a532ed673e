import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ptxasProgram } from "../../scripts/tools.ts";
import { scratchFolder } from "../../test/support/scratch.ts";

const ptxas = ptxasProgram();
const folder = scratchFolder();

/** Runs ptxas for the text's own target, or else for the oldest that ptxas still has. There is no cubin if it refuses. */
export function assemble(text: string, ...options: string[]): { cubin: Buffer | undefined; log: string } {
  const [, target = "", number] = /^\s*\.target\s+(sm_(\d+)\w*)/m.exec(text) ?? [];
  writeFileSync(join(folder, "a.ptx"), text);
  const all = [...options, "-w", "-arch", Number(number) >= 75 ? target : "sm_75", "a.ptx", "-o", "a.cubin"];
  const { status, stderr, error } = spawnSync(ptxas, all, { cwd: folder, encoding: "utf8", timeout: 60_000 });
  if (error) throw error;
  return { cubin: status === 0 ? readFileSync(join(folder, "a.cubin")) : undefined, log: stderr };
}
