// Sets `ptx-ls stats --ptxas` and `ptx-ls sass`, as whole processes, beside the ptxas and nvdisasm that a user would
// run one after the other in their place. A share below 1 comes from overlapping them, or from asking less of them.
//
//   npm run bench -- ptxas FILE...
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { build } from "../scripts/run.ts";
import { nvdisasmProgram, ptxasProgram, ROOT } from "../scripts/tools.ts";
import { readText } from "../test/support/files.ts";
import { processTimes } from "./support/processes.ts";
import { median } from "./support/timing.ts";

const ROUNDS = 3;
const [ptxas, nvdisasm] = [ptxasProgram(), nvdisasmProgram()];
Object.assign(process.env, { PTX_LS_PTXAS: ptxas, PTX_LS_NVDISASM: nvdisasm });

const files = process.argv.slice(2);
assert.ok(files.length > 0, "name a file of PTX");
build("service");
const folder = mkdtempSync(join(tmpdir(), "ptxas-bench-"));
const cubin = join(folder, "a.cubin");
const ours = [process.execPath, join(ROOT, "service/bin/ptx-ls.js")];

const print = (name: string, cells: readonly string[]) =>
  console.log(name.slice(-39).padEnd(40) + cells.map((cell) => cell.padStart(18)).join(""));

print("", ["elapsed", "processor"]);
for (const file of files) {
  const target = /^\s*\.target\s+(\w+)/m.exec(readText(file))?.[1] ?? "sm_90";
  const byHand = [
    [ptxas, "-v", "-lineinfo", `-arch=${target}`, file, "-o", cubin],
    [nvdisasm, "-c", "-gp", cubin],
  ];
  for (const [name, tools] of [
    ["stats --ptxas", byHand],
    ["sass", [...byHand, [nvdisasm, "-c", "-plr", "-lrm", "count", cubin]]],
  ] as const) {
    // They take turns, so that a busy spell hits all alike.
    const rounds = Array.from({ length: ROUNDS }, () => ({
      own: processTimes([...ours, ...name.split(" "), file]),
      others: tools.map((command) => processTimes(command)),
    }));
    const cells = (["elapsed", "processor"] as const).map((kind) => {
      const own = median(rounds.map((round) => round.own[kind]));
      const others = median(rounds.map((round) => round.others.reduce((sum, each) => sum + each[kind], 0)));
      return `${own.toFixed(1)} s (${(own / others).toFixed(2)})`;
    });
    print(`${basename(file)}: ${name}`, cells);
  }
}
rmSync(folder, { recursive: true });
