// Compares the time of checking all of CUTLASS's headers with that of nvcc for one file,
// and times a key in a long header.
//
//   npm run bench -- inline
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { hostFile } from "../checks/support/host-files.ts";
import { libraryHeaders } from "../checks/support/libraries.ts";
import { build } from "../scripts/run.ts";
import { nvccProgram, ROOT } from "../scripts/tools.ts";
import { finish } from "../service/src/document/index.ts";
import { checkHostFile } from "../service/src/rules/index.ts";
import { processTimes } from "./support/processes.ts";
import { cpuTimed, median } from "./support/timing.ts";

const ROUNDS = 3;
const KEYS = 41;
const HEADER_LINES = 10_000;
const headers = libraryHeaders();

function compareWithNvcc(): void {
  const folder = mkdtempSync(join(tmpdir(), "inline-bench-"));
  const source = join(folder, "one.cu");
  writeFileSync(source, "#include <cute/tensor.hpp>\n");
  const main = join(ROOT, "service/bin/ptx-ls.js");
  const rounds = Array.from({ length: ROUNDS }, () => [
    // CUTLASS has errors, so the status is 1.
    processTimes([process.execPath, main, "check", join(headers, "cute"), join(headers, "cutlass")], 1),
    processTimes([nvccProgram(), "-std=c++17", `-I${headers}`, "-c", source, "-o", join(folder, "one.o")]),
  ]);
  rmSync(folder, { recursive: true });
  const [ours, nvcc] = [0, 1].map((column) =>
    (["elapsed", "processor"] as const)
      .map((kind) => `${median(rounds.map((round) => round[column]?.[kind] ?? 0)).toFixed(1)} s ${kind}`)
      .join(", "),
  );
  console.log(`ptx-ls check on all of CUTLASS's headers: ${ours}`);
  console.log(`nvcc -c on one file that includes cute/tensor.hpp: ${nvcc}`);
}

function timeKeys(): void {
  const lines = readFileSync(join(headers, "cute/arch/mma_sm90_gmma.hpp"), "utf8").split("\n");
  const file = hostFile(lines.slice(0, HEADER_LINES).join("\n"));
  const { statementCount } = finish(checkHostFile(file));
  const times: number[] = [];
  let mostChecked = 0;
  for (let key = 0; key < KEYS; key++) {
    const statement = file.statements[Math.floor((key * statementCount) / KEYS)];
    const at = (statement?.start ?? 0) + file.document.getText(statement).indexOf('"') + 1;
    const [{ checkedCount }, time] = cpuTimed(() => {
      file.document.applyEdits([{ span: { start: at, end: at }, text: " " }]);
      return finish(checkHostFile(file));
    });
    mostChecked = Math.max(mostChecked, checkedCount);
    times.push(time);
  }
  const time = median(times).toFixed(1);
  console.log(
    `A key in ${HEADER_LINES} lines: ${time} ms, and ${mostChecked} of ${statementCount} statements checked again`,
  );
}

build("service");
compareWithNvcc();
timeKeys();
