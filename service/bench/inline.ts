// Compares the processor time of checking all of CUTLASS's headers with that of the nvcc on PATH for one file,
// and times a key in a long header.
//
//   npm run build -w service && node --import tsx service/bench/inline.ts
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { percentile } from "../../bench/timing.ts";
import { hostFile } from "../scripts/inline/files.ts";
import { libraryHeaders } from "../scripts/inline/libraries.ts";
import { finish } from "../src/document/index.ts";

const ROUNDS = 3;
const KEYS = 41;
const HEADER_LINES = 10_000;
const headers = libraryHeaders();

/** User and system time, with that of every thread and child. */
function processorSeconds(expectedStatus: number, ...command: string[]): number {
  const script = 'TIMEFORMAT="%U %S"; time "$@" >/dev/null';
  const { status, stderr } = spawnSync("bash", ["-c", script, "bash", ...command], { encoding: "utf8" });
  if (status !== expectedStatus) throw new Error(`${command[0]} failed:\n${stderr}`);
  const [user, system] = stderr.trim().split(/\s/).slice(-2);
  return Number(user) + Number(system);
}

function compareWithNvcc(): void {
  const folder = mkdtempSync(join(tmpdir(), "inline-bench-"));
  const source = join(folder, "one.cu");
  writeFileSync(source, "#include <cute/tensor.hpp>\n");
  const main = join(import.meta.dirname, "../dist/cli/main.js");
  let [ours, nvcc] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    // CUTLASS has errors, so the status is 1.
    ours = Math.min(
      ours,
      processorSeconds(1, process.execPath, main, "check", join(headers, "cute"), join(headers, "cutlass")),
    );
    nvcc = Math.min(
      nvcc,
      processorSeconds(0, "nvcc", "-std=c++17", `-I${headers}`, "-c", source, "-o", join(folder, "one.o")),
    );
  }
  rmSync(folder, { recursive: true });
  console.log(`ptx-ls check on all of CUTLASS's headers: ${ours.toFixed(1)} s`);
  console.log(`nvcc -c on one file that includes cute/tensor.hpp: ${nvcc.toFixed(1)} s`);
}

function timeKeys(): void {
  const lines = readFileSync(join(headers, "cute/arch/mma_sm90_gmma.hpp"), "utf8").split("\n");
  const file = hostFile(lines.slice(0, HEADER_LINES).join("\n"));
  const { statementCount } = finish(file.check());
  const times: number[] = [];
  let mostChecked = 0;
  for (let key = 0; key < KEYS; key++) {
    const statement = file.statements[Math.floor((key * statementCount) / KEYS)];
    const at = (statement?.start ?? 0) + file.document.getText(statement).indexOf('"') + 1;
    const before = process.cpuUsage();
    file.document.applyEdits([{ span: { start: at, end: at }, text: " " }]);
    mostChecked = Math.max(mostChecked, finish(file.check()).checkedCount);
    const { user, system } = process.cpuUsage(before);
    times.push((user + system) / 1000);
  }
  const time = percentile(times, 0.5).toFixed(1);
  console.log(
    `A key in ${HEADER_LINES} lines: ${time} ms, and ${mostChecked} of ${statementCount} statements checked again`,
  );
}

compareWithNvcc();
timeKeys();
