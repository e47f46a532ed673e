// Works out the summaries of the inputs, with ptxas if that is wanted, and tells what goes wrong.

import type { Grammar, PtxDocument } from "../document/index.ts";
import { type MachineModule, MissingToolError } from "../machine/index.ts";
import {
  type FunctionStats,
  hasModuleOrFunction,
  type StatsDetails,
  type StatsOptions,
  statsInSteps,
  withDetails,
  withLineTexts,
} from "../reports/index.ts";
import { runWithSources } from "../sources/index.ts";
import { buildModules } from "./assemble.ts";
import { documentsIn } from "./documents.ts";
import { surroundingsOf } from "./host.ts";
import type { Input } from "./inputs.ts";
import type { Output } from "./output.ts";
import { reasonFor } from "./reason.ts";
import { COMMAND_SCHEDULER } from "./scheduler.ts";

export type Entry = { readonly file: string } & FunctionStats;

export interface StatsRequest extends StatsOptions, StatsDetails {
  readonly showsAccesses: boolean;
  readonly usesPtxas: boolean;
  readonly target: string | undefined;
}

export class StatsReader {
  /** Some input could not be read or built. */
  hasFailed = false;
  readonly #grammar: Grammar;
  readonly #request: StatsRequest;
  readonly #output: Output;
  /** Advice is given once. */
  readonly #advice = new Set<string>();
  #index = -1;

  constructor(grammar: Grammar, request: StatsRequest, output: Output) {
    this.#grammar = grammar;
    this.#request = request;
    this.#output = output;
  }

  async *entriesIn(inputs: readonly Input[]): AsyncGenerator<Entry> {
    for (const input of inputs) {
      this.#index++;
      try {
        yield* this.#entriesOf(input);
      } catch (error) {
        if (error instanceof MissingToolError) return this.fail(error.message);
        this.fail(`${input.name}: ${reasonFor(error)}`);
      }
    }
  }

  fail(line: string): void {
    this.hasFailed = true;
    this.#output.tell(`ptx-ls: ${line}`);
  }

  #advise(line: string): void {
    if (!this.#advice.has(line)) this.#output.tell(`ptx-ls: ${line}`);
    this.#advice.add(line);
  }

  async *#entriesOf(input: Input): AsyncGenerator<Entry> {
    const { name } = input;
    const { by } = this.#request;
    let [hasPtx, hasErrors] = [false, false];
    for await (const document of documentsIn(input, this.#grammar, this.#request)) {
      const all = await this.#statsOf(input, document);
      for (const stats of all) yield { file: name, ...stats };
      if (by === "line" && all.length > 0 && !all.some(({ lines }) => lines?.some(({ source }) => source)))
        this.#advise(`${name} names no source lines; compile it with -lineinfo`);
      hasPtx ||= hasModuleOrFunction(document);
      hasErrors ||= document.tree.rootNode.hasError;
    }
    if (!hasPtx) throw new Error("there is no PTX module, kernel or function in it");
    if (hasErrors) this.#advise(`${name}: counts may be off, as it has syntax errors; see ptx-ls check`);
  }

  async #statsOf(input: Input, document: PtxDocument): Promise<FunctionStats[]> {
    const { usesPtxas, isWanted, showsAccesses, by } = this.#request;
    let isBuilding = usesPtxas;
    const onProgress = (fraction: number) =>
      isBuilding || this.#output.progress.show(this.#index, input.name, fraction);
    // We count while ptxas runs. If one fails, the other must still end before the document does.
    const jobs = [
      usesPtxas ? this.#build(input, document).finally(() => (isBuilding = false)) : [],
      COMMAND_SCHEDULER.run(statsInSteps(document, isWanted, showsAccesses), { onProgress }),
    ] as const;
    await Promise.allSettled(jobs);
    const [built, counted] = await Promise.all(jobs);
    const all = await COMMAND_SCHEDULER.run(withDetails(document, counted, built, this.#request));
    if (by !== "line") return all;
    return runWithSources(surroundingsOf(input.name), async (findSource) =>
      withLineTexts(document, all, findSource),
    );
  }

  async #build(input: Input, document: PtxDocument): Promise<MachineModule[]> {
    const reporter = { output: this.#output, index: this.#index, fail: (line: string) => this.fail(line) };
    const built = await buildModules(input, document, this.#request, reporter);
    for (const { whyNoSass } of built) if (whyNoSass) this.#advise(whyNoSass);
    return built;
  }
}
