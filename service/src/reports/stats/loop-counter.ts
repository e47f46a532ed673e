// Counts things by the loop that they are in. What a round can skip is kept apart: Triton and CUDA code alike put an
// epilogue inside the main loop, under a condition that holds once for each tile.
import type { Steps } from "../../document/index.ts";
import type { DominatorTree, Flow, Loop } from "../../flow/index.ts";
import { Counter } from "./counts.ts";

export type LoopPart = "everyRound" | "conditional";

/** Each loop's numbers hold those of its inner loops, since to walk out from one would take as long as it is deep. */
type Nesting = ReadonlyMap<Loop | undefined, { readonly first: number; last: number }>;

function nestingOf(flow: Flow): Nesting {
  const nesting = new Map<Loop | undefined, { first: number; last: number }>();
  const work = flow.outermostLoops;
  for (let loop = work.pop(); loop; loop = work.pop()) {
    const entered = nesting.get(loop);
    if (entered) entered.last = nesting.size - 1;
    else {
      nesting.set(loop, { first: nesting.size, last: nesting.size });
      work.push(loop);
      for (const inner of loop.inner) work.push(inner);
    }
  }
  return nesting;
}

function isWithin(flow: Flow, block: number, loop: Loop): boolean {
  const nesting = flow.fact(nestingOf, undefined);
  const [inner, outer] = [nesting.get(flow.loopOf(block)), nesting.get(loop)];
  return !!inner && !!outer && outer.first <= inner.first && inner.first <= outer.last;
}

/** Of the blocks that end a round, the first and last in the tree: whatever dominates those two dominates all. */
function outermostLatches(flow: Flow, dominators: DominatorTree, loop: Loop): number[] {
  const latches = (flow.graph.blocks[loop.header]?.predecessors ?? [])
    .filter((block) => isWithin(flow, block, loop))
    .sort((a, b) => (dominators.places[a] as number) - (dominators.places[b] as number))
    .filter((_, index, all) => index === 0 || index === all.length - 1);
  // In a loop with several entries, dominators do not tell what a round holds.
  return latches.every((latch) => dominators.dominates(loop.header, latch)) ? latches : [];
}

export class LoopCounter<Key> {
  readonly #flow: Flow;
  readonly #dominators: DominatorTree | undefined;
  readonly #latches = new Map<Loop | undefined, number[]>();
  readonly #counters = new Map<Loop | undefined, Record<LoopPart, Counter<Key>>>();

  static *of<Key>(flow: Flow): Steps<LoopCounter<Key>> {
    return new LoopCounter(flow, flow.loops.size > 0 ? yield* flow.dominators() : undefined);
  }

  private constructor(flow: Flow, dominators: DominatorTree | undefined) {
    this.#flow = flow;
    this.#dominators = dominators;
  }

  /** Where to count what stands in a loop, or in none, and comes from one of its blocks. */
  counterFor(loop: Loop | undefined, block: number | undefined): Counter<Key> {
    return this.#partsOf(loop)[this.#isConditional(loop, block) ? "conditional" : "everyRound"];
  }

  /** Adds each loop to the one around it. Call it once, when all is counted. */
  *addUp(): Steps<void> {
    for (const loop of [...this.#flow.loops.values()].reverse()) {
      const { everyRound, conditional } = this.#partsOf(loop);
      this.counterFor(loop.outer, loop.header).addAll(everyRound);
      this.#partsOf(loop.outer).conditional.addAll(conditional);
      yield this.#flow.spanOf(loop.last).end;
    }
  }

  /** Without a loop, those of the function. Without a part, both. */
  countsIn(loop?: Loop, part?: LoopPart): Counter<Key> {
    const parts = this.#partsOf(loop);
    return part ? parts[part] : new Counter(parts.everyRound).addAll(parts.conditional);
  }

  #partsOf(loop: Loop | undefined): Record<LoopPart, Counter<Key>> {
    let parts = this.#counters.get(loop);
    if (!parts) {
      parts = { everyRound: new Counter(), conditional: new Counter() };
      this.#counters.set(loop, parts);
    }
    return parts;
  }

  #isConditional(loop: Loop | undefined, block: number | undefined): boolean {
    const dominators = this.#dominators;
    if (!loop || block === undefined || !dominators) return false;
    const latches = this.#latches.get(loop) ?? outermostLatches(this.#flow, dominators, loop);
    this.#latches.set(loop, latches);
    return latches.some((latch) => !dominators.dominates(block, latch));
  }
}
