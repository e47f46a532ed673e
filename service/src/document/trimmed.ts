import type { PtxDocument } from "./document.ts";
import type { Span } from "./positions.ts";

const BLANKS = " \t\r\n\f";

/** A span without the white space at its ends. `trim` would also take a no-break space, which is an error in PTX. */
export function trimmed(document: PtxDocument, span: Span): Span {
  const text = document.getText(span);
  let [from, to] = [0, text.length];
  while (from < to && BLANKS.includes(text.charAt(from))) from++;
  while (from < to && BLANKS.includes(text.charAt(to - 1))) to--;
  return { start: span.start + from, end: span.start + to };
}
