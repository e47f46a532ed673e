// Which events surely happen before which, by a vector clock for each warp.
// It errs towards order: one lane's arrival publishes all that its warp has done.
import type { Clock, Decision, Step } from "./events.ts";
import { type Threads, warpOf, warpsIn } from "./threads.ts";

export function isOrdered(
  earlier: { readonly time: number },
  earlierThread: number,
  later: Step,
  laterThread: number,
): boolean {
  const known = later.clocks[warpOf(laterThread)]?.[warpOf(earlierThread)] as number;
  return earlierThread === laterThread ? earlier.time < later.time : earlier.time < known;
}

export function hasDecision(
  { decision }: Pick<Step, "decision">,
  test: (decision: Decision) => boolean,
): boolean {
  for (let each = decision; each; each = each.outer) if (test(each)) return true;
  return false;
}

function decisionsOf({ decision }: Pick<Step, "decision">): Decision[] {
  const all: Decision[] = [];
  for (let each = decision; each; each = each.outer) all.push(each);
  return all;
}

/**
 * Whether two steps can really run, each by any of its threads. Guesses that are not nested may exclude one another,
 * and one that may pick out single threads does not show that two of them pass.
 */
export function fitTogether(a: Step, b: Step): boolean {
  const [fewer = [], more = []] = [a, b]
    .map((step) => decisionsOf(step).filter(({ isGuess }) => isGuess))
    .sort((x, y) => x.length - y.length);
  return fewer.every(
    (guess) => !guess.isPerThread && more.some(({ question }) => question === guess.question),
  );
}

export function joined(a: Clock, b: Clock): Clock {
  return a === b ? a : a.map((time, warp) => Math.max(time, b[warp] as number));
}

/** Steps keep the clocks that they saw, so a change makes new ones. */
export class Clocks {
  byWarp: readonly Clock[];
  readonly zero: Clock;

  constructor(warps: number) {
    this.zero = Array<number>(warps).fill(0);
    this.byWarp = Array<Clock>(warps).fill(this.zero);
  }

  /** All that some threads have done or know of. */
  release(threads: Threads, time: number): Clock {
    const warps = warpsIn(threads);
    const clock = [...warps.reduce((all, warp) => joined(all, this.byWarp[warp] as Clock), this.zero)];
    for (const warp of warps) clock[warp] = time;
    return clock;
  }

  acquire(threads: Threads, clock: Clock): void {
    this.#change(threads, (own) => joined(own, clock));
  }

  /** Each warp's lanes learn of one another. */
  syncWarps(threads: Threads, time: number): void {
    this.#change(threads, (own, warp) => own.with(warp, time));
  }

  syncBlock(time: number): void {
    const clock = this.zero.map(() => time);
    this.byWarp = this.byWarp.map(() => clock);
  }

  #change(threads: Threads, change: (own: Clock, warp: number) => Clock): void {
    const byWarp = [...this.byWarp];
    for (const warp of warpsIn(threads)) byWarp[warp] = change(byWarp[warp] as Clock, warp);
    this.byWarp = byWarp;
  }
}
