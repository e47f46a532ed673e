// Formats one piece of an input.
import { inContext, PtxDocument } from "../document/index.ts";
import { format, normalize } from "../format/index.ts";
import { bundledGrammar } from "./grammar.ts";
import type { Job } from "./job.ts";

/** The text has a character for each byte. */
const BYTE_ORDER_MARK = "\xEF\xBB\xBF";

export async function formatPiece({
  text: bytes,
  isLast,
  request,
}: Job<{ readonly normalizes: boolean }>): Promise<string> {
  const grammar = await bundledGrammar();
  const layOut = (text: string) => {
    const document = new PtxDocument(grammar, text, { isReadOnce: true });
    try {
      return request.normalizes ? normalize(document) : format(document);
    } finally {
      document.dispose();
    }
  };
  const mark = bytes.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
  const text = bytes.slice(mark.length);
  return request.normalizes ? layOut(text) : mark + inContext(text, isLast, layOut);
}
