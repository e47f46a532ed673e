// What an editor can ask, with the bounds on each answer. A rename has none: half of one would break the file.

import type { Range, SemanticTokens } from "vscode-languageserver-types";
import {
  otherFormat,
  type Position,
  type PtxDocument,
  type Span,
  type Steps,
  withCommas,
} from "../document/index.ts";
import { formatEditsInSteps } from "../format/index.ts";
import type { HostFile } from "../inline/index.ts";
import { parseWhole, withModel } from "../model/index.ts";
import { controlFlowInSteps } from "../reports/index.ts";
import * as requests from "../requests/index.ts";
import { inline } from "../requests/index.ts";
import type { CheckOptions, Settings } from "../rules/index.ts";
import type { Hosted } from "./context.ts";
import { machineCode } from "./machine.ts";
import { fixesIn, report, reportWithSources } from "./report.ts";
import { instructionsFrom, missingSource, withSources } from "./sources.ts";

/** Editors slow down with many more, and nobody reads them. */
const MAX_REFERENCES = 10_000;
const MAX_SYMBOLS = 1000;
/** Those nearest the cursor, which is many screens of them. */
const MAX_HIGHLIGHTS = 1000;
/** Clients ask again after every edit, so more text than this gets no semantic tokens in one request. */
const MAX_TOKEN_SPAN_LENGTH = 128 * 1024;

/** A feature that is quick once the model is up to date, which is the part that is done in steps. */
function quick<Rest extends unknown[], Result>(feature: (document: PtxDocument, ...rest: Rest) => Result) {
  return (document: PtxDocument, ...rest: Rest): Steps<Result> =>
    withModel(document, function* () {
      yield document.length;
      return feature(document, ...rest);
    });
}

/** A feature of a host file, whose statements are small. */
function atOnce<Rest extends unknown[], Result>(feature: (file: HostFile, ...rest: Rest) => Result) {
  return function* (file: HostFile, ...rest: Rest): Steps<Result> {
    yield 0;
    return feature(file, ...rest);
  };
}

/** `notice` says so if some are left out. */
function boundedReferences(ranges: Range[]) {
  if (ranges.length <= MAX_REFERENCES) return { ranges, notice: undefined };
  const notice = `Only the nearest ${withCommas(MAX_REFERENCES)} references are shown.`;
  return { ranges: ranges.slice(0, MAX_REFERENCES), notice };
}

/** For whole lines, because a token that a range cuts must be given whole. */
function* semanticTokens(
  document: PtxDocument,
  range: Range | undefined,
  namesOnly: boolean,
): Steps<SemanticTokens | null> {
  let span: Span = { start: 0, end: document.length };
  if (range) {
    const end = { ...range.end, character: range.end.character && document.length };
    span = document.spanOf({ start: { ...range.start, character: 0 }, end });
  }
  if (span.end - span.start > MAX_TOKEN_SPAN_LENGTH) return null;
  return yield* requests.semanticTokensInSteps(document, span, namesOnly);
}

/** The check leaves a file of another format unparsed, and so does this. */
function* preparation(document: PtxDocument): Steps<undefined> {
  if (!otherFormat(document)) yield* parseWhole(document);
}

export const REQUESTS = {
  accesses: requests.accessesAtInSteps,
  completion: quick(requests.completion),
  controlFlow: controlFlowInSteps,
  declaration: quick(requests.declaration),
  definition: withSources(requests.definitionInSteps),
  documentHighlights: quick((document, position: Position) =>
    requests.documentHighlights(document, position, MAX_HIGHLIGHTS),
  ),
  documentSymbols: requests.documentSymbolsInSteps,
  findSymbols: (document: PtxDocument, query: string) =>
    requests.findSymbolsInSteps(document, query, MAX_SYMBOLS),
  folds: requests.foldsInSteps,
  formatting: formatEditsInSteps,
  hover: withSources(requests.hoverInSteps),
  incomingCalls: requests.incomingCallsInSteps,
  inlayHints: withSources(requests.inlayHintsInSteps),
  instructionsFrom,
  machineCode,
  missingSource,
  outgoingCalls: requests.outgoingCallsInSteps,
  preparation,
  prepareCallHierarchy: quick(requests.prepareCallHierarchy),
  prepareRename: quick(requests.prepareRename),
  quickFixes: (
    document: PtxDocument,
    ranges: readonly Range[],
    settings?: Settings,
    options?: CheckOptions,
  ) => fixesIn({ document }, ranges, settings, options),
  references: quick((document, position: Position, includeDeclaration: boolean) =>
    boundedReferences(requests.references(document, position, includeDeclaration, MAX_REFERENCES + 1)),
  ),
  rename: quick(requests.rename),
  report: reportWithSources,
  semanticTokens,
  signatureHelp: quick(requests.signatureHelp),
};

/** Nobody waits for these. */
export const IN_BACKGROUND: ReadonlySet<RequestName> = new Set(["preparation", "report"]);

/** These come as a file is opened and read. They use only the model, or see to the tree themselves. */
export const WITHOUT_WHOLE_TREE: ReadonlySet<RequestName> = new Set([
  "definition",
  "documentHighlights",
  "documentSymbols",
  "folds",
  "hover",
  "inlayHints",
  "preparation",
  "quickFixes",
  "references",
  "report",
  "semanticTokens",
]);

/** A host file gets no answer to the rest, which are for its own language's server. */
export const HOST_REQUESTS: {
  readonly [Name in RequestName]?: (
    file: HostFile,
    ...rest: Arguments<Name>
  ) => Steps<Answer<Name> | undefined>;
} = {
  completion: atOnce(inline.completion),
  declaration: atOnce((file, position, options) =>
    inline.definition(file, position, options, requests.declaration),
  ),
  definition: atOnce(inline.definition),
  documentHighlights: atOnce((file, position) => inline.documentHighlights(file, position, MAX_HIGHLIGHTS)),
  hover: atOnce(inline.hover),
  inlayHints: atOnce(inline.inlayHints),
  prepareRename: atOnce(inline.prepareRename),
  quickFixes: (host, ...rest) => fixesIn({ document: host.document, host }, ...rest),
  references: atOnce((file, position, includeDeclaration) => {
    const ranges = inline.references(file, position, includeDeclaration, MAX_REFERENCES + 1);
    return ranges && boundedReferences(ranges);
  }),
  rename: atOnce(inline.rename),
  signatureHelp: atOnce(inline.signatureHelp),
  report: (host, ...rest) => report({ document: host.document, host }, ...rest),
};

export type RequestName = keyof typeof REQUESTS;
export type Answer<Name extends RequestName> =
  ReturnType<(typeof REQUESTS)[Name]> extends Steps<infer Result> | Hosted<infer Result> ? Result : never;
export type Arguments<Name extends RequestName> =
  Parameters<(typeof REQUESTS)[Name]> extends [unknown, ...infer Rest] ? Rest : never;
