// Checks one piece of an input, and words its findings while their document lasts.
import { otherFormat } from "../document/index.ts";
import { type Contents, contentsOf } from "../reports/index.ts";
import type { Unchecked } from "../rules/index.ts";
import { withFindings } from "./checker.ts";
import { certainFixOf } from "./fix.ts";
import type { Job, OnProgress } from "./job.ts";
import { linesOf, mistakeKey } from "./places.ts";
import { REPORTS, type ReportName } from "./report.ts";
import type { CountedFinding } from "./summary.ts";

export interface CheckRequest {
  readonly format: ReportName;
  readonly inColour: boolean;
  readonly ignored: ReadonlySet<string>;
}

export interface WordedFinding extends CountedFinding {
  /** See `mistakeKey`. */
  readonly mistake: string | undefined;
  /** What the format has made of it. */
  readonly item: unknown;
}

export interface CheckedPiece {
  readonly findings: readonly WordedFinding[];
  readonly statementCount: number;
  readonly unchecked: readonly { readonly reason: Unchecked["reason"]; readonly place: string }[];
  /** Of PTX, not of a source file. */
  readonly contents: Contents | undefined;
}

export function checkPiece(job: Job<CheckRequest>, onProgress: OnProgress): Promise<CheckedPiece> {
  const { name: file, language, line: linesBefore, request } = job;
  const report = REPORTS[request.format];
  return withFindings(
    job,
    request.ignored,
    onProgress,
    ({ findings, statementCount, unchecked }, document) => {
      const text = { file, linesBefore, document };
      return {
        findings: findings.map((finding) => ({
          severity: finding.severity,
          code: finding.code,
          isFixable: certainFixOf(finding) !== undefined,
          mistake: mistakeKey(file, finding, !report.isByFile),
          item: report.itemOf(finding, text, request.inColour),
        })),
        statementCount,
        unchecked: unchecked.map((each) => ({
          reason: each.reason,
          place: `${file}:${linesOf(text, each).line}`,
        })),
        // A file of another format has not been parsed, and has had its answer.
        contents: language ? undefined : otherFormat(document) ? "modules" : contentsOf(document),
      };
    },
  );
}
