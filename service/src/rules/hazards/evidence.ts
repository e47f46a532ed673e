// Whether a real launch can have two touches of a trial run, whose block and whose inputs may be larger than any real one.
import { type Act, fitTogether, hasDecision, type Trial } from "../../trial/index.ts";
import { WARP_SIZE } from "../../values/index.ts";
import { isOneAddress, offsetOf, type Party, type Touch, twinsOf, writes } from "./touches.ts";

/** Data decides which of its threads come. */
export function isOnData({ act }: Touch): boolean {
  return hasDecision(act, ({ isGuess, isPerThread }) => isGuess && isPerThread);
}

/** What data leads to at one address may be for one thread only, and the first is the likeliest. */
function mayBeOneThread({ touch }: Party, other: Party): boolean {
  return (
    other.thread === touch.threads[0] && isOneAddress(touch) && isOnData(touch) && twinsOf(other).length === 1
  );
}

function firstWarpOf(touch: Touch): number[] {
  return touch.threads.slice(0, WARP_SIZE).map((thread) => offsetOf(touch, thread));
}

export class Evidence {
  readonly #trial: Trial;
  /** By region, the offsets at which an array may begin, as a write does. */
  readonly #starts = new Map<string | undefined, Set<number>>();

  constructor(trial: Trial, touches: ReadonlyMap<Act, readonly Touch[]>) {
    this.#trial = trial;
    for (const { place, start } of [...touches.values()].flat().filter(writes))
      this.#starts.set(place.region, (this.#starts.get(place.region) ?? new Set<number>()).add(start));
  }

  bothHappen(a: Party, b: Party): boolean {
    if (!fitTogether(a.touch.act, b.touch.act) || mayBeOneThread(a, b) || mayBeOneThread(b, a)) return false;
    return !this.#runsInto(a, b.touch) && !this.#runsInto(b, a.touch);
  }

  /** One variable may hold several arrays, and a thread that no real launch has would run from one into the next. */
  #runsInto({ touch, thread }: Party, other: Touch): boolean {
    const { launch, leastSize } = this.#trial;
    const isSure = launch.basis !== "guessed" || thread < leastSize;
    if (thread < WARP_SIZE || (isSure && !touch.act.decision?.isPerThread)) return false;
    const own = firstWarpOf(touch);
    if (!own.includes(touch.start) || !firstWarpOf(other).includes(other.start)) return false;
    const last = Math.max(...own);
    return [...(this.#starts.get(touch.place.region) ?? [])].some(
      (start) => last < start && start <= other.start,
    );
  }
}
