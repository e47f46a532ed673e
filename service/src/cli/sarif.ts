// `--format sarif`: SARIF 2.1.0, the standard of OASIS that code scanning reads.
import { sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { Span } from "../document/index.ts";
import { describeCopies, explanationText, type SourceLine, type TracedFinding } from "../rules/index.ts";
import { VERSION } from "./command.ts";
import { explanationOf } from "./explain.ts";
import { jsonArray } from "./json-array.ts";
import { type CheckedText, fromWorkingFolder, linesOf, shownPath } from "./places.ts";
import { printableJson } from "./terminal.ts";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const OPENING = `{"$schema":"${SCHEMA}","version":"2.1.0","runs":[{"columnKind":"utf16CodeUnits","results":`;

/** In SARIF's messages a brace marks a placeholder, and `[text](address)` a link. */
function messageOf(text: string): { text: string } {
  return { text: text.replace(/[{}]/g, "$&$&").replaceAll("](", "] (") };
}

/** Code scanning takes a relative one from the root of the repository, where CI runs the command. */
function uriOf(path: string): string {
  return fromWorkingFolder(path)?.split(sep).map(encodeURIComponent).join("/") ?? pathToFileURL(path).href;
}

/** A source line is marked whole, since compilers differ in what a `.loc`'s column points at. */
function locationOf(text: CheckedText, place: Span & { readonly source?: SourceLine }) {
  const { source } = place;
  const { line, column, endLine, endColumn } = linesOf(text, place);
  const region = source
    ? { startLine: source.line }
    : { startLine: line, startColumn: column, endLine, endColumn };
  return {
    physicalLocation: { artifactLocation: { uri: uriOf(source ? shownPath(source) : text.file) }, region },
  };
}

function ruleOf(id: string) {
  const explanation = explanationOf(id);
  const { summary, details = summary, severity } = explanation;
  const help = messageOf(explanationText(explanation));
  return {
    id,
    shortDescription: messageOf(summary),
    fullDescription: messageOf(details),
    help: { ...help, markdown: help.text },
    defaultConfiguration: { level: severity },
  };
}

export function sarifResultOf(finding: TracedFinding, text: CheckedText) {
  const { start, end, code, severity, message, source, copies, related = [] } = finding;
  const places = [...related, ...(source && copies ? [{ start, end, message: describeCopies(copies) }] : [])];
  const relatedLocations = places.map((place, id) => ({
    id,
    ...locationOf(text, place),
    message: messageOf(place.message),
  }));
  return {
    ruleId: code,
    level: severity,
    message: messageOf(message),
    locations: [locationOf(text, finding)],
    ...(places.length > 0 && { relatedLocations }),
  };
}

/** The results come first, so that they can be printed as they are found. */
export function sarifLog() {
  const results = jsonArray();
  const codes: string[] = [];
  return {
    add({ ruleId, ...rest }: ReturnType<typeof sarifResultOf>): string {
      const opening = codes.length === 0 ? OPENING : "";
      if (!codes.includes(ruleId)) codes.push(ruleId);
      return opening + results.add({ ruleId, ruleIndex: codes.indexOf(ruleId), ...rest });
    },
    end(): string {
      const tool = { driver: { name: "ptx-ls", version: VERSION, rules: codes.map(ruleOf) } };
      return `${codes.length === 0 ? OPENING : ""}${results.end()},"tool":${printableJson(tool)}}]}\n`;
    },
  };
}
