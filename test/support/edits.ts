import type { Edit, Point } from "./runtimes.ts";

/** The position reached by passing `text` from `start`. */
export function pointAfter(text: string, start: Point = { row: 0, column: 0 }): Point {
  const lines = text.split("\n");
  const lastLength = lines.at(-1)?.length ?? 0;
  return { row: start.row + lines.length - 1, column: lastLength + (lines.length > 1 ? 0 : start.column) };
}

export function editAt(startIndex: number, startPosition: Point, removed: string, inserted: string): Edit {
  return {
    startIndex,
    oldEndIndex: startIndex + removed.length,
    newEndIndex: startIndex + inserted.length,
    startPosition,
    oldEndPosition: pointAfter(removed, startPosition),
    newEndPosition: pointAfter(inserted, startPosition),
  };
}

/** Replaces part of a text, and describes that to tree-sitter. */
export function replace(
  text: string,
  start: number,
  end: number,
  inserted: string,
): { text: string; edit: Edit } {
  const before = text.slice(0, start);
  return {
    text: before + inserted + text.slice(end),
    edit: editAt(start, pointAfter(before), text.slice(start, end), inserted),
  };
}
