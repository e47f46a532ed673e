// Cuts a document into what ptxas takes: one module at a time, in ASCII.
import type { PtxDocument, Steps } from "../document/index.ts";
import { type Declaration, lineNumberAt, withModel } from "../model/index.ts";
import { listedName, listedNames } from "../symbols/index.ts";
import type { MachineFunction } from "./types.ts";

export interface InputFunction
  extends Pick<MachineFunction, "name" | "demangled" | "kind" | "line" | "offset"> {
  readonly lastLine: number;
}

/** It holds nothing of the document, which may change while ptxas runs. */
export interface PtxasInput {
  readonly text: string;
  /** How many lines come before `text`. */
  readonly linesBefore: number;
  readonly version: string | undefined;
  readonly target: string | undefined;
  /** Those with a body, in order. */
  readonly functions: readonly InputFunction[];
  /** Its kernels share no function and need no linker, so each gets the same instructions with the others or without. */
  readonly areKernelsApart: boolean;
}

export const NO_MODULE = "ptxas needs a whole module, and there is no .version directive";

/** After one of these, ptxas would count the lines of another file. */
const LINE_MARKER = /^[ \t]*#[ \t]*(?:line[ \t]+)?\d.*/gm;

/** The driver gives these to any program. */
const SYSTEM_CALL = /^(?:vprintf|__assertfail|malloc|free)$/;

function tiesKernels({ kind, name, linkage, space, hasBody }: Declaration): boolean {
  if (kind === "function") return hasBody || !SYSTEM_CALL.test(name);
  return linkage === ".extern" && space !== ".shared";
}

/** ptxas refuses any other character than ASCII, even in a comment or a path. */
function forPtxas(text: string): string {
  return `${text
    .replace(/\r\n?/g, "\n")
    .replace(/[^\0-\x7f]/g, "?")
    .replace(LINE_MARKER, "")}\n`;
}

/** One for each module that has a `.version`. */
export function ptxasInputs(document: PtxDocument): Steps<PtxasInput[]> {
  const lineAt = (offset: number) => lineNumberAt(document, offset);
  return withModel(document, function* (model) {
    const inputs: PtxasInput[] = [];
    for (const module of model.modules) {
      const [version] = module.directivesOf("version_directive");
      if (!version) continue;
      yield* listedNames(module);
      inputs.push({
        text: forPtxas(document.getText({ start: version.start, end: module.end })),
        linesBefore: lineAt(version.start) - 1,
        version: module.header.version,
        target: module.header.target,
        areKernelsApart: !module.declarations.some(tiesKernels),
        functions: module.units.flatMap(({ declaration, end }) =>
          declaration
            ? {
                name: declaration.name,
                demangled: listedName(module, declaration),
                kind: declaration.kind === "kernel" ? "kernel" : "function",
                line: lineAt(declaration.start),
                offset: declaration.start,
                lastLine: lineAt(end),
              }
            : [],
        ),
      });
      yield module.end;
    }
    return inputs;
  });
}
