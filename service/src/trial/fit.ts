// Signs that a block has another shape than its kernel was written for.
import { sizeOf } from "../model/index.ts";
import { isLaneAccess } from "../values/index.ts";
import { fixedOperand } from "./acts.ts";
import type { Act, Event, Place } from "./events.ts";
import { operandNamed } from "./meetings.ts";
import type { Offsets } from "./offsets.ts";
import type { State } from "./state.ts";
import { firstOf, firstThreads, includes, type Threads, warpOf, wholeWarpsOf } from "./threads.ts";

function leavesVariable(act: Act, { variable, isExact, offsets }: Place): boolean {
  const size = variable && isExact && !offsets.isUniform ? sizeOf(variable) : 0;
  const last = size - (act.bytes ?? 1);
  if (size === 0 || (offsets.min >= 0 && offsets.max <= last)) return false;
  // Where all leave it, an input is the likelier cause.
  const outside = act.givers.map((thread) => offsets.at(thread) < 0 || offsets.at(thread) > last);
  return outside.includes(true) && outside.includes(false);
}

/**
 * An access is `outside` its variable, or two threads of one store hit the same place. That is a `repeat` if they share
 * a row or a column, as where a kernel does not care for an axis, and otherwise an `overlap`. Or the rows
 * that need whole warps `split` one.
 */
export type Misfit = "outside" | "overlap" | "repeat" | "split";

/** The lanes of a warp, or all of a block, often store the same value on purpose. */
function collisionOf({ shape }: State, offsets: Offsets, givers: readonly number[]): Misfit | undefined {
  const { isUniform } = offsets;
  const width = shape.dimensions?.[0] ?? shape.size;
  const owners = new Map<number, number>();
  for (const thread of givers) {
    const offset = offsets.at(thread);
    const owner = owners.get(offset) ?? thread;
    owners.set(offset, owner);
    if (owner === thread) continue;
    if (Math.floor(owner / width) !== Math.floor(thread / width))
      return isUniform || owner % width === thread % width ? "repeat" : "overlap";
    if (!isUniform && warpOf(owner) !== warpOf(thread)) return "repeat";
  }
  return undefined;
}

/** An instruction for whole warps is run by whole rows, and only rows this short would share a warp with others. */
function splitsWarp({ shape }: State, { effects, threads, live }: Act): boolean {
  const width = shape.dimensions?.[0] ?? shape.size;
  if (!effects.aligned || threads === live || includes(threads, wholeWarpsOf(threads) & live)) return false;
  for (let first = 0; first < shape.size; first += width) {
    const row = (firstThreads(width) << BigInt(first)) & live;
    if (threads & row && !includes(threads, row)) return false;
  }
  return true;
}

/** The lanes of a warp name one barrier, unless rows that were meant for different warps share it. */
function splitsBarrier(state: State, act: Act): boolean {
  const { dimensions, size } = state.shape;
  const at = dimensions?.[0] === size ? undefined : operandNamed(act, "barrier");
  const numbers = at === undefined ? undefined : fixedOperand(state, act, at);
  if (!numbers || numbers.isUniform) return false;
  const groups = [...numbers.split(act.threads).values()];
  return groups.some((threads) => !includes(threads, wholeWarpsOf(threads) & act.threads));
}

export function misfitOf(state: State, event: Event | undefined): Misfit | undefined {
  if (event?.kind !== "act" || event.decision?.isGuess) return undefined;
  if (splitsWarp(state, event) || splitsBarrier(state, event)) return "split";
  for (const access of event.effects.accesses) {
    const place =
      access.space !== ".global" && isLaneAccess(event.effects, access) ? event.place(access) : undefined;
    if (place?.space !== ".shared") continue;
    if (leavesVariable(event, place)) return "outside";
    if (access.access !== "write") continue;
    const { region, offsets } = place;
    if (region === undefined || (offsets.isUniform && event.threads === event.live)) return undefined;
    return state.spacings.of(offsets, event.givers).gap > 0
      ? undefined
      : collisionOf(state, offsets, event.givers);
  }
  return undefined;
}

/** Code that is only for a thread or for later ones shows that the block has it. After a skip, all threads come apart. */
export function leastSizeOf(events: readonly Event[]): number {
  const comers = new Map<number, Threads>();
  for (const event of events) {
    if (event.kind === "skip" || event.kind === "hang") break;
    if (event.kind === "act" && !event.decision?.isPerThread)
      comers.set(event.start, (comers.get(event.start) ?? 0n) | event.threads);
  }
  return [...new Set(comers.values())].reduce((size, threads) => Math.max(size, firstOf(threads) + 1), 2);
}
