// `ptx-ls: ignore` in a comment, within a statement's lines or alone on the line before.
import type { PtxDocument, Span } from "../document/index.ts";
import type { Finding } from "./types.ts";

const REQUEST = /ptx-ls:[ \t]*ignore\b((?:[ \t,]+[a-z]+(?:-[a-z]+)+)*)/g;
const COMMENT_LINE = /^\s*(?:\/[/*]|#)/;
/** How much of a line outside a statement is read, since one line may hold any number of statements. */
const REACH = 400;

/** With no codes after it, the comment silences every warning. An error must be named. */
export function withoutSilenced(document: PtxDocument, statement: Span, findings: Finding[]): Finding[] {
  if (findings.length === 0) return findings;
  const { start, end } = statement;
  const [own = "", previous = ""] = document
    .getText({ start: start - REACH, end: start })
    .split(/\r\n?|\n/)
    .reverse();
  const [after] = document.getText({ start: end, end: end + REACH }).split(/[\r\n]/);
  const text = [COMMENT_LINE.test(previous) ? previous : "", own, document.getText(statement), after].join(
    "\n",
  );
  const requests = [...text.matchAll(REQUEST)].map(([, codes = ""]) => codes);
  const named = new Set(requests.flatMap((codes) => codes.split(/[ \t,]+/)));
  const isBlanket = requests.includes("");
  return findings.filter(({ code, severity }) => !named.has(code) && !(isBlanket && severity === "warning"));
}
