// Colours for a screen of a long text, which need not wait until all of it is parsed.
import {
  type Highlight,
  highlights,
  PtxDocument,
  type Span,
  shifted,
  TextTooLargeError,
} from "../document/index.ts";

/** A screen of code has far less. */
const MAX_EXCERPT_LENGTH = 16_384;

/** Those that the span would have as a text by itself, so one that begins inside a comment is taken for code. */
export function firstHighlights(
  document: PtxDocument,
  { start, end }: Span,
  shouldStop: () => boolean,
): Highlight[] {
  const text = document.getText({ start, end: Math.min(end, start + MAX_EXCERPT_LENGTH) });
  const excerpt = new PtxDocument(document.grammar, text);
  try {
    return highlights(excerpt, undefined, shouldStop).map((each) => shifted(each, start));
  } catch (error) {
    // The whole text cannot be parsed either, and the server says so.
    if (error instanceof TextTooLargeError) return [];
    throw error;
  } finally {
    excerpt.dispose();
  }
}
