// Sums up the functions of one piece of an input, with ptxas if that is wanted.
import type { PtxDocument } from "../document/index.ts";
import {
  type FunctionStats,
  hasSyntaxError,
  kernelFilter,
  type StatsDetails,
  statsInSteps,
  type WantedAccesses,
  withDetails,
  withLineTexts,
} from "../reports/index.ts";
import { runWithSources } from "../sources/index.ts";
import type { BuildRequest } from "./assemble.ts";
import { type Message, type PieceReport, reportOn } from "./documents.ts";
import { surroundingsOf } from "./host.ts";
import type { Job, OnProgress } from "./job.ts";
import { COMMAND_SCHEDULER } from "./scheduler.ts";

export interface StatsRequest extends BuildRequest, Omit<StatsDetails, "isWanted"> {
  readonly accesses: WantedAccesses;
}

async function statsOf(
  job: Job<StatsRequest>,
  document: PtxDocument,
  messages: Message[],
  onProgress: OnProgress,
): Promise<FunctionStats[]> {
  const { usesPtxas, kernel, accesses, by, dynamicSharedBytes } = job.request;
  const isWanted = kernel === undefined ? undefined : kernelFilter(kernel);
  const assembler = usesPtxas && (await import("./assemble.ts"));
  let isBuilding = usesPtxas;
  // We count while ptxas runs. If one fails, the other must still end before the document does.
  const jobs = [
    assembler
      ? assembler.buildModules(job, document, messages, onProgress).finally(() => (isBuilding = false))
      : [],
    COMMAND_SCHEDULER.run(statsInSteps(document, isWanted, accesses), {
      onProgress: (fraction) => isBuilding || onProgress(fraction),
      signal: job.request.signal,
    }),
  ] as const;
  await Promise.allSettled(jobs);
  const [built, counted] = await Promise.all(jobs);
  for (const { whyNoSass } of built) if (whyNoSass) messages.push({ kind: "advice", line: whyNoSass });
  const details = { isWanted, by, dynamicSharedBytes };
  const all = await COMMAND_SCHEDULER.run(withDetails(document, counted, built, details));
  if (by !== "line") return all;
  return runWithSources(surroundingsOf(job.name), async (findSource) =>
    withLineTexts(document, all, findSource),
  );
}

export function statsOfPiece(
  job: Job<StatsRequest>,
  onProgress: OnProgress,
): Promise<PieceReport<FunctionStats>> {
  const { name, request } = job;
  return reportOn(job, async (document, messages) => {
    const all = await statsOf(job, document, messages, onProgress);
    const advise = (line: string) => messages.push({ kind: "advice", line });
    if (
      request.by === "line" &&
      all.length > 0 &&
      !all.some(({ lines }) => lines?.some(({ source }) => source))
    )
      advise(`${name} names no source lines; compile it with -lineinfo`);
    if (hasSyntaxError(document))
      advise(`${name}: counts may be off, as it has syntax errors; see ptx-ls check`);
    return all;
  });
}
