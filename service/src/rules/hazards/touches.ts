// The bytes of shared memory that each act of a trial run reads or writes.
import { addTo } from "../../document/index.ts";
import type { MemoryAccess } from "../../isa/index.ts";
import type { Slot } from "../../model/index.ts";
import { type Act, isDynamic, type Place, type Trial, WARPGROUP_SIZE } from "../../trial/index.ts";
import { WARP_SIZE } from "../../values/index.ts";
import { bytesOf, threadName } from "./witness.ts";

export interface Touch {
  readonly act: Act;
  readonly place: Place;
  readonly access: MemoryAccess["access"];
  readonly threads: readonly number[];
  /** From each thread's offset. */
  readonly bytes: number;
  /** No thread's bytes lie outside these. */
  readonly start: number;
  readonly end: number;
  /** Two of its threads have a byte in common. */
  readonly overlapsItself: boolean;
}

/** One thread's part of a touch. */
export interface Party {
  readonly touch: Touch;
  readonly thread: number;
}

export const writes = ({ access }: Touch): boolean => access !== "read";

export const offsetOf = ({ place }: Touch, thread: number): number => place.offsets.at(thread);

/** A tensor copy, a matrix or a fragment has at least these, whatever its tensor map or its layout. */
function firstBytesOf({ effects, template }: Act): number {
  if (effects.proxy === "async") return 16;
  return template.mnemonic.opcode === "wmma" ? 8 : 0;
}

/** Each warp of a `wgmma` reads all of the last matrix, and its own rows of the first. */
function threadsOf(act: Act, access: MemoryAccess): readonly number[] {
  if (act.effects.starts !== "wgmma") return act.givers;
  const step = access === act.effects.accesses.at(-1) ? WARP_SIZE : WARPGROUP_SIZE;
  return act.threadList.filter((thread) => thread % step === 0);
}

function touchOf({ spacings }: Trial, act: Act, access: MemoryAccess): Touch | undefined {
  if (access.of === "mbarrier" || (access.space !== ".shared" && access.space !== "generic"))
    return undefined;
  const bytes = act.bytes ?? firstBytesOf(act);
  const place = act.place(access);
  if (!(bytes > 0) || place.region === undefined) return undefined;
  if (access.space === "generic" && place.space !== ".shared") return undefined;
  const threads = threadsOf(act, access);
  const { min, max, gap } = spacings.of(place.offsets, threads);
  const { shift } = place.offsets;
  return {
    act,
    place,
    access: access.access,
    threads,
    bytes,
    start: shift + min,
    end: shift + max + bytes,
    overlapsItself: gap < bytes,
  };
}

/** The instructions that move through dynamic shared memory, with no wait between, for as long as an input says. */
function sweepsOf(acts: readonly Act[], touches: Touches): Set<number> {
  const sweeps = new Set<number>();
  const firstBytes = new Map<number, number>();
  for (const act of acts) {
    const { effects, start, decision } = act;
    const touch = touches.get(act)?.[0];
    if (effects.waits) firstBytes.clear();
    if (!touch?.place.variable || !isDynamic(touch.place.variable)) continue;
    if (decision && (firstBytes.get(start) ?? touch.start) !== touch.start) sweeps.add(start);
    firstBytes.set(start, touch.start);
  }
  return sweeps;
}

/** Only the acts that have any. */
export type Touches = ReadonlyMap<Act, readonly Touch[]>;

const TOUCHES: Slot<Touches> = {};

export function* touchesOf(trial: Trial): Generator<number, Touches> {
  return trial.facts.kept(TOUCHES) ?? trial.facts.keep(TOUCHES, yield* findTouches(trial));
}

/** Real inputs keep a sweep within its own part of the memory, so only its first read and write are sure. */
function* findTouches(trial: Trial): Generator<number, Touches> {
  const { acts } = trial;
  const touches = new Map<Act, Touch[]>();
  for (const act of acts) {
    for (const access of act.isAdrift ? [] : act.effects.accesses) {
      const touch = touchOf(trial, act, access);
      if (!touch) continue;
      addTo(touches, act, touch);
      yield 0;
    }
  }
  const sweeps = touches.size > 0 ? sweepsOf(acts, touches) : undefined;
  const begun = new Set<string>();
  for (const act of sweeps?.size ? acts : []) {
    const touch = touches.get(act)?.[0];
    if (touch && sweeps?.has(act.start)) {
      if (begun.has(touch.access)) touches.delete(act);
      begun.add(touch.access);
    } else if (act.effects.waits) begun.clear();
  }
  return touches;
}

/** The threads of a touch that have the same bytes as one. A store or a copy may be repeated for each thread or warp. */
export function twinsOf({ touch, thread }: Party): number[] {
  return touch.threads.filter((each) => offsetOf(touch, each) === offsetOf(touch, thread));
}

export const isOneAddress = ({ start, end, bytes }: Touch): boolean => end - start === bytes;

/** "thread 1 reads bytes 4 to 7 of `s`", of the bytes that both touch. */
export function deedOf(trial: Trial, own: Party, other: Party, verb: string): string {
  const [a, b] = [offsetOf(own.touch, own.thread), offsetOf(other.touch, other.thread)];
  const start = Math.max(a, b);
  const length = Math.min(a + own.touch.bytes, b + other.touch.bytes) - start;
  return `${threadName(trial, own.thread)} ${verb} ${bytesOf(own.touch.place, start, length)}`;
}
