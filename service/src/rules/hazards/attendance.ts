// Who comes to an instruction and who does not, as far as a trial run shows that for every launch.
import { finish } from "../../document/index.ts";
import { reachingWrites } from "../../flow/index.ts";
import { type Effects, effectsOf } from "../../isa/index.ts";
import type { Instruction, Model, Unit } from "../../model/index.ts";
import {
  type Act,
  firstOf,
  firstThreads,
  type Gap,
  type Hang,
  hasDecision,
  includes,
  mayHave,
  type Site,
  type Skip,
  type Threads,
  type Trial,
} from "../../trial/index.ts";
import { isFixed, numberAt, WARP_SIZE } from "../../values/index.ts";
import { isOptimized } from "./compiled.ts";

export function unionOf(acts: readonly Pick<Act, "threads">[]): Threads {
  return acts.reduce((all, { threads }) => all | threads, 0n);
}

/** A thread's operand. NaN if it is not known, or an input has a say in it. */
export function numberIn(act: Act, index: number, thread: number = firstOf(act.threads)): number {
  const { value, isChosen } = act.operand(index, 32);
  return isFixed(value) && !isChosen ? numberAt(value, thread) : Number.NaN;
}

export function blockSize({ launch: { dimensions } }: Trial): number {
  return dimensions[0] * dimensions[1] * dimensions[2];
}

export function isGuessed(act: Act): boolean {
  return act.isAdrift || hasDecision(act, ({ isGuess }) => isGuess);
}

/** Other inputs could leave some of its threads out. */
export function isThinned(act: Act): boolean {
  return hasDecision(act, ({ isPerThread }) => isPerThread);
}

/**
 * The first of some threads, unless a smaller block or input could take them all away. A thread is surely there if it
 * lies between those of `others`.
 */
export function witnessOf(trial: Trial, act: Act, threads: Threads, others = 0n): number | undefined {
  if (threads === 0n || isGuessed(act)) return undefined;
  const thread = firstOf(threads);
  const isBounded = trial.launch.basis !== "guessed" && !isThinned(act);
  return isBounded || others >> BigInt(thread) > 0n || thread < trial.leastSize ? thread : undefined;
}

/** Whether another block could send another number of threads to the same instructions, or to others of their kind. */
export function mayVary(trial: Trial, threads: Threads, isOfKind: (effects: Effects) => boolean): boolean {
  const { basis, dimensions } = trial.launch;
  const isRowsOrColumns = dimensions[1] > 1 && threads > 1n && threads !== firstThreads(blockSize(trial));
  if (basis !== "guessed") return basis === "largest" && isRowsOrColumns;
  // A test of the lane picks threads from the last warp too.
  const isOpenEnded = threads >> BigInt(Math.max(blockSize(trial) - WARP_SIZE, 0)) > 0n;
  return isRowsOrColumns || isOpenEnded || trial.unseen.some(isOfKind);
}

/** An optimizer joins the last store of an early return with that of the others, which then has two sources. */
function mayBeJoinedStore(model: Model, instruction: Instruction): boolean {
  const unit = model.unitAt(instruction.start) as Unit;
  if (effectsOf(instruction).kind !== "store" || !isOptimized(model, unit)) return false;
  return instruction.names.some(
    (name) => (finish(reachingWrites(model, instruction, name))?.writes.length ?? 0) > 1,
  );
}

/** What threads go on to do after they pass something by. Those that only exit count as having come. */
export function workAfter({ model }: Trial, skip: Skip): Site | undefined {
  for (const site of skip.ahead())
    if (!site.usesStack && !mayBeJoinedStore(model, site.instruction)) return site;
  return undefined;
}

/** Those that may hold an instruction of some kind. */
export function gapsOf({ events }: Trial, test: (effects: Effects) => boolean): Gap[] {
  return events.filter((event) => event.kind === "gap").filter((gap) => mayHave(gap, test));
}

/** Only the first hang is sure, and those that follow from a guess are not. */
export function hangOf({ events }: Trial): Hang | undefined {
  const hang = events.find((event) => event.kind === "hang");
  return hang?.waiting.some(isGuessed) ? undefined : hang;
}

/** Those who wait for their own warp keep all others waiting, and those at an mbarrier keep those at a barrier. */
export function culpritsOf({ waiting }: Hang): { of: "warp" | "mbarrier" | "barrier"; acts: Act[] } {
  const inWarps = waiting.filter(({ effects }) => effects.kind !== "barrier" || effects.waits === "warp");
  if (inWarps.length > 0) return { of: "warp", acts: inWarps };
  const atMbarriers = waiting.filter(({ effects }) => effects.waits === "mbarrier");
  return atMbarriers.length > 0
    ? { of: "mbarrier", acts: atMbarriers }
    : { of: "barrier", acts: [...waiting] };
}

/** Where a thread waits in place of coming. */
export function placeOfThread(acts: readonly Act[], thread: number): Act | undefined {
  return acts.find(({ threads }) => includes(threads, 1n << BigInt(thread)));
}
