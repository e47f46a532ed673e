import { firstIndex, type Span } from "../document/index.ts";

/** Stands in a template for a piece that cannot be known, such as a macro. It is a character for private use. */
export const HOLE = "\uE000";

interface Run extends Span {
  readonly source: Span;
}

function isCopy({ start, end, source }: Run): boolean {
  return end - start === source.end - source.start;
}

/** A text that is made from pieces of another, and knows where each character came from. */
export class MappedText {
  text = "";
  /** For each piece, its length and the two ends of its source. Few texts are ever asked about their pieces. */
  #appended: number[] = [];
  readonly #madeRuns: Run[] = [];
  #bySource: Run[] | undefined;

  /** Text of another length than its source, such as an escape's, maps to it as a whole. */
  append(text: string, start: number, end: number = start + text.length): void {
    if (text === "") return;
    this.#appended.push(text.length, start, end);
    this.text += text;
    this.#bySource = undefined;
  }

  get #runs(): readonly Run[] {
    const [runs, appended] = [this.#madeRuns, this.#appended];
    if (appended.length === 0) return runs;
    for (let at = 0, start = runs.at(-1)?.end ?? 0; at < appended.length; at += 3) {
      const end = start + (appended[at] as number);
      runs.push({
        start,
        end,
        source: { start: appended[at + 1] as number, end: appended[at + 2] as number },
      });
      start = end;
    }
    this.#appended = [];
    return runs;
  }

  /** The pieces of the source that a span came from. An empty span keeps to the text before it. */
  sourcesOf({ start, end }: Span): Span[] {
    const runs = this.#runs;
    if (start >= end) {
      const run = runs[firstIndex(runs, (each) => each.end >= start)] ?? runs.at(-1);
      const at = run ? sourceOffset(run, start, start > run.start) : 0;
      return [{ start: at, end: at }];
    }
    const touched = runs.slice(
      firstIndex(runs, (run) => run.end > start),
      firstIndex(runs, (run) => run.start >= end),
    );
    if (touched.length === 0) return this.sourcesOf({ start, end: start });
    return touched.map((run) => ({
      start: sourceOffset(run, start, false),
      end: sourceOffset(run, end, true),
    }));
  }

  sourceOf(span: Span): Span {
    const sources = this.sourcesOf(span);
    return { start: (sources[0] as Span).start, end: (sources.at(-1) as Span).end };
  }

  /** Where an offset of the source is in the text. One between two pieces is where they meet. */
  offsetOf(offset: number): number {
    this.#bySource ??= this.#runs.toSorted((a, b) => a.source.start - b.source.start);
    const index = firstIndex(this.#bySource, ({ source }) => source.end > offset);
    const [earlier, run] = [this.#bySource[index - 1], this.#bySource[index]];
    // A constant's text is out of order, so the piece after it in the source need not follow it in the text.
    if (earlier?.source.end === offset && earlier.source.start < offset && run?.source.start !== offset)
      return earlier.end;
    if (!run) return this.text.length;
    return run.start + (isCopy(run) ? Math.max(offset - run.source.start, 0) : 0);
  }
}

function sourceOffset(run: Run, offset: number, isEnd: boolean): number {
  const { start, end, source } = run;
  if (!isCopy(run)) return isEnd ? source.end : source.start;
  return source.start + Math.min(Math.max(offset, start), end) - start;
}
