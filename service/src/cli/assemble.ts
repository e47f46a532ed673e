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
import { hasModuleOrFunction, kernelFilter, type StatsOptions } from "../reports/index.ts";
import { noteText } from "../requests/index.ts";
import type { Message } from "./documents.ts";
import { NODE_HOST } from "./host.ts";
import type { Job, OnProgress } from "./job.ts";
import { reasonFor } from "./reason.ts";
import { COMMAND_SCHEDULER } from "./scheduler.ts";

const TICK_MILLISECONDS = 100;

export interface BuildRequest
  extends StatsOptions,
    Pick<AssembleOptions, "target" | "withLiveRegisters" | "signal"> {
  readonly usesPtxas: boolean;
  /** The pattern of `--kernel`. */
  readonly kernel: string | undefined;
}

/** The tools do not say how far they have come, so the state says which one is running, and for how long: `ptxas, 12 s`. */
async function assembleWithProgress(
  input: PtxasInput,
  options: AssembleOptions,
  onProgress: OnProgress,
): Promise<MachineModule> {
  const start = performance.now();
  let running = "ptxas";
  const timer = setInterval(() => {
    const seconds = Math.floor((performance.now() - start) / 1000);
    onProgress(running === "ptxas" ? 0 : 0.5, `${running}, ${seconds} s`);
  }, TICK_MILLISECONDS);
  try {
    return await assemble(input, NODE_HOST, { ...options, onTool: (tool) => (running = tool) });
  } finally {
    clearInterval(timer);
  }
}

/** A module that ptxas refuses is told of and left out. Throws a `MissingToolError`. */
export async function buildModules(
  { name, request: { kernel = "", target, withLiveRegisters, signal } }: Job<BuildRequest>,
  document: PtxDocument,
  messages: Message[],
  onProgress: OnProgress,
): Promise<MachineModule[]> {
  const fail = (reason: string) => messages.push({ kind: "failure", line: `${name}: ${reason}` });
  const isWanted = kernelFilter(kernel);
  const inputs = await COMMAND_SCHEDULER.run(ptxasInputs(document));
  if (inputs.length === 0 && hasModuleOrFunction(document)) fail(NO_MODULE);
  const modules: MachineModule[] = [];
  for (const input of inputs.filter(({ functions }) => functions.some(isWanted))) {
    try {
      const options = { target, withLiveRegisters, signal, isWanted };
      const module = await assembleWithProgress(input, options, onProgress);
      modules.push(module);
      for (const note of module.notes)
        messages.push({
          kind: "note",
          line: `${name}${note.line ? `:${note.line}` : ""}: ${noteText(note)}`,
        });
    } catch (error) {
      if (error instanceof MissingToolError) throw error;
      fail(reasonFor(error));
    }
  }
  return modules;
}
