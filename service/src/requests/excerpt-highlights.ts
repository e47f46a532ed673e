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
const MAX_SCREEN_LENGTH = 16_384;

/** Those that a span would have if `excerpt`, which holds it, were all the text. */
export function excerptHighlights(
  document: PtxDocument,
  excerpt: Span,
  span: Span,
  shouldStop?: () => boolean,
): Highlight[] {
  const alone = new PtxDocument(document.grammar, document.getText(excerpt));
  try {
    const found = highlights(alone, shifted(span, -excerpt.start), shouldStop);
    return found.map((each) => shifted(each, excerpt.start));
  } catch (error) {
    // The whole text cannot be parsed either, and the server says so.
    if (error instanceof TextTooLargeError) return [];
    throw error;
  } finally {
    alone.dispose();
  }
}

/** A guess that needs no model: a span that begins inside a comment is taken for code. */
export function firstHighlights(
  document: PtxDocument,
  { start, end }: Span,
  shouldStop: () => boolean,
): Highlight[] {
  const span = { start, end: Math.min(end, start + MAX_SCREEN_LENGTH) };
  return excerptHighlights(document, span, span, shouldStop);
}
