// `ptx-ls stats`: a table or an object for each kernel and function, or for what changed in each.
import { type ComparedFunction, compareBuilds, LIMIT_NAMES, type Limits } from "../reports/index.ts";
import { type Options, UsageError } from "./command.ts";
import { targetAndThreads } from "./flags.ts";
import { findInputs, type Input } from "./inputs.ts";
import { jsonArray } from "./json-array.ts";
import { Output } from "./output.ts";
import { ReportReader } from "./report-reader.ts";
import { comparisonArray, comparisonTables, tables } from "./stats-printers.ts";
import type { StatsRequest } from "./stats-task.ts";

function accessesShown({ compare, format, by }: Options): StatsRequest["accesses"] {
  if (compare) return "none";
  return format === "json" ? "all" : by ? "none" : "costly";
}

function requestOf(options: Options): StatsRequest {
  const { by, kernel, "dynamic-shared": dynamic } = options;
  const { target, threads } = targetAndThreads(options);
  if (by !== undefined && by !== "line" && by !== "opcode")
    throw new UsageError(`--by takes line or opcode, not '${by}'`);
  if (dynamic !== undefined && !/^\d{1,9}$/.test(dynamic))
    throw new UsageError(`--dynamic-shared takes a number of bytes, not '${dynamic}'`);
  return {
    threads,
    target,
    by,
    kernel,
    dynamicSharedBytes: dynamic === undefined ? undefined : Number(dynamic),
    accesses: accessesShown(options),
    usesPtxas: [options.ptxas, target, dynamic, options["fail-on"]].some((each) => each !== undefined),
  };
}

/** From `spills,registers=8`. */
function limitsOf(lists: readonly string[] = []): Limits {
  const limits: Limits = {};
  for (const word of lists.flatMap((list) => list.split(","))) {
    const [, name, amount = 0] = /^(\w+)(?:=(\d+))?$/.exec(word) ?? [];
    const limit = LIMIT_NAMES.find((each) => each === name);
    if (!limit)
      throw new UsageError(
        `--fail-on takes ${LIMIT_NAMES.join(", ")}, each with an optional =N, not '${word}'`,
      );
    limits[limit] = Number(amount);
  }
  return limits;
}

/** A pattern that matches nothing is a mistake, and so is a comparison of nothing. */
function tellOfNothing(reader: ReportReader, output: Output, { kernel, compare, format }: Options): void {
  if (reader.hasFailed) return;
  if (kernel !== undefined) reader.fail(`no kernel matches '${kernel}'`);
  else if (compare) reader.fail("there is no kernel or function to compare");
  else if (format !== "json") output.tell("There is no kernel or function with a body.");
}

async function list(inputs: readonly Input[], request: StatsRequest, options: Options): Promise<number> {
  const output = new Output(inputs.length);
  const reader = new ReportReader(output);
  const printer = options.format === "json" ? jsonArray() : tables(request.by);
  let [count, hasDynamicShared] = [0, false];
  for await (const [stats, { name }] of reader.itemsIn(inputs, "stats", request)) {
    await output.print(printer.add({ file: name, ...stats }));
    count++;
    hasDynamicShared ||= stats.hasDynamicShared;
    if (output.isClosed) break;
  }
  await output.print(printer.end());
  output.progress.clear();
  if (count === 0) tellOfNothing(reader, output, options);
  else if (request.dynamicSharedBytes && !hasDynamicShared)
    output.tell("ptx-ls: --dynamic-shared changed nothing, as no kernel uses an .extern .shared array");
  return output.isLost || reader.hasFailed ? 2 : 0;
}

async function compare(paths: readonly string[], request: StatsRequest, options: Options): Promise<number> {
  if (paths.length !== 2 || paths.every((path) => path === "-"))
    throw new UsageError("--compare takes two files or folders, the old and then the new");
  if (request.by) throw new UsageError("--compare does not take --by");
  const limits = limitsOf(options["fail-on"]);
  const old = new Set(await findInputs(paths.slice(0, 1)));
  const inputs = [...old, ...(await findInputs(paths.slice(1)))];
  const output = new Output(inputs.length);
  const reader = new ReportReader(output);
  const builds: [ComparedFunction[], ComparedFunction[]] = [[], []];
  for await (const [stats, input] of reader.itemsIn(inputs, "stats", request)) {
    const side = old.has(input) ? 0 : 1;
    const fileKey = input.name.slice(paths[side]?.length).replace(/^[\\/]/, "");
    builds[side].push({ file: input.name, ...stats, fileKey });
  }
  // What could not be read would look like kernels that were added or removed.
  if (reader.hasFailed) return 2;
  const comparisons = compareBuilds(...builds, limits);
  const printer = options.format === "json" ? comparisonArray() : comparisonTables();
  for (const comparison of comparisons) await output.print(printer.add(comparison));
  await output.print(printer.end());
  output.progress.clear();
  if (comparisons.length === 0 || (options["fail-on"] && builds[1].length === 0))
    tellOfNothing(reader, output, options);
  const failures = comparisons.flatMap(({ failures }) => failures);
  if (output.isLost || reader.hasFailed || failures.some(({ isUnknown }) => isUnknown)) return 2;
  return failures.length > 0 ? 1 : 0;
}

export async function run(paths: readonly string[], options: Options): Promise<number> {
  const { format = "text" } = options;
  if (format !== "text" && format !== "json") throw new UsageError(`unknown format '${format}'`);
  if (options["fail-on"] && !options.compare) throw new UsageError("--fail-on needs --compare");
  const request = requestOf(options);
  return options.compare ? compare(paths, request, options) : list(await findInputs(paths), request, options);
}
