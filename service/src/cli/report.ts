// The formats of `check`'s output.

import { styleText } from "node:util";
import type { Span } from "../document/index.ts";
import { describeCopies, publicSource, type SourceLine, type TracedFinding } from "../rules/index.ts";
import { describeChange } from "../sources/index.ts";
import { excerpt, sourceExcerpt } from "./excerpt.ts";
import { jsonArray } from "./json-array.ts";
import { type CheckedText, type Lines, linesOf, shownPath } from "./places.ts";
import { sarifLog, sarifResultOf } from "./sarif.ts";
import { printable } from "./terminal.ts";

/** Each method returns the text to print. */
export interface Printer<Item> {
  add(item: Item): string;
  end(): string;
}

export interface ReportFormat<Item> {
  /** What it says of a file does not depend on the others, even if they were compiled from one source. */
  readonly isByFile?: boolean;
  /** Gives plain data, which may come from another thread. */
  itemOf(finding: TracedFinding, text: CheckedText, inColour: boolean): Item;
  printer(): Printer<Item>;
}

interface JsonPlace extends Lines {
  /** For people. The wording may change. */
  readonly message: string;
  /** For a warning in compiled PTX: your own line, with the path as `.file` spells it. */
  readonly source?: { readonly path: string; readonly line: number };
}

interface JsonFinding extends JsonPlace {
  /** The path as it was given or found, or `<stdin>`. */
  readonly file: string;
  readonly severity: "error" | "warning";
  readonly code: string;
  /** Other places in the file that explain it. */
  readonly related?: readonly JsonPlace[];
}

function jsonOf(finding: TracedFinding, text: CheckedText): JsonFinding {
  const { severity, code, message } = finding;
  const related = finding.related?.map((place) => ({
    ...linesOf(text, place),
    message: place.message,
    ...publicSource(place),
  }));
  const place = { file: text.file, ...linesOf(text, finding) };
  return { ...place, severity, code, message, ...publicSource(finding), related };
}

/** The source line if there is one, as `path:line:column`. */
function placeOf(text: CheckedText, place: Span & { readonly source?: SourceLine }): string {
  const { line, column } = place.source ?? linesOf(text, place);
  return `${place.source ? shownPath(place.source) : text.file}:${line}:${column}`;
}

function messageOf(finding: TracedFinding, text: CheckedText, inColour: boolean): string {
  const paint = (style: "bold" | "red" | "magenta", text: string) =>
    inColour ? styleText(style, text, { validateStream: false }) : text;
  const numbered = (line: number, text: string) => `${String(line).padStart(5)} | ${text}`;
  const note = (place: string, message: string) => printable(`${place}: note: ${message}`);
  const quoted = (source: SourceLine | undefined) => {
    const text = source?.file?.quote(source.line);
    return source && text ? [numbered(source.line, sourceExcerpt(text))] : [];
  };
  const { start, end, severity, code, message, source, copies, related = [] } = finding;
  const colour = severity === "error" ? "red" : "magenta";
  const place = paint("bold", `${printable(placeOf(text, finding))}:`);
  const heading = `${place} ${paint(colour, `${severity}:`)} ${printable(message)} [${code}]`;
  const { line } = linesOf(text, finding);
  const shown = excerpt(text.document, finding);
  const marked = [
    numbered(line, shown.line),
    `${" ".repeat(String(line).length).padStart(5)} | ${paint(colour, shown.caret)}`,
  ];
  const notes = related.flatMap((each) => [note(placeOf(text, each), each.message), ...quoted(each.source)]);
  if (!source || !copies) return [heading, ...marked, ...notes, ""].join("\n");
  const inPtx = placeOf(text, { start, end });
  const change = source.file?.age ? [note(inPtx, describeChange(shownPath(source), source.file))] : [];
  const compiled = [note(inPtx, describeCopies(copies)), ...marked, ...change];
  return [heading, ...quoted(source), ...notes, ...compiled, ""].join("\n");
}

/** GitHub Actions shows these lines on the changed files. Encoding keeps a user's text from ending one. */
function annotationOf(finding: TracedFinding, checked: CheckedText): string {
  const data = (text: string) => printable(text).replaceAll("%", "%25");
  const property = (text: string) => data(text).replaceAll(":", "%3A").replaceAll(",", "%2C");
  const propertiesOf = (text: CheckedText, finding: TracedFinding) => {
    const { source } = finding;
    if (source) return `file=${property(shownPath(source))},line=${source.line},endLine=${source.line}`;
    const { line, column, endLine, endColumn } = linesOf(text, finding);
    const columns = line === endLine ? `,col=${column},endColumn=${Math.max(endColumn - 1, column)}` : "";
    return `file=${property(text.file)},line=${line},endLine=${endLine}${columns}`;
  };
  const { severity, code, message, source, related = [] } = finding;
  const text = { ...checked, file: checked.file.replace(/^\.\//, "") };
  // A step shows only ten annotations of a kind, and its log shows only this text.
  const lines = [
    `${placeOf(text, finding)}: ${message} [${code}]`,
    ...(source ? related.map((each) => `${placeOf(text, each)}: note: ${each.message}`) : []),
  ];
  const properties = `${propertiesOf(text, finding)},title=${property(code)}`;
  return `::${severity} ${properties}::${lines.map(data).join("%0A")}\n`;
}

const asText = (): Printer<string> => ({ add: (text) => text, end: () => "" });

export const REPORT_NAMES = ["text", "json", "github", "sarif"] as const;
export type ReportName = (typeof REPORT_NAMES)[number];

export const REPORTS: Readonly<Record<ReportName, ReportFormat<unknown>>> = {
  text: { itemOf: messageOf, printer: asText },
  json: { isByFile: true, itemOf: jsonOf, printer: jsonArray },
  github: { itemOf: annotationOf, printer: asText },
  sarif: { itemOf: sarifResultOf, printer: sarifLog },
};
