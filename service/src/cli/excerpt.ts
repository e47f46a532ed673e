// The source line under a message, and the caret that points into it.
import stringWidth from "fast-string-width";
import type { PtxDocument, Span } from "../document/index.ts";
import { printable } from "./terminal.ts";

/** How much of a long line is shown on each side of the place. */
const REACH = 100;
const TAB_WIDTH = 4;

export interface Excerpt {
  readonly line: string;
  readonly caret: string;
}

/** Tabs become spaces, so that the caret lines up whatever the terminal's tab stops are. */
function display(text: string): string {
  return text
    .split("\t")
    .map(printable)
    .reduce((shown, piece) => shown + " ".repeat(TAB_WIDTH - (stringWidth(shown) % TAB_WIDTH)) + piece);
}

/** Here and in `endOf`, a cut may fall inside a surrogate pair. */
function startOf(text: string, length = REACH): string {
  return text.length > length ? `${text.slice(0, length).replace(/\p{Cs}$/u, "")}…` : text;
}

function endOf(text: string): string {
  return text.length > REACH ? `…${text.slice(-REACH).replace(/^\p{Cs}/u, "")}` : text;
}

/** Marks a span, or as much of it as lies on its first line. */
export function excerpt(document: PtxDocument, { start, end }: Span): Excerpt {
  const before = endOf(document.getText({ start: start - REACH - 1, end: start }).replace(/^.*[\r\n]/s, ""));
  const after = startOf(document.getText({ start, end: start + REACH + 1 }).replace(/[\r\n].*/s, ""));
  const indent = stringWidth(display(before));
  const marked = stringWidth(display(before + after.slice(0, end - start))) - indent;
  return {
    line: display(before + after).trimEnd(),
    caret: `${" ".repeat(indent)}^${"~".repeat(Math.max(0, marked - 1))}`,
  };
}

/** It is shown from its start and gets no caret, since compilers differ in what a `.loc`'s column points at. */
export function sourceExcerpt(line: string): string {
  return display(startOf(line.replace(/^\ufeff/, ""), 2 * REACH)).trimEnd();
}
