// Has nvdisasm list a cubin. It tells PTX lines or live registers, but not both in one run.
import type { RunTool, ToolRun } from "../document/index.ts";
import type { CubinContents } from "./cubin.ts";
import { MachineError, notUnderstood, type SassInstruction } from "./types.ts";

type Listed = { -readonly [Key in keyof SassInstruction]: SassInstruction[Key] };

export interface Disassembly extends CubinContents {
  readonly cubin: Uint8Array;
  readonly target: string;
  readonly linesBefore: number;
  readonly withLiveRegisters?: boolean;
  readonly signal?: ToolRun["signal"];
}

const NO_NVDISASM =
  "nvdisasm was not found, so there is no SASS. Install it (the CUDA toolkit, or conda-forge's cuda-nvdisasm), and put it on PATH or set CUDA_HOME.";

const SECTION = /^\s*\.section\s+\.text\.([^,]+),/;
const ADDRESS = /^\s*\/\*([\da-f]+)\*\/\s*/;
/** Before sm_70, two instructions that issue together stand in braces, and the second has no semicolon. */
const INSTRUCTION = /^(?:\{\s*)?((?:@!?\w+\s+)?([A-Z][\w.]*)[^;}]*)/;
const PTX_LINE = /^\s*\/\/## File "[^"]*", line (\d+)/;
const LABEL = /^([^\s:]+):/;
const LIVE_REGISTERS = /\/\/ \|\s*(\d*)\s*\|/;
/** Earlier ones jump by a stack of targets. */
const FIRST_WITH_PLAIN_JUMPS = 70;
const NO_LABELS: readonly string[] = [];

/** After the last instruction come a branch to itself and `NOP`s, which nvdisasm gives the line before. */
function clearPadding(sass: readonly Listed[]): void {
  const last = sass.findLastIndex(({ mnemonic }) => mnemonic !== "NOP");
  const isTrap = sass[last]?.labels.some((label) => sass[last]?.text === `BRA \`(${label})`);
  for (const padding of sass.slice(isTrap ? last : last + 1))
    padding.line = padding.liveRegisters = undefined;
}

function instructionReader(functions: Map<string, Listed[]>, { spills, linesBefore }: Disassembly) {
  let [name, labels] = ["", NO_LABELS];
  let line: number | undefined;
  return (row: string) => {
    const address = ADDRESS.exec(row);
    if (address) {
      const [, text, mnemonic] = INSTRUCTION.exec(row.slice(address[0].length)) ?? [];
      const sass = functions.get(name);
      if (!text || !mnemonic || !sass) throw notUnderstood("nvdisasm", row);
      const at = Number.parseInt(address[1] as string, 16);
      const isSpill = spills.get(name)?.has(at) ?? false;
      sass.push({
        address: at,
        text: text.trimEnd(),
        mnemonic,
        line,
        labels,
        isSpill,
        liveRegisters: undefined,
      });
      labels = NO_LABELS;
      return;
    }
    const [section, ptxLine, label] = [SECTION, PTX_LINE, LABEL].map((pattern) => pattern.exec(row)?.[1]);
    if (section) {
      [name, labels, line] = [section, NO_LABELS, undefined];
      functions.set(name, []);
    } else if (ptxLine) line = linesBefore + Number(ptxLine);
    else if (label && label !== name && label !== `.text.${name}`) {
      labels = [...labels, label];
      // A routine does not go on with the line of the code before it.
      if (!label.startsWith(".L")) line = undefined;
    }
  };
}

/** Fills in, for each function, the count at each address. */
function liveRegisterReader(functions: Map<string, Map<number, number>>) {
  let counts = new Map<number, number>();
  return (row: string) => {
    const [section, address] = [SECTION, ADDRESS].map((pattern) => pattern.exec(row)?.[1]);
    if (section) {
      counts = new Map();
      functions.set(section, counts);
    } else if (address) {
      const count = LIVE_REGISTERS.exec(row)?.[1];
      if (count === undefined) throw notUnderstood("nvdisasm", row);
      counts.set(Number.parseInt(address, 16), Number(count));
    }
  };
}

/** The instructions of each function, or else why there are none. */
export async function disassemble(
  runTool: RunTool,
  disassembly: Disassembly,
): Promise<Map<string, readonly SassInstruction[]> | string> {
  const { cubin, target, spills, hasJumpTable, signal, withLiveRegisters } = disassembly;
  // Its analysis of data flow takes a quarter of its time, and adds only the targets of jumps that spell none.
  const needsDataFlow = hasJumpTable || Number(/\d+/.exec(target)) < FIRST_WITH_PLAIN_JUMPS;
  const run = (flags: string[], onLine: (row: string) => void) =>
    runTool({
      tool: "nvdisasm",
      argumentsFor: (input) => ["-c", ...flags, input],
      input: cubin,
      onLine,
      signal,
    });
  const [functions, live] = [new Map<string, Listed[]>(), new Map<string, Map<number, number>>()];
  const [listed, analysed] = await Promise.all([
    run(needsDataFlow ? ["-gp"] : ["-gp", "-ndf"], instructionReader(functions, disassembly)),
    withLiveRegisters ? run(["-plr", "-lrm", "count"], liveRegisterReader(live)) : undefined,
  ]);
  if (!listed) return NO_NVDISASM;
  if (!listed.isOk) {
    const said = listed.log
      .trim()
      .split("\n")[0]
      ?.replace(/^nvdisasm \w+ *: /, "");
    throw new MachineError(`nvdisasm failed: ${said || "it did not say why"}. Install one as new as ptxas.`);
  }
  for (const name of spills.keys()) {
    const sass = functions.get(name);
    if (!sass?.length) throw notUnderstood("nvdisasm", `it lists no instructions for ${name}`);
    // Its analysis leaves out code that nothing reaches, and gives up on some that it can still list.
    const counts = analysed?.isOk ? live.get(name) : undefined;
    for (const instruction of sass) instruction.liveRegisters = counts?.get(instruction.address);
    clearPadding(sass);
  }
  const all = [...functions.values()];
  if (all.length > 0 && all.every((sass) => sass.every(({ line }) => line === undefined)))
    throw notUnderstood("nvdisasm", "it names no line of the PTX");
  return functions;
}
