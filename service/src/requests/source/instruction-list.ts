// Makes one list, for the user, of what a line of source made in each PTX document.

import type { Location } from "vscode-languageserver-types";
import { withCommas } from "../../document/index.ts";
import { baseName, describeChange, pathOfUri } from "../../sources/index.ts";
import { MAX_INSTRUCTIONS, type MadeFrom, type MadeFromFile, type MadeInstruction } from "./made-from.ts";

export interface InstructionList {
  readonly instructions: (Location & MadeInstruction)[];
  /** For the user: why there are none, or that some are left out. */
  readonly message?: string;
}

const nameOf = (uri: string): string => baseName(pathOfUri(uri));

function whyNone(name: string, line: number, files: readonly MadeFromFile[]): string {
  const [nearest] = files
    .flatMap(({ nearestLine }) => nearestLine ?? [])
    .sort((a, b) => Math.abs(a - line) - Math.abs(b - line));
  const advice =
    nearest === undefined ? "Nor did any other line of it." : `The nearest line that did is ${nearest}.`;
  return `Line ${line} of ${name} made no instruction in the open PTX files. ${advice}`;
}

function whyNoFile(name: string, answers: readonly [string, MadeFrom][]): string {
  if (answers.length === 0) return `No PTX file is open. Open the PTX that was compiled from ${name}.`;
  if (!answers.some(([, made]) => made.hasLineInformation))
    return "No open PTX file has line information. Compile with it: for nvcc, add -lineinfo.";
  const [other] = answers.find(([, made]) => made.hasNamesake) ?? [];
  return `No open PTX file was compiled from ${name}.${other ? ` ${nameOf(other)} names another file of that name.` : ""}`;
}

/** `answers` are by their document's address. */
export function listInstructions(
  sourceUri: string,
  line: number,
  answers: ReadonlyMap<string, MadeFrom>,
): InstructionList {
  const name = nameOf(sourceUri);
  const all = [...answers].flatMap(([uri, { files }]) => files.map((file) => ({ ...file, uri })));
  if (all.length === 0) return { instructions: [], message: whyNoFile(name, [...answers]) };
  const [current, outdated] = [all.filter(({ change }) => !change), all.find(({ change }) => change)];
  const count = current.reduce((sum, file) => sum + file.count, 0);
  const [most, total] = [MAX_INSTRUCTIONS, count].map(withCommas);
  const message = [
    count === 0 && current.length > 0 && whyNone(name, line, current),
    count > MAX_INSTRUCTIONS && `Only the first ${most} of ${total} instructions are shown.`,
    outdated?.change && `${nameOf(outdated.uri)} is left out: ${describeChange(name, outdated.change)}`,
  ]
    .filter(Boolean)
    .join(" ");
  const instructions = current
    .flatMap(({ uri, instructions }) => instructions.map((each) => ({ uri, ...each })))
    .slice(0, MAX_INSTRUCTIONS);
  return message ? { instructions, message } : { instructions };
}
