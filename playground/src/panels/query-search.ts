import { capturesIn, type PtxDocument, type Span } from "ptx-language-service";
import type { Query } from "web-tree-sitter";

export interface Capture extends Span {
  readonly name: string;
}

export interface SearchResult {
  /** In the order of the text. */
  readonly captures: Capture[];
  /** False if the query was too slow, or had too many captures, to follow to the end. */
  readonly isComplete: boolean;
}

const WINDOW_LENGTH = 10_000;
const TIME_LIMIT = 150;
const MOST_CAPTURES = 200_000;

/** The captures in a span, each once, as far as they can be found without freezing the page. */
export function searchSpan(document: PtxDocument, query: Query, span: Span): SearchResult {
  const deadline = performance.now() + TIME_LIMIT;
  let isStopped = false;
  const shouldStop = () => {
    isStopped = performance.now() > deadline;
    return isStopped;
  };
  const unique = new Map<string, Capture>();
  for (const { name, node } of capturesIn(document, query, span, shouldStop)) {
    if (!name.startsWith("_"))
      unique.set(`${name} ${node.id}`, { name, start: node.startIndex, end: node.endIndex });
  }
  const captures = [...unique.values()].sort((a, b) => a.start - b.start || b.end - a.end);
  return { captures, isComplete: !isStopped && !query.didExceedMatchLimit() };
}

/** Searches the whole text a window at a time. Undefined if it is aborted, as it must be by any edit. */
export async function searchDocument(
  document: PtxDocument,
  query: Query,
  signal: AbortSignal,
): Promise<SearchResult | undefined> {
  const captures: Capture[] = [];
  let sliceEnd = performance.now() + 8;
  for (let start = 0; start < document.length; start += WINDOW_LENGTH) {
    const found = searchSpan(document, query, { start, end: start + WINDOW_LENGTH });
    for (const capture of found.captures) if (capture.start >= start) captures.push(capture);
    if (!found.isComplete || captures.length > MOST_CAPTURES) return { captures, isComplete: false };
    if (performance.now() < sliceEnd) continue;
    await new Promise((resolve) => setTimeout(resolve));
    if (signal.aborted || document.isDisposed) return undefined;
    sliceEnd = performance.now() + 8;
  }
  return { captures, isComplete: true };
}
