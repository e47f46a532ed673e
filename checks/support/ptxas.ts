import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ptxasProgram } from "../../scripts/tools.ts";
import { modules, type PtxDocument } from "../../service/src/index.ts";

const ptxas = ptxasProgram();
const folder = mkdtempSync(join(tmpdir(), "ptxas-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** Runs ptxas without optimizing, for the document's target or the oldest that ptxas still has. */
export function assemble(document: PtxDocument, ...options: string[]): { isTaken: boolean; log: string } {
  const target = modules(document)[0]?.target ?? "";
  const architecture = Number.parseInt(target.slice("sm_".length), 10) >= 75 ? target : "sm_75";
  writeFileSync(join(folder, "a.ptx"), document.getText());
  const { status, stderr, error } = spawnSync(
    ptxas,
    [...options, "-O0", "-w", "-arch", architecture, "a.ptx"],
    {
      cwd: folder,
      encoding: "utf8",
      timeout: 60_000,
    },
  );
  if (error) throw error;
  return { isTaken: status === 0, log: stderr };
}
