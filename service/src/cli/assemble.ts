// Has ptxas build a document's modules for a command, and tells what it says.

import type { PtxDocument } from "../document/index.ts";
import {
  type AssembleOptions,
  assemble,
  type MachineModule,
  MissingToolError,
  NO_MODULE,
  type PtxasInput,
  ptxasInputs,
} from "../machine/index.ts";
import { hasModuleOrFunction, type KernelFilter } from "../reports/index.ts";
import { noteText } from "../requests/index.ts";
import { NODE_HOST } from "./host.ts";
import type { Input } from "./inputs.ts";
import type { Output } from "./output.ts";
import { reasonFor } from "./reason.ts";
import { COMMAND_SCHEDULER } from "./scheduler.ts";

const TICK_MILLISECONDS = 100;

export interface BuildRequest extends Pick<AssembleOptions, "target" | "withLiveRegisters"> {
  readonly isWanted?: KernelFilter;
}

export interface BuildReporter {
  readonly output: Output;
  /** That of the input, for its progress. */
  readonly index: number;
  fail(line: string): void;
}

/** The tools do not say how far they have come, so `onTick` gets which one is running, and for how long: `ptxas, 12 s`. */
async function assembleWithProgress(
  input: PtxasInput,
  options: AssembleOptions,
  onTick: (state: string, fraction: number) => void,
): Promise<MachineModule> {
  const start = performance.now();
  let running = "ptxas";
  const timer = setInterval(() => {
    const seconds = Math.floor((performance.now() - start) / 1000);
    onTick(`${running}, ${seconds} s`, running === "ptxas" ? 0 : 0.5);
  }, TICK_MILLISECONDS);
  try {
    return await assemble(input, NODE_HOST, { ...options, onTool: (tool) => (running = tool) });
  } finally {
    clearInterval(timer);
  }
}

/** A module that ptxas refuses is told of and left out. Throws a `MissingToolError`. */
export async function buildModules(
  { name }: Input,
  document: PtxDocument,
  { isWanted = () => true, target, withLiveRegisters }: BuildRequest,
  { output, index, fail }: BuildReporter,
): Promise<MachineModule[]> {
  const onTick = (state: string, fraction: number) =>
    output.progress.show(index, `${name} (${state})`, fraction);
  const inputs = await COMMAND_SCHEDULER.run(ptxasInputs(document));
  if (inputs.length === 0 && hasModuleOrFunction(document)) fail(`${name}: ${NO_MODULE}`);
  const modules: MachineModule[] = [];
  for (const input of inputs.filter(({ functions }) => functions.some(isWanted))) {
    try {
      const module = await assembleWithProgress(input, { target, withLiveRegisters }, onTick);
      modules.push(module);
      for (const note of module.notes)
        output.tell(`${name}${note.line ? `:${note.line}` : ""}: ${noteText(note)}`);
    } catch (error) {
      if (error instanceof MissingToolError) throw error;
      fail(`${name}: ${reasonFor(error)}`);
    }
  }
  return modules;
}
