// Asks ptxas about many instructions at once.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { condaProgram } from "../../../scripts/tools.ts";
import { prologue } from "./samples.ts";
import type { Setting } from "./settings.ts";

const release = "13.3.33";

/** The package does not solve with its dependencies, which ptxas does not need, so it is named by address. */
function packageAddress(): string {
  const query = ["search", "-c", "conda-forge", `cuda-nvcc-tools=${release}`, "--json"];
  return JSON.parse(execFileSync("micromamba", query, { encoding: "utf8" })).result.pkgs[0].url;
}

const ptxas = condaProgram("cuda-nvcc-tools", release, "ptxas", packageAddress);
const folder = mkdtempSync(join(tmpdir(), "isa-proof-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** After a fatal error ptxas starts again from the next line, so a longer batch would waste reading. */
const batchSize = 1000;

/** A virtual architecture makes ptxas check the module and generate no code. */
function virtualArchitecture(target: string): string {
  const name = target.slice("sm_".length).replace("101", "110");
  return `compute_${Number.parseInt(name, 10) < 75 ? "75" : name.replace("82", "86")}`;
}

/** Each refused line's first error. A line that makes ptxas fail without naming it is found by splitting. */
function refusals(
  lines: readonly string[],
  setting: Setting,
  isJustAfterCrash = false,
): (string | undefined)[] {
  if (lines.length === 0) return [];
  const head = prologue(setting);
  const file = join(folder, "batch.ptx");
  writeFileSync(file, `${head}${lines.join("\n")}\n}\n`);
  const options = ["-w", "-arch", virtualArchitecture(setting.target), "-o", join(folder, "batch.o"), file];
  const { status, stderr, error } = spawnSync(ptxas, options, {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    timeout: 60_000,
  });
  if (error) throw error;
  const found = lines.map((): string | undefined => undefined);
  if (status === 0) return found;

  const firstLine = head.split("\n").length;
  let stoppedAt: number | undefined;
  for (const [, line, severity, message] of stderr.matchAll(
    /batch\.ptx, line (\d+); (error|fatal) *: (.*)/g,
  )) {
    const index = Number(line) - firstLine;
    if (index < 0)
      throw new Error(
        `ptxas refuses the proof's own declarations for ${setting.version} ${setting.target}: ${message}`,
      );
    if (index >= lines.length) continue;
    found[index] ??= message;
    if (severity === "fatal") stoppedAt = index;
  }
  const resumeAfter = (index: number) => [
    ...found.slice(0, index + 1),
    ...refusals(lines.slice(index + 1), setting, status === null),
  ];
  if (stoppedAt !== undefined) return resumeAfter(stoppedAt);
  const lastNamed = found.findLastIndex(Boolean);
  if (lastNamed >= 0) return status === null ? resumeAfter(lastNamed) : found;
  if (lines.length === 1) return [stderr.trim().split("\n")[0] || "ptxas crashed"];
  // Most near misses draw an error, so a crash is likely to be just after the last one.
  const cut = isJustAfterCrash ? Math.min(3, lines.length >> 1) : lines.length >> 1;
  return [...refusals(lines.slice(0, cut), setting), ...refusals(lines.slice(cut), setting)];
}

/** For each instruction, ptxas's complaint, or nothing if it was in a module that ptxas accepted whole. */
export function judge(lines: readonly string[], setting: Setting): (string | undefined)[] {
  const verdicts: (string | undefined)[] = [];
  for (let start = 0; start < lines.length; start += batchSize) {
    verdicts.push(...refusals(lines.slice(start, start + batchSize), setting));
  }
  if (!verdicts.some(Boolean)) return verdicts;
  // One error can keep ptxas from a later check, so the survivors are tried again by themselves.
  const again = judge(
    lines.filter((_, index) => !verdicts[index]),
    setting,
  ).values();
  return verdicts.map((verdict) => verdict ?? again.next().value);
}
