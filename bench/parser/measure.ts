import { setImmediate } from "node:timers/promises";
import { editAt, pointAfter } from "../../test/support/edits.ts";
import type { Runtime, Tree } from "../../test/support/runtimes.ts";
import { median, timed } from "../support/timing.ts";

const SCREENFUL = 4000;
const SCREENS = 25;
const READ_LENGTH = 4096;

/** Frees dropped native trees now, so that no later measurement pays for them. */
export async function collectGarbage(): Promise<void> {
  if (!globalThis.gc) throw new Error("Run node with --expose-gc");
  globalThis.gc();
  await setImmediate();
}

/** The fastest of several runs of each action. They take turns, so that a busy spell hits all alike. */
export async function fastest(rounds: number, ...actions: (() => Tree[])[]): Promise<number[]> {
  const best = actions.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < rounds; round++) {
    for (const [index, action] of actions.entries()) {
      await collectGarbage();
      const [trees, time] = timed(action);
      best[index] = Math.min(best[index] ?? time, time);
      for (const tree of trees) tree.delete?.();
    }
  }
  return best;
}

/**
 * Types `element` at each of the ascending `places`, a character at a time, and times each keystroke:
 * editing the tree, parsing and freeing the old tree. `undo` removes the element again, untimed.
 */
export function keystrokes(
  runtime: Runtime,
  original: string,
  places: number[],
  element: string,
  undo: boolean,
): number[] {
  const times: number[] = [];
  let text = original;
  let tree = runtime.parse(text);
  for (const originalPlace of places) {
    const place = originalPlace + text.length - original.length;
    const position = pointAfter(text.slice(0, place));
    let typed = "";
    // An editor keeps its text in pieces: it does not copy megabytes for a keystroke.
    const read = (index: number): string => {
      if (index < place) return text.slice(index, Math.min(place, index + READ_LENGTH));
      const rest = Math.max(place, index - typed.length);
      return typed.slice(index - place) + text.slice(rest, rest + READ_LENGTH);
    };
    const change = (kept: string, removed: string, inserted: string): void => {
      tree.edit(editAt(place + kept.length, pointAfter(kept, position), removed, inserted));
      typed = kept + inserted;
      const next = runtime.parse(read, tree);
      tree.delete?.();
      tree = next;
    };
    for (const character of element) times.push(timed(() => change(typed, "", character))[1]);
    if (undo) change("", typed, "");
    if (tree.rootNode.hasError) throw new Error(`Typing at offset ${originalPlace} left a syntax error`);
    text = text.slice(0, place) + typed + text.slice(place);
  }
  tree.delete?.();
  return times;
}

/** The median time to get the highlights of a screenful. Each is new, since the Node binding caches nodes. */
export function screenful(runtime: Runtime, text: string, middle: number): number {
  const tree = runtime.parse(text);
  const times = Array.from({ length: SCREENS }, (_, screen) => {
    const start = middle + ((screen * SCREENFUL) % (text.length - middle));
    const range = {
      startPosition: pointAfter(text.slice(0, start)),
      endPosition: pointAfter(text.slice(0, start + SCREENFUL)),
    };
    const [captures, time] = timed(() => runtime.highlights(tree, range));
    if (!captures.some(({ node }) => node.startIndex > Math.min(text.length, start + SCREENFUL) - 200)) {
      throw new Error("The captures do not cover the screen");
    }
    return time;
  });
  tree.delete?.();
  return median(times);
}
