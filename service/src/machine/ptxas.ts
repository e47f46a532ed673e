// Has ptxas build a module, and words its refusals.
import type { RunTool, ToolRun } from "../document/index.ts";
import { versionNumber } from "../isa/index.ts";
import type { InputFunction, PtxasInput } from "./input.ts";
import { notesIn } from "./ptxas-log.ts";
import { MachineError, MissingToolError, type PtxasNote } from "./types.ts";

export interface Build {
  readonly target: string;
  readonly isRelocatable: boolean;
  readonly cubin: Uint8Array;
  readonly log: string;
}

const NO_PTXAS =
  "ptxas was not found. Install the CUDA toolkit, which needs no GPU, and put its bin folder on PATH or set CUDA_HOME.";
/** That of ptxas 13, which builds older PTX for it. */
const OLDEST_ARCHITECTURE = 75;
const FIRST_RELOCATABLE_VERSION = "3.1";
/** Windows takes a command of up to 32,767 characters. */
const MAX_ENTRIES_LENGTH = 30_000;
const UNKNOWN_TARGET = /is not defined for option 'gpu-name'/;

const isDropped = (target: string): boolean => Number(/\d+/.exec(target)) < OLDEST_ARCHITECTURE;

function whyRefused(log: string, errors: readonly PtxasNote[], input: PtxasInput, target: string): string {
  const [, wanted, known] = /Unsupported \.version (\S+); current version is '(.*?)'/.exec(log) ?? [];
  if (wanted)
    return `this ptxas reads PTX up to ${known}, and the module is ${wanted}. Install a newer CUDA toolkit.`;
  if (UNKNOWN_TARGET.test(log)) {
    const toolkit = isDropped(target) ? "an older CUDA toolkit" : "a CUDA toolkit that has it";
    return `this ptxas cannot build for ${target}. Install ${toolkit}, or choose another target.`;
  }
  if (/SM version specified by \.target is higher/.test(log))
    return `PTX for ${input.target} cannot be built for ${target}`;
  const [first] = errors;
  if (!first) return `ptxas failed: ${log.trim().split("\n")[0] || "it did not say why"}`;
  const more = errors.length > 1 ? ` (and ${errors.length - 1} more)` : "";
  return `ptxas refuses ${first.line ? `line ${first.line}` : "the module"}: ${first.message}${more}`;
}

/** The flag that spares ptxas the other kernels. */
function entriesFlag({ functions, areKernelsApart }: PtxasInput, wanted: readonly InputFunction[]): string[] {
  const flag = `--entry=${wanted.map(({ name }) => name).join()}`;
  const isSome = 0 < wanted.length && wanted.length < functions.length;
  return areKernelsApart && isSome && flag.length <= MAX_ENTRIES_LENGTH ? [flag] : [];
}

export async function build(
  runTool: RunTool,
  input: PtxasInput,
  wanted: readonly InputFunction[],
  chosenTarget: string | undefined,
  signal: ToolRun["signal"],
): Promise<Build> {
  let target = (chosenTarget ?? input.target ?? `sm_${OLDEST_ARCHITECTURE}`).replace("compute_", "sm_");
  // The text must not be able to spell a flag.
  if (!/^sm_\d+[a-z]?$/.test(target)) throw new MachineError(`'${target}' is no architecture such as sm_90`);
  const canRelocate = versionNumber(input.version ?? "") >= versionNumber(FIRST_RELOCATABLE_VERSION);
  // A whole program keeps only what its kernels call.
  let isRelocatable = canRelocate && input.functions.every(({ kind }) => kind !== "kernel");
  for (;;) {
    const flags = ["-v", "-warn-spills", "-lineinfo", `-arch=${target}`, ...(isRelocatable ? ["-c"] : [])];
    const argumentsFor = (ptx: string, cubin: string) => [
      ...flags,
      ...entriesFlag(input, wanted),
      ptx,
      "-o",
      cubin,
    ];
    const result = await runTool({ tool: "ptxas", argumentsFor, input: input.text, signal });
    if (!result) throw new MissingToolError(NO_PTXAS);
    const { isOk, log, output } = result;
    if (isOk) return { target, isRelocatable, cubin: output ?? new Uint8Array(), log };
    if (!chosenTarget && isDropped(target) && UNKNOWN_TARGET.test(log)) target = `sm_${OLDEST_ARCHITECTURE}`;
    else if (canRelocate && !isRelocatable && /Unresolved extern/.test(log)) isRelocatable = true;
    else {
      const errors = notesIn(log, input.linesBefore).filter(({ severity }) => severity === "error");
      throw new MachineError(whyRefused(log, errors, input, target), errors);
    }
  }
}
