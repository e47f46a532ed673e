// Holds the sectors and ways of `stats` to counts made from the index expressions that nvcc compiled, and its
// conflicts to the machine code that ptxas makes of neighbouring accesses.
//
//   npm run check -- accesses [--seed N] [--kernels N]
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { nvccProgram, nvdisasmProgram } from "../../scripts/tools.ts";
import { type AccessStats, loadGrammar, PtxDocument, stats } from "../../service/src/index.ts";
import { seeded } from "../../test/support/random.ts";
import { run, scratchFolder } from "../../test/support/scratch.ts";
import { assemble } from "../support/ptxas.ts";
import { ways } from "./counts.ts";
import { costsOf, kernelOf } from "./expressions.ts";
import { neighboursOf } from "./neighbours.ts";

const LEAST_ANSWERED = 0.95;
/** A range that is wider than the truth is not wrong, so this keeps the answers from being useless. */
const LEAST_TIGHT = 0.85;
const TARGETS = ["sm_75", "sm_90", "sm_120"];

const { values } = parseArgs({
  options: { seed: { type: "string", default: "1" }, kernels: { type: "string", default: "300" } },
});
const random = seeded(Number(values.seed));
const count = Number(values.kernels);
const grammar = await loadGrammar();
const cwd = scratchFolder();

function accessesIn(text: string): Map<string, readonly AccessStats[]> {
  const document = new PtxDocument(grammar, text);
  const all = stats(document);
  document.dispose();
  return new Map(all.map(({ name, accesses }) => [name, accesses]));
}

function rangeOf(access: AccessStats): [least: number | null, most: number | null] {
  return access.space === "global" ? [access.sectors, access.mostSectors] : [access.ways, access.mostWays];
}

function fail(message: string): void {
  console.log(`FAIL ${message}`);
  process.exitCode = 1;
}

function checkExpressions(): void {
  const kernels = Array.from({ length: count }, (_, index) => kernelOf(`k${index}`, random));
  const costs = kernels.map(costsOf);
  const sources = kernels.map(({ source }) => source).join("");
  writeFileSync(join(cwd, "a.cu"), `extern __shared__ __align__(16) char tile[]; ${sources}`);
  for (const flag of ["-lineinfo", "-G"]) {
    run([nvccProgram(), "-arch=sm_90", "-ptx", "-w", flag, "a.cu"], { cwd });
    const text = readFileSync(join(cwd, "a.ptx"), "utf8").replace(
      /\.entry k(\d+)\([^)]*\)/g,
      (header, index) => {
        const { isOpen, shape } = kernels[index] ?? assert.fail(header);
        return isOpen ? header : `${header} .reqntid ${shape}`;
      },
    );
    const found = accessesIn(text);
    let [answered, tight] = [0, 0];
    for (const [index, { name, space, shape, opcode, source }] of kernels.entries()) {
      const own = found.get(name)?.filter(({ instruction }) => instruction.startsWith(opcode)) ?? [];
      const ranges = own.map(rangeOf);
      const warps = costs[index] as number[][];
      const [leasts, highest] = [warps.map((each) => Math.min(...each)), Math.max(...warps.flat())];
      const summary = `${flag}, block ${shape}: ${JSON.stringify(ranges)} for ${leasts} to ${highest}\n${source}`;
      if (own.length === 0 || ranges.some(([least]) => least === null)) {
        console.log(`unknown with ${summary}`);
        continue;
      }
      answered++;
      const isWithin = ranges.every(
        ([least, most]) => Number(least) <= Math.max(...leasts) && Number(most) >= highest,
      );
      if (!isWithin || own.some((each) => each.space !== space)) fail(`wrong with ${summary}`);
      if (ranges.every(([least, most]) => leasts.includes(Number(least)) && most === highest)) tight++;
    }
    console.log(`nvcc ${flag}: ${count} kernels, ${answered} answered, ${tight} with no slack`);
    if (answered < LEAST_ANSWERED * count || tight < LEAST_TIGHT * count) fail("too few");
  }
}

function checkMerging(target: string): void {
  const kernels = Array.from({ length: count / 3 }, (_, index) => neighboursOf(`k${index}`, random));
  const text = `.version 8.8\n.target ${target}\n.address_size 64\n${kernels.map(({ source }) => source).join("")}`;
  const { cubin, log } = assemble(text);
  writeFileSync(join(cwd, "a.cubin"), cubin ?? assert.fail(log));
  const listing = run([nvdisasmProgram(), "-c", "a.cubin"], { cwd });
  const found = accessesIn(text);
  let [merged, exact] = [0, 0];
  for (const { name, stride, source } of kernels) {
    const code = listing.split(/^\.text\./m).find((part) => part.startsWith(`${name}:`)) ?? "";
    // The ways of each word that the machine code moves, and of each that the PTX does, the most first.
    const real = [...code.matchAll(/\b(?:LDS|STS)(?:\.U)?(?:\.(64|128))?\b/g)]
      .flatMap(([, bits = 32]) => {
        const width = Number(bits) / 8;
        const addresses = Array.from({ length: 32 }, (_, lane) => lane * stride);
        return Array<number>(width / 4).fill(ways(addresses, width));
      })
      .sort((a, b) => b - a);
    const ranges = (found.get(name) ?? []).filter(({ space }) => space === "shared").map(rangeOf);
    const claimed = ranges.map(([least]) => Number(least)).sort((a, b) => b - a);
    assert.ok(real.length > 0 && claimed.length > 0, source);
    const most = Math.max(...ranges.map(([, each]) => Number(each)));
    if (claimed.some((each, index) => each > (real[index] ?? Infinity)) || most < Math.max(...real))
      fail(
        `${target}: ${JSON.stringify(ranges)} ways are claimed, and the machine code has ${real}\n${source}`,
      );
    if (/(?:LDS|STS)(?:\.U)?\.(?:64|128)/.test(code)) merged++;
    if (ranges.every(([least, each]) => least === each)) exact++;
  }
  console.log(`ptxas ${target}: ${kernels.length} kernels, ${merged} merged, ${exact} said not to be`);
  if (merged === 0 || exact === 0) fail("too few");
}

checkExpressions();
for (const target of TARGETS) checkMerging(target);
