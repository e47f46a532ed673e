// A function's loops as they are listed: in the order of the text, with their places in PTX and in the source.
import type { Model } from "../analysis/index.ts";
import type { Span, Steps } from "../document/index.ts";
import type { Flow, Loop } from "../flow/index.ts";
import { ownPositions } from "./source/index.ts";

export interface ListedLoop extends Span {
  readonly loop: Loop;
  /** 1 for a loop that is in no other. */
  readonly depth: number;
  readonly source: { readonly path: string; readonly line: number } | undefined;
}

/** Each comes just before its inner loops. */
export function* listLoops(model: Model, flow: Flow): Steps<ListedLoop[]> {
  const listed: Omit<ListedLoop, "source">[] = [];
  const work = flow.outermostLoops.reverse().map((loop) => ({ loop, depth: 1 }));
  for (let next = work.pop(); next; next = work.pop()) {
    const { loop, depth } = next;
    listed.push({ loop, depth, ...flow.spanOf(loop.first, loop.last) });
    for (const inner of loop.inner.toReversed()) work.push({ loop: inner, depth: depth + 1 });
  }
  // The branch that closes a loop is the one that compilers give the line of its `for` or `while`.
  const branches = listed.map(({ end }) => end - 1).sort((a, b) => a - b);
  const sources = new Map(
    (yield* ownPositions(model, branches)).map((source, index) => [branches[index], source]),
  );
  return listed.map((each) => ({ ...each, source: sources.get(each.end - 1) }));
}

/** `gemm.cu:31`. */
export function shortPlace({ path, line }: NonNullable<ListedLoop["source"]>): string {
  return `${path.split(/[\\/]/).at(-1)}:${line}`;
}
