// Asks ptxas about many instructions at once.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ptxasProgram } from "../../scripts/tools.ts";
import { moduleOf } from "./module.ts";
import type { Setting } from "./settings.ts";

const ptxas = ptxasProgram();
const folder = mkdtempSync(join(tmpdir(), "isa-proof-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** After a fatal error ptxas starts again from the next line, so a longer batch would waste reading. */
const BATCH_SIZE = 1000;

/** The nearest architecture that this ptxas still has, without its `sm_`. */
function architectureFor({ target }: Setting): string {
  const name = target.slice("sm_".length).replace("101", "110");
  return Number.parseInt(name, 10) < 75 ? "75" : name.replace("82", "86");
}

function assemble(text: string, architecture: string): { status: number | null; stderr: string } {
  const file = join(folder, "batch.ptx");
  writeFileSync(file, text);
  const options = ["-w", "-arch", architecture, "-o", join(folder, "batch.o"), file];
  const result = spawnSync(ptxas, options, { encoding: "utf8", maxBuffer: 2 ** 28, timeout: 60_000 });
  if (result.error) throw result.error;
  return result;
}

function firstComplaint(stderr: string): string {
  return stderr.trim().split("\n")[0] || "ptxas crashed";
}

/** Each refused line's first error. A line that makes ptxas fail without naming it is found by splitting. */
function refusals(
  lines: readonly string[],
  setting: Setting,
  isJustAfterCrash = false,
): (string | undefined)[] {
  if (lines.length === 0) return [];
  const { text, firstLine } = moduleOf(lines, setting);
  // A virtual architecture makes ptxas check the module and generate no code.
  const { status, stderr } = assemble(text, `compute_${architectureFor(setting)}`);
  const found = lines.map((): string | undefined => undefined);
  if (status === 0) return found;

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
  if (lines.length === 1) return [firstComplaint(stderr)];
  // Most near misses draw an error, so a crash is likely to be just after the last one.
  const cut = isJustAfterCrash ? Math.min(3, lines.length >> 1) : lines.length >> 1;
  return [...refusals(lines.slice(0, cut), setting), ...refusals(lines.slice(cut), setting)];
}

/** ptxas finds some mistakes only while it generates code, which is too slow to ask of every instruction. */
export function judgeWithCode(line: string, setting: Setting): string | undefined {
  const { status, stderr } = assemble(moduleOf([line], setting).text, `sm_${architectureFor(setting)}`);
  // A crash here says nothing about an instruction that passed the checks.
  return status ? firstComplaint(stderr) : undefined;
}

/** For each instruction, ptxas's complaint, or nothing if it was in a module that ptxas accepted whole. */
export function judge(lines: readonly string[], setting: Setting): (string | undefined)[] {
  const verdicts: (string | undefined)[] = [];
  for (let start = 0; start < lines.length; start += BATCH_SIZE) {
    verdicts.push(...refusals(lines.slice(start, start + BATCH_SIZE), setting));
  }
  if (!verdicts.some(Boolean)) return verdicts;
  // One error can keep ptxas from a later check, so the survivors are tried again by themselves.
  const again = judge(
    lines.filter((_, index) => !verdicts[index]),
    setting,
  ).values();
  return verdicts.map((verdict) => verdict ?? again.next().value);
}
