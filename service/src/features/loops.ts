// A function's loops as they are listed: in the order of the text, with their places in PTX and in the source.
import type { Model } from "../analysis/index.ts";
import { addTo, type Span, type Steps } from "../document/index.ts";
import type { Flow, Loop } from "../flow/index.ts";
import { baseName, ownPositions } from "./source/index.ts";

export interface ListedLoop extends Span {
  readonly loop: Loop;
  /** 1 for a loop that is in no other. */
  readonly depth: number;
  readonly source: { readonly path: string; readonly line: number } | undefined;
}

/** For each loop, those of its own blocks whose branch can leave it, in the order of the text. */
function exitsOf(flow: Flow): Map<Loop, number[]> {
  const exits = new Map<Loop, number[]>();
  for (const [block, { successors }] of flow.graph.blocks.slice(0, flow.graph.textBlocks).entries()) {
    const loop = flow.loopOf(block);
    const leaves = (to: number) => flow.loopOf(to) !== loop && flow.loopOf(to)?.outer !== loop;
    if (loop && successors.some(leaves)) addTo(exits, loop, block);
  }
  return exits;
}

/**
 * The block whose branch is likeliest to have the line of the `for` or `while`, which is that of the loop's
 * condition. Compilers test it at the bottom if they can, and otherwise at the top, before any `break`.
 */
function testOf({ header, last }: Loop, exits: readonly number[] = []): number {
  if (exits.includes(last)) return last;
  return exits.find((block) => block >= header) ?? exits[0] ?? last;
}

/** Each comes just before its inner loops. */
export function* listLoops(model: Model, flow: Flow): Steps<ListedLoop[]> {
  if (flow.loops.size === 0) return [];
  const listed: Omit<ListedLoop, "source">[] = [];
  const work = flow.outermostLoops.reverse().map((loop) => ({ loop, depth: 1 }));
  for (let next = work.pop(); next; next = work.pop()) {
    const { loop, depth } = next;
    listed.push({ loop, depth, ...flow.spanOf(loop.first, loop.last) });
    for (const inner of loop.inner.toReversed()) work.push({ loop: inner, depth: depth + 1 });
  }
  const exits = exitsOf(flow);
  const placeOf = (loop: Loop) => flow.spanOf(testOf(loop, exits.get(loop))).end - 1;
  const places = listed.map(({ loop }) => placeOf(loop)).sort((a, b) => a - b);
  const sources = new Map(
    (yield* ownPositions(model, places)).map((source, index) => [places[index], source]),
  );
  return listed.map((each) => ({ ...each, source: sources.get(placeOf(each.loop)) }));
}

/** `gemm.cu:31`. */
export function shortPlace({ path, line }: NonNullable<ListedLoop["source"]>): string {
  return `${baseName(path)}:${line}`;
}
