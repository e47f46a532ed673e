// What the grammar passes over, so that editors can show it, and ptxas refuses.
import type { Module } from "../analysis/module.ts";
import type { PtxDocument, Span } from "../document/index.ts";
import { error, placed, warning } from "./report.ts";
import { firstLine } from "./statements.ts";
import type { Diagnostic } from "./types.ts";

const LINE_MARKER = /^#[ \t]*(line[ \t]*)?\d+[ \t]+"[^"]*"[ \t\d]*$/;
const MOST_LOOKS = 1000;
const MACRO = /^#[ \t]*(define|include|if)/;

export function hasMacros(module: Module): boolean {
  return module.directivesOf("preprocessor_line").some(({ directive }) => MACRO.test(directive.text));
}

export function definedMacros(module: Module): Set<string> {
  const lines = module.directivesOf("preprocessor_line");
  return new Set(
    lines.flatMap(({ directive }) => /^#[ \t]*define[ \t]+(\w+)/.exec(directive.text)?.[1] ?? []),
  );
}

/** One error of each kind: the cure for the first cures the rest. */
export function* checkPreprocessor(module: Module, text: string): Generator<Diagnostic> {
  if (module.isFragment) return;
  for (const { unit, directive } of module.directivesOf("preprocessor_line")) {
    const span = placed(firstLine(directive), unit);
    if (LINE_MARKER.test(directive.text) && /[\r\n]/.test(text.charAt(unit.start + directive.end))) continue;
    const message = /^#[ \t]*(line|\d)/.test(directive.text)
      ? 'ptxas takes a line marker only as `#line 12 "file"`, with nothing after it on the line'
      : "ptxas has no preprocessor; run this file through one first";
    yield error("preprocessor", span, message);
    break;
  }
  const [escaped] = module.directivesOf("escape_sequence");
  if (escaped) {
    const span = placed(firstLine(escaped.directive), escaped.unit);
    yield error("syntax-error", span, "a `\\` escape belongs in a C string; ptxas does not take it");
  }
}

export function* checkCharacters(document: PtxDocument, module: Module, text: string): Generator<Diagnostic> {
  if (module.isFragment) return;
  const own = text.slice(module.start, module.end);
  const at = (index: number, length = 1) => ({
    start: module.start + index,
    end: module.start + index + length,
  });
  const nul = own.indexOf("\0");
  if (nul >= 0) {
    // The driver and NVRTC end their text with one.
    const report = /[^\0\s]/.test(own.slice(nul)) ? error : warning;
    yield report("invalid-character", at(nul), "ptxas refuses a file with a NUL character");
  }
  const hasMark = own.startsWith("\uFEFF");
  if (hasMark)
    yield error(
      "invalid-character",
      at(0),
      "ptxas refuses a byte order mark (BOM); save the file without one",
    );
  const firstIn = new Map<string | undefined, Span>();
  const foreign = /[^\0-\x7f]+/g;
  foreign.lastIndex = hasMark ? 1 : 0;
  // Each look at the tree is slow, and a text may be foreign throughout.
  for (let looks = 0, run = foreign.exec(own); run && looks < MOST_LOOKS; looks++, run = foreign.exec(own)) {
    const span = at(run.index, run[0].length);
    const node = document.tree.rootNode.descendantForIndex(span.start, span.start + 1);
    if (!firstIn.has(node?.type)) firstIn.set(node?.type, span);
    if (node?.childCount === 0) foreign.lastIndex = Math.max(foreign.lastIndex, node.endIndex - module.start);
  }
  // Outside comments, strings and raw source, such a character is a syntax error already.
  const [inComment, inString] = [firstIn.get("comment"), firstIn.get("string_literal")];
  if (inComment) {
    const message = "ptxas 13.0 refuses non-ASCII characters even in comments; 13.3 takes them";
    yield warning("invalid-character", inComment, message);
  }
  if (inString) yield error("invalid-character", inString, "ptxas refuses non-ASCII characters in strings");
}

/** The text between a lone CR in a `//` comment and the next LF: code to an editor, a comment to ptxas. */
export function commentTails(document: PtxDocument, text: string): Span[] {
  const tails: Span[] = [];
  const loneReturn = /\r(?=[^\r\n])/g;
  for (let match = loneReturn.exec(text); match; match = loneReturn.exec(text)) {
    let end = match.index;
    while (text[end - 1] === "\r") end--;
    const node = end > 0 ? document.tree.rootNode.descendantForIndex(end - 1, end) : undefined;
    if (node?.type !== "comment" || !text.startsWith("//", node.startIndex)) continue;
    const lineFeed = text.indexOf("\n", end);
    loneReturn.lastIndex = lineFeed < 0 ? text.length : lineFeed;
    tails.push({ start: match.index + 1, end: loneReturn.lastIndex });
  }
  return tails;
}
