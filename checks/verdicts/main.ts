// Runs the manual's lines from a build to a verdict, with nvcc, cuobjdump and Triton. Each must fail with one warning, at
// the line of the source that is marked, and pass once that is mended.
//
//   npm run check -- verdicts
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { condaProgram, nvccProgram, ROOT } from "../../scripts/tools.ts";
import { readText } from "../../test/support/files.ts";
import { documentedSteps } from "../../test/support/markdown.ts";

const FOLDER = join(ROOT, "build", "verdicts");
const PROGRAMS = [
  nvccProgram(),
  condaProgram("cuda-cuobjdump", "13.2.51", "cuobjdump"),
  condaProgram("triton", "3.6.0", "python"),
];
const PATH = [...PROGRAMS.map((each) => dirname(each)), join(ROOT, "node_modules", ".bin"), process.env.PATH];
const OPTIONS = {
  cwd: FOLDER,
  env: { ...process.env, PATH: PATH.join(delimiter), TMPDIR: FOLDER },
  encoding: "utf8",
} as const;

const CUDA = { name: "kernel.cu", mend: (text: string) => text.replace("// sync", "__syncthreads();") };
const TRITON = { name: "kernels.py", mend: (text: string) => text.replace("$0, t;", "$0, $1;") };

function documented(word: string): string {
  const line = documentedSteps("checker.md", "cuobjdump -ptx")
    .split("\n")
    .find((each) => each.includes(word));
  assert.ok(line, `The manual has no line with ${word}`);
  return line;
}

const ARCHITECTURES =
  "-gencode arch=compute_80,code=compute_80 -gencode arch=compute_90,code=[sm_90,compute_90]".split(" ");
const CASES = [
  { source: CUDA, line: documented("nvcc") },
  { source: CUDA, line: documented("nvcc").replace("-lineinfo", "-G") },
  {
    source: CUDA,
    line: documented("cuobjdump"),
    build: () => execFileSync("nvcc", ["-lineinfo", ...ARCHITECTURES, CUDA.name, "-o", "app"], OPTIONS),
  },
  { source: TRITON, line: documented("TRITON_CACHE_DIR") },
];

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });
for (const { source, line, build } of CASES) {
  const verdictOn = (text: string) => {
    writeFileSync(join(FOLDER, source.name), text);
    build?.();
    return spawnSync("bash", ["-c", line], OPTIONS);
  };
  const text = readText(join(import.meta.dirname, source.name));
  const marked = text.split("\n").findIndex((each) => each.endsWith(" hazard")) + 1;
  const wrong = verdictOn(text);
  console.log(`$ ${line}\n${wrong.stdout}${wrong.stderr}`);
  assert.match(
    wrong.stdout,
    new RegExp(`^${source.name}:${marked}:\\d+: warning: .*\\n +${marked} \\| .* hazard\\n`),
  );
  assert.equal(wrong.status, 1);
  assert.match(wrong.stderr, /^1 warning in \d files?\.$/m);
  const mended = verdictOn(source.mend(text));
  assert.deepEqual([mended.stdout, mended.status], ["", 0], mended.stdout + mended.stderr);
  assert.match(mended.stderr, /^No problems in \d files?\.$/m);
}
