import type { editor } from "monaco-editor";
import { mergeSpans, type PtxDocument, type Span } from "../document/index.ts";
import type { Monaco } from "./api.ts";
import { fromMonacoRange } from "./convert.ts";

/**
 * The text that an editor shows, and `margin` lines above and below. Folded lines are left out, and so is
 * the part of a very long line that Monaco does not draw.
 */
export function visibleSpans(
  monaco: Monaco,
  view: editor.ICodeEditor,
  document: PtxDocument,
  margin = 0,
): Span[] {
  const { EditorOption } = monaco.editor;
  const limit = view.getOption(EditorOption.stopRenderingLineAfter);
  const { isViewportWrapping, wrappingColumn } = view.getOption(EditorOption.wrappingInfo);
  const isWrapped = isViewportWrapping || wrappingColumn > 0;
  const ranges = view.getVisibleRanges().map(fromMonacoRange);
  const spans = ranges.flatMap((range, index) => {
    const above = index === 0 ? margin : 0;
    const below = index === ranges.length - 1 ? margin : 0;
    if (isWrapped) {
      const { start, end } = document.spanOf(range);
      return {
        start: Math.max(start - above * wrappingColumn, 0),
        end: Math.min(end + below * wrappingColumn, document.length),
      };
    }
    const lines: Span[] = [];
    for (let line = Math.max(range.start.line - above, 0); line <= range.end.line + below; line++) {
      const start = document.offsetAt({ line, character: 0 });
      const next = document.offsetAt({ line: line + 1, character: 0 });
      lines.push({ start, end: limit < 0 ? next : Math.min(next, start + limit) });
    }
    return lines;
  });
  return mergeSpans(spans);
}
