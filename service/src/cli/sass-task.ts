// Lists the machine code of one piece of an input.
import { type Listing, listingsInSteps, type Row } from "../requests/index.ts";
import { runWithSources } from "../sources/index.ts";
import { type BuildRequest, buildModules } from "./assemble.ts";
import { type PieceReport, reportOn } from "./documents.ts";
import { surroundingsOf } from "./host.ts";
import type { Job, OnProgress } from "./job.ts";
import { COMMAND_SCHEDULER } from "./scheduler.ts";

export function listPiece(
  job: Job<BuildRequest>,
  onProgress: OnProgress,
): Promise<PieceReport<readonly Row[]>> {
  const { name } = job;
  return reportOn(job, async (document, messages) => {
    const listings: Listing[][] = [];
    for (const module of await buildModules(job, document, messages, onProgress)) {
      listings.push(
        await runWithSources(surroundingsOf(name), (findSource) =>
          COMMAND_SCHEDULER.run(
            listingsInSteps(document, module, { findSource, name, threadsOption: "--threads" }),
          ),
        ),
      );
      if (module.whyNoSass) messages.push({ kind: "failure", line: module.whyNoSass });
    }
    return listings.flat().map(({ rows }) => rows);
  });
}
