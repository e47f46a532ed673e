// Characters that the grammar passes over, and that ptxas refuses or reads in another way.

import { lastStarted, type Span, shifted } from "../../document/index.ts";
import { error, type Finding, warning } from "../../findings/index.ts";
import type { Model, Module, Segment } from "../../model/index.ts";
import { inModule } from "../examples.ts";
import { defineRule } from "../rule.ts";

/** The first NUL in a segment, and the first non-ASCII text in a comment and in a string. */
function oddCharacters({ start, text }: Segment, model: Model): Map<string, Span> {
  const first = new Map<string, Span>();
  const odd = /\0|[^\0-\x7f]+/g;
  for (let run = odd.exec(text); run; run = odd.exec(text)) {
    const token = run[0] === "\0" ? undefined : model.tokenAt(start + run.index);
    const kind = run[0] === "\0" ? "nul" : (token?.type ?? "");
    if (!first.has(kind)) first.set(kind, { start: run.index, end: odd.lastIndex });
    if (
      token?.childCount === 0 &&
      !text.slice(token.startIndex - start, token.endIndex - start).includes("\0")
    )
      odd.lastIndex = Math.max(odd.lastIndex, token.endIndex - start);
  }
  return first;
}

function* checkCharacters(model: Model, module: Module): Generator<Finding> {
  if (module.header.isFragment) return;
  const { segments } = module;
  const first = new Map<string, Span>();
  for (const segment of segments) {
    for (const [kind, span] of segment.fact(oddCharacters, model)) {
      if (!first.has(kind)) first.set(kind, shifted(span, segment.start));
    }
  }
  const [nul, inComment, inString] = ["nul", "comment", "string_literal"].map((kind) => first.get(kind));
  if (nul) {
    // The driver and NVRTC end their text with one.
    const report = /[^\0\s]/.test(model.document.getText({ start: nul.start, end: module.end }))
      ? error
      : warning;
    yield report("invalid-character", nul, "ptxas refuses a file with a NUL character");
  }
  if (segments[0]?.text.startsWith("\uFEFF")) {
    const mark = { start: module.start, end: module.start + 1 };
    yield error(
      "invalid-character",
      mark,
      "ptxas refuses a byte order mark (BOM); save the file without one",
    );
  }
  // Outside comments, strings and raw source, such a character is a syntax error already.
  if (inComment) {
    const message = "ptxas 13.0 refuses non-ASCII characters even in comments; 13.3 takes them";
    yield warning("invalid-character", inComment, message);
  }
  if (inString) yield error("invalid-character", inString, "ptxas refuses non-ASCII characters in strings");
}

/** Where a lone CR ends a `//` comment, with text after it. A segment is followed by a statement, or nothing. */
function loneReturns({ start, text }: Segment, model: Model): number[] {
  if (!text.includes("\r")) return [];
  return [...text.matchAll(/(?<=[^\r\n])\r+(?![\r\n])/g)].flatMap(({ 0: returns, index }) => {
    const token = model.tokenAt(start + index - 1);
    return token?.type === "comment" && text.startsWith("//", token.startIndex - start)
      ? index + returns.length
      : [];
  });
}

/** The text between a lone CR in a `//` comment and the next LF: code to an editor, a comment to ptxas. */
function commentTails(model: Model, module: Module): Span[] {
  const tails: Span[] = [];
  const { length } = model.document;
  for (const segment of module.segments) {
    for (const offset of segment.fact(loneReturns, model)) {
      const start = segment.start + offset;
      if (start === length || start <= (tails.at(-1)?.end ?? -1)) continue;
      const lineFeedIn = (each: Segment) => each.text.indexOf("\n", start - each.start);
      const last = model.segmentsIn({ start, end: length }).find((each) => lineFeedIn(each) >= 0);
      tails.push({ start, end: last ? last.start + lineFeedIn(last) : length });
    }
  }
  return tails;
}

/** What ptxas takes for a comment gets one warning that says so, and no errors. */
function excuseCommentTails(model: Model, module: Module, findings: Finding[]): Finding[] {
  const tails = commentTails(model, module);
  if (!tails[0]) return findings;
  const { start } = tails[0];
  const message =
    "ptxas does not end a `//` comment at a lone carriage return (CR); use LF or CRLF line ends";
  return [
    warning("invalid-character", { start, end: start + 1 }, message),
    ...findings.filter((each) => each.start > (lastStarted(tails, each.start)?.end ?? -1)),
  ];
}

export const CHARACTERS = defineRule({
  explains: {
    "invalid-character": {
      severity: "error",
      summary: "A byte order mark, a NUL, or non-ASCII text in a string.",
      warnsOf:
        "non-ASCII text in a comment, which ptxas 13.0 refuses and 13.3 takes; a NUL that ends the file; and a lone CR after a `//` comment, which ptxas does not take for its end.",
      wrong: inModule('.file 1 "café.cu"'),
      right: inModule('.file 1 "cafe.cu"'),
    },
  },
  review: (findings, { model, module }) =>
    excuseCommentTails(model, module, [...findings, ...checkCharacters(model, module)]),
});
