// What formatting leaves as it is: the lines of a syntax error, and a body whose nesting is in doubt.

import { firstIndex, lastStarted, mergeSpans, type Span, type Steps } from "../document/index.ts";
import type { Model } from "../model/index.ts";
import { reviewSyntax } from "../syntax-errors/index.ts";

/** A lone body that lacks its `}` is in no doubt. With blocks in it, any of them may be the one that does. */
function unclosedBodies({ units }: Model): Span[] {
  return units.filter((unit) => unit.closing.isMissing && unit.scopes.all.length > 1);
}

/** A `}` outside any body shows that the body before it ended too soon, or lost its `{`. */
function overclosedBodies(model: Model): Span[] {
  const bodies = model.units.filter(({ kind }) => kind !== "block");
  const spans: Span[] = [];
  for (const segment of model.segments.filter(({ hasError }) => hasError)) {
    for (const extent of segment.extents()) {
      if (extent.kind !== "ERROR" || model.unitAt(extent.start) || !segment.textOf(extent).startsWith("}"))
        continue;
      spans.push({ start: lastStarted(bodies, extent.start)?.start ?? 0, end: extent.end });
    }
  }
  return spans;
}

/** The repair of an error may reach on into the next function, which has no part in it. */
function beginsSoundBody(model: Model, { start }: Span): boolean {
  const [segment, unit] = [model.segmentAt(start), model.unitAt(start)];
  return unit?.declaration !== undefined && unit.start === segment?.start && !segment.hasError;
}

export type IsUntouched = (span: Span) => boolean;

export function* findUntouched(model: Model): Steps<IsUntouched> {
  if (!model.hasSyntaxError) return () => false;
  const { damage } = yield* reviewSyntax(model);
  const bodies = mergeSpans([...unclosedBodies(model), ...overclosedBodies(model)]);
  return (span) =>
    (damage.touches(span) && !beginsSoundBody(model, span)) ||
    (bodies[firstIndex(bodies, ({ end }) => end > span.start)]?.start ?? span.end) < span.end;
}
