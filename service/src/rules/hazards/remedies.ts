// Where a missing barrier, wait or fence goes.
import type { Fix } from "../../findings/index.ts";
import { type Act, includes, type Trial, warpOf } from "../../trial/index.ts";
import { insertion } from "../insertion.ts";
import type { Party } from "./touches.ts";

/** A function may have other callers. */
export function insertionBefore(
  { model }: Trial,
  instruction: string,
  act: Act | undefined,
): Fix | undefined {
  return act && !act.caller ? insertion(model.document, instruction, "before", act.instruction) : undefined;
}

/** Only where the whole block surely comes. */
export function barrierBefore(trial: Trial, act: Act): Fix | undefined {
  const isForAll = includes(act.threads, act.live) && !act.decision?.isPerThread;
  return isForAll ? insertionBefore(trial, "bar.sync 0", act) : undefined;
}

/** The last place at which the earlier thread can still act for the later: where it tells that it has come. */
export function handOver(trial: Trial, earlier: Party, later: Party): Act | undefined {
  const isInWarp = warpOf(earlier.thread) === warpOf(later.thread);
  const arrivals = trial.acts.filter(
    ({ time, threads, effects }) =>
      earlier.touch.act.time < time &&
      time < later.touch.act.time &&
      effects.arrives &&
      includes(threads, 1n << BigInt(earlier.thread)),
  );
  // A block's barrier serves its other warps too.
  return (
    arrivals.findLast(({ effects }) => effects.arrives !== "warp") ?? (isInWarp ? arrivals.at(-1) : undefined)
  );
}
