// Finds the loops of a graph, those with several entries included. A loop is a largest set of blocks that can all
// reach one another, and its header is the first of them that a depth-first search meets. Its inner loops are those
// that remain without the header. This is Havlak's nesting forest, built in near-linear time as Ramalingam showed.
import { addTo, firstIndex, type Steps } from "../document/index.ts";
import { isTimeToPause } from "./pace.ts";

export const NONE = -1;

export interface Loops {
  /** The blocks that head a loop, each before those of its inner loops. */
  readonly headers: readonly number[];
  /** For each block, the header of the innermost loop around it, not counting the loop that it heads; or `NONE`. */
  readonly around: Int32Array;
  /** For each block, 1 if a path from the entry leads to it. */
  readonly isReached: Uint8Array;
}

type Edge = readonly [from: number, to: number];

interface Search {
  readonly preorder: readonly number[];
  readonly isReached: Uint8Array;
  /** By block: the sources of the edges that lead back to it. */
  readonly latches: ReadonlyMap<number, number[]>;
  /** All other edges, by the nearest common ancestor of their ends. No loop below that ancestor holds both. */
  readonly edgesUnder: ReadonlyMap<number, Edge[]>;
}

/** From the entry, and then from each block that is left, so that dead code has its loops too. */
function* search(successors: readonly (readonly number[])[]): Steps<Search> {
  const preorder: number[] = [];
  const rank = new Int32Array(successors.length).fill(NONE);
  const tried = new Int32Array(successors.length);
  const isReached = new Uint8Array(successors.length);
  const latches = new Map<number, number[]>();
  const edgesUnder = new Map<number, Edge[]>();
  const path: number[] = [];
  let turns = 0;
  for (let root = 0; root < successors.length; root++) {
    const enter = (block: number) => {
      rank[block] = preorder.push(block) - 1;
      isReached[block] = Number(root === 0);
      path.push(block);
    };
    if (rank[root] === NONE) enter(root);
    for (let from = path.at(-1); from !== undefined; from = path.at(-1)) {
      if (isTimeToPause(turns++)) yield 0;
      const to = successors[from]?.[(tried[from] as number)++];
      if (to === undefined) path.pop();
      else if (rank[to] === NONE) {
        addTo(edgesUnder, from, [from, to]);
        enter(to);
      } else {
        const ancestor =
          path[firstIndex(path, (block) => (rank[block] as number) > (rank[to] as number)) - 1];
        if (ancestor === to) addTo(latches, to, from);
        else if (ancestor !== undefined) addTo(edgesUnder, ancestor, [from, to]);
      }
    }
  }
  return { preorder, isReached, latches, edgesUnder };
}

export function* findLoops(successors: readonly (readonly number[])[]): Steps<Loops> {
  const { preorder, isReached, latches, edgesUnder } = yield* search(successors);
  const around = new Int32Array(successors.length).fill(NONE);
  // A finished loop is merged into its header, which then stands for all its blocks.
  const merged = Int32Array.from(successors.keys());
  const standingFor = (block: number) => {
    let at = block;
    for (; merged[at] !== at; at = merged[at] as number) merged[at] = merged[merged[at] as number] as number;
    return at;
  };
  const sources = new Map<number, number[]>();
  let turns = 0;
  for (const header of latches.size > 0 ? preorder.toReversed() : []) {
    if (isTimeToPause(turns++)) yield 0;
    for (const [from, to] of edgesUnder.get(header) ?? []) addTo(sources, standingFor(to), from);
    const work = [...(latches.get(header) ?? [])];
    for (let source = work.pop(); source !== undefined; source = work.pop()) {
      if (isTimeToPause(turns++)) yield 0;
      const member = standingFor(source);
      if (member === header) continue;
      around[member] = merged[member] = header;
      for (const earlier of sources.get(member) ?? []) work.push(earlier);
    }
  }
  return { headers: preorder.filter((block) => latches.has(block)), around, isReached };
}
