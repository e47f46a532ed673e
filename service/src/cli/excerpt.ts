// The source line under a message, and the caret that points into it.
import stringWidth from "string-width";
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

/** Marks a span, or as much of it as lies on its first line. */
export function excerpt(document: PtxDocument, { start, end }: Span): Excerpt {
  let before = document.getText({ start: start - REACH - 1, end: start }).replace(/^.*[\r\n]/s, "");
  let after = document.getText({ start, end: start + REACH + 1 }).replace(/[\r\n].*/s, "");
  // A cut may fall inside a surrogate pair.
  if (before.length > REACH) before = `…${before.slice(1).replace(/^\p{Cs}/u, "")}`;
  if (after.length > REACH) after = `${after.slice(0, REACH).replace(/\p{Cs}$/u, "")}…`;
  const indent = stringWidth(display(before));
  const marked = stringWidth(display(before + after.slice(0, end - start))) - indent;
  return {
    line: display(before + after).trimEnd(),
    caret: `${" ".repeat(indent)}^${"~".repeat(Math.max(0, marked - 1))}`,
  };
}
