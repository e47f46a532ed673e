// From a module of PTX to its figures and its SASS.
import { addTo, firstIndex, type Host, type ToolRun } from "../document/index.ts";
import { readCubin } from "./cubin.ts";
import type { InputFunction, PtxasInput } from "./input.ts";
import { disassemble } from "./nvdisasm.ts";
import { build } from "./ptxas.ts";
import { notesIn, type Report, reportsIn } from "./ptxas-log.ts";
import { type Frame, type MachineModule, MissingToolError, notUnderstood, type PtxasNote } from "./types.ts";

export interface AssembleOptions {
  /** Without it, the module's own or, if ptxas no longer has that, its oldest. */
  readonly target?: string;
  /** Costs a second run of nvdisasm. */
  readonly withLiveRegisters?: boolean;
  /** The others are left out, and not built if that cannot change the code of the rest. */
  readonly isWanted?: (each: InputFunction) => boolean;
  /** An `AbortSignal`, which ends the program that is running. */
  readonly signal?: ToolRun["signal"];
  /** Called as each program starts. */
  readonly onTool?: (tool: ToolRun["tool"]) => void;
}

/** A note belongs to the function that it names, or else to the one that holds its line. */
function notesByOwner(notes: readonly PtxasNote[], owners: readonly InputFunction[]) {
  const named = new Map(owners.map((owner) => [owner.name, owner]));
  const byOwner = new Map<InputFunction | undefined, PtxasNote[]>();
  for (const note of notes) {
    const { line = 0, message } = note;
    const around = owners[firstIndex(owners, ({ lastLine }) => lastLine >= line)];
    const owner =
      named.get(/\b(?:function|entry|kernel) '?([\w$%]+)/.exec(message)?.[1] ?? "") ??
      (around && around.line <= line ? around : undefined);
    addTo(byOwner, owner, { ...note, line: note.line ?? owner?.line });
  }
  return byOwner;
}

/** Throws an error whose message is one line for the user. */
export async function assemble(
  input: PtxasInput,
  host: Host,
  options: AssembleOptions = {},
): Promise<MachineModule> {
  const { runTool } = host;
  const { signal, withLiveRegisters, onTool, isWanted = () => true } = options;
  const { linesBefore } = input;
  if (!runTool)
    throw new MissingToolError("Machine code needs NVIDIA's ptxas, which cannot run in a browser.");
  onTool?.("ptxas");
  const wanted = input.functions.filter(isWanted);
  const { target, isRelocatable, cubin, log } = await build(runTool, input, wanted, options.target, signal);
  const contents = readCubin(cubin);
  const { spills } = contents;
  const reports = new Map<string, Report & { readonly callees: Frame[] }>();
  let callees: Frame[] = [];
  for (const report of reportsIn(log)) {
    if (spills.has(report.name)) {
      callees = [];
      reports.set(report.name, { ...report, callees });
    } else callees.push(report);
  }
  onTool?.("nvdisasm");
  const listing = await disassemble(runTool, {
    ...contents,
    cubin,
    target,
    linesBefore,
    withLiveRegisters,
    signal,
  });
  const hasCode = ({ name, kind }: InputFunction) => kind === "kernel" || spills.has(name);
  const notes = notesByOwner(notesIn(log, linesBefore), input.functions.filter(hasCode));
  const functions = wanted.filter(hasCode).map((owner) => {
    const { name, demangled, kind, line, offset } = owner;
    const report = reports.get(name);
    if (!report || (kind === "kernel" && !report.resources))
      throw notUnderstood("ptxas", `it gives no figures for ${name}`);
    const { resources, lacksAbi, ...frame } = report;
    if (lacksAbi && spills.get(name)?.size && frame.spillStoreBytes + frame.spillLoadBytes === 0)
      throw notUnderstood("ptxas", `it marks spills in ${name}, and gives no size for them`);
    const sass = typeof listing === "string" ? undefined : listing.get(name);
    return { ...frame, demangled, kind, line, offset, ...resources, notes: notes.get(owner) ?? [], sass };
  });
  const whyNoSass = typeof listing === "string" ? listing : undefined;
  return { target, isRelocatable, functions, notes: notes.get(undefined) ?? [], whyNoSass };
}
