// `ptx-ls sass`: each function's source, PTX and SASS, interleaved.

import { styleText } from "node:util";
import type { Grammar } from "../document/index.ts";
import { MissingToolError } from "../machine/index.ts";
import { hasModuleOrFunction, kernelFilter, type StatsOptions } from "../reports/index.ts";
import { type Listing, listingsInSteps, type Row } from "../requests/index.ts";
import { runWithSources } from "../sources/index.ts";
import { type BuildReporter, type BuildRequest, buildModules } from "./assemble.ts";
import type { Options } from "./command.ts";
import { documentsIn } from "./documents.ts";
import { targetAndThreads } from "./flags.ts";
import { bundledGrammar } from "./grammar.ts";
import { surroundingsOf } from "./host.ts";
import { findInputs, type Input } from "./inputs.ts";
import { Output } from "./output.ts";
import { reasonFor } from "./reason.ts";
import { COMMAND_SCHEDULER } from "./scheduler.ts";
import { printable } from "./terminal.ts";

const STYLES: Partial<Record<Row["kind"], "bold" | "cyan" | "dim" | "red">> = {
  heading: "bold",
  source: "cyan",
  ptx: "dim",
  spill: "red",
  refill: "red",
};

function printed(rows: readonly Row[]): string {
  const inColour = process.stdout.isTTY && process.stdout.hasColors();
  return rows
    .map(({ kind, text }) => {
      const style = inColour && STYLES[kind];
      return `${style ? styleText(style, printable(text), { validateStream: false }) : printable(text)}\n`;
    })
    .join("");
}

async function* listingsIn(
  input: Input,
  grammar: Grammar,
  request: BuildRequest & StatsOptions,
  reporter: BuildReporter,
): AsyncGenerator<Listing> {
  const { name } = input;
  const { isWanted = () => true } = request;
  let hasPtx = false;
  for await (const document of documentsIn(input, grammar, request)) {
    for (const module of await buildModules(input, document, request, reporter)) {
      const wanted = { ...module, functions: module.functions.filter(isWanted) };
      yield* await runWithSources(surroundingsOf(name), (findSource) =>
        COMMAND_SCHEDULER.run(
          listingsInSteps(document, wanted, { findSource, name, threadsOption: "--threads" }),
        ),
      );
      if (module.whyNoSass) reporter.fail(module.whyNoSass);
    }
    hasPtx ||= hasModuleOrFunction(document);
  }
  if (!hasPtx) throw new Error("there is no PTX module, kernel or function in it");
}

export async function run(paths: readonly string[], options: Options): Promise<number> {
  const { kernel } = options;
  const request = {
    ...targetAndThreads(options),
    isWanted: kernelFilter(kernel ?? ""),
    withLiveRegisters: true,
  };
  const inputs = await findInputs(paths);
  const [grammar, output] = [await bundledGrammar(), new Output(inputs.length)];
  const failures = new Set<string>();
  const fail = (line: string) => {
    if (!failures.has(line)) output.tell(`ptx-ls: ${line}`);
    failures.add(line);
  };
  let count = 0;
  for (const [index, input] of inputs.entries()) {
    try {
      for await (const { rows } of listingsIn(input, grammar, request, { output, index, fail })) {
        await output.print(`${count++ > 0 ? "\n" : ""}${printed(rows)}`);
        if (output.isClosed) break;
      }
    } catch (error) {
      fail(error instanceof MissingToolError ? error.message : `${input.name}: ${reasonFor(error)}`);
    }
    if (output.isClosed) break;
  }
  output.progress.clear();
  if (count === 0 && failures.size === 0) {
    if (kernel === undefined) output.tell("There is no kernel or function with a body.");
    else fail(`no kernel matches '${kernel}'`);
  }
  return output.isLost || failures.size > 0 ? 2 : 0;
}
