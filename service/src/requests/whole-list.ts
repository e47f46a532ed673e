// A list of the whole text, such as the outline, which editors ask for after every key. Only the functions that an
// edit has touched are listed again, and the items below them move.
import { firstIndex, type Span, type Steps } from "../document/index.ts";
import { bodyAt } from "../flow/index.ts";
import type { Model, Module, Segment, Slot } from "../model/index.ts";

interface Listed<Item> {
  /** The same until a landmark changes, after which any name may mean something else. */
  readonly modules: readonly Module[];
  readonly segments: readonly Segment[];
  readonly lineCount: number;
  readonly items: readonly Item[];
}

export interface Lister<Item> extends Slot<Listed<Item>> {
  /** In the order of their lines. The span shares no line and no function with the rest of the text. */
  itemsIn(model: Model, span: Span): Steps<Item[]>;
  lineOf(item: Item): number;
  movedDown(item: Item, lines: number): Item;
}

/** Whether the text after a segment shares no line and no function with it. */
function endsCleanly(model: Model, { text, end }: Segment): boolean {
  const isLineEnd = /[\r\n]/.test(text.slice(text.trimEnd().length));
  return isLineEnd && (bodyAt(model, end)?.start ?? end) === end;
}

/** Undefined if the edits may bear on any item. */
function changedSpan(model: Model, old: Listed<unknown>): Span | undefined {
  const { modules, segments, document } = model;
  if (modules !== old.modules) return undefined;
  const most = Math.min(segments.length, old.segments.length);
  let [leading, trailing] = [0, 0];
  while (leading < most && segments[leading] === old.segments[leading]) leading++;
  while (leading + trailing < most && segments.at(-1 - trailing) === old.segments.at(-1 - trailing))
    trailing++;
  // Debug data tells of every function.
  const changed = segments.slice(leading, segments.length - trailing);
  if (changed.some(({ start }) => model.unitAt(start)?.kind === "section_directive")) return undefined;
  // Each end follows a segment that has not changed, so it was an end in the old text too.
  const isEnd = (segment: Segment) => endsCleanly(model, segment);
  return {
    start: segments.slice(0, leading).findLast(isEnd)?.end ?? 0,
    end: segments.slice(segments.length - trailing).find(isEnd)?.end ?? document.length,
  };
}

/** The list is the caller's own, but its items are shared with later answers. */
export function* wholeList<Item>(model: Model, lister: Lister<Item>): Steps<Item[]> {
  const { modules, segments, document } = model;
  const { lineCount, length } = document;
  const old = model.kept(lister);
  const span = old && changedSpan(model, old);
  let items = yield* lister.itemsIn(model, span ?? { start: 0, end: length });
  if (old && span) {
    const added = lineCount - old.lineCount;
    const { start, end } = document.rangeOf(span);
    const indexAt = (line: number) => firstIndex(old.items, (item) => lister.lineOf(item) >= line);
    const below = span.end < length ? old.items.slice(indexAt(end.line - added)) : [];
    const moved = added === 0 ? below : below.map((item) => lister.movedDown(item, added));
    items = old.items.slice(0, indexAt(start.line)).concat(items, moved);
  }
  model.keep(lister, { modules, segments, lineCount, items });
  return [...items];
}
