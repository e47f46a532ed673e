// Where threads wait for one another: numbered barriers, and instructions that name or need the lanes of a warp.
import { WARP_SIZE } from "../values/index.ts";
import { fixedOperand, type RunningAct } from "./acts.ts";
import type { Act, Clock } from "./events.ts";
import type { Group } from "./group.ts";
import { Offsets } from "./offsets.ts";
import { joined } from "./order.ts";
import { ANYTHING, type State } from "./state.ts";
import { firstOf, includes, lanesOf, type Threads, warpOf, warpsIn, wholeWarpsOf } from "./threads.ts";

export interface Waiter {
  readonly act: Act;
  /** Undefined if it has only arrived, and gone on. */
  readonly group: Group | undefined;
}

interface Barrier {
  readonly waiters: Waiter[];
  /** Undefined if it is for the whole block. */
  readonly count: number | undefined;
  clock: Clock;
}

interface InWarp extends Waiter {
  readonly group: Group;
  readonly needed: Threads;
}

const CLUSTER = -1;
const WHOLE_WARP = new Offsets(-1);

function unionOf(waiters: readonly Waiter[]): Threads {
  return waiters.reduce((all, { act }) => all | act.threads, 0n);
}

/** The index of the operand that has a name in the ISA table, if it is written. */
export function operandNamed({ template: { form, operands } }: Act, name: string): number | undefined {
  const index = form?.operands.findIndex((role) => role.name === name) ?? -1;
  return index >= 0 && index < operands.length ? index : undefined;
}

/** The index of a numbered barrier's count, if it has one. That of `bar.red` stands before its predicate. */
export function countOperandOf(act: Act): number | undefined {
  const { name, operands } = act.template;
  const at = operandNamed(act, "barrier");
  return at !== undefined && operands.length > at + 1 + Number(name.endsWith(".red")) ? at + 1 : undefined;
}

export class Meetings {
  readonly #state: State;
  readonly #barriers = new Map<number, Barrier>();
  #inWarps: InWarp[] = [];
  readonly #wholeWarps = new Map<Threads, Threads>();
  /** Who last met in their warps, and the run's count of accesses then. Most meetings order nothing new. */
  #lastSync: { threads: Threads; accesses: number } | undefined;
  accesses = 0;

  constructor(state: State) {
    this.#state = state;
  }

  get waiters(): Waiter[] {
    return [...[...this.#barriers.values()].flatMap(({ waiters }) => waiters), ...this.#inWarps].filter(
      ({ group }) => group,
    );
  }

  /** The group is already past the act. It is resumed when it can go on. */
  atBarrier(act: RunningAct, group: Group): void {
    const state = this.#state;
    const at = operandNamed(act, "barrier");
    const countAt = countOperandOf(act);
    const counts = countAt === undefined ? undefined : fixedOperand(state, act, countAt);
    const numbers = at === undefined ? new Offsets(CLUSTER) : fixedOperand(state, act, at);
    const count = counts?.sharedBy(act.threadList);
    if (numbers === undefined || (countAt !== undefined && count === undefined)) {
      state.gap(act.threads, { effects: new Set([act.effects]) }, true);
      state.resume(group);
      return;
    }
    const byNumber = numbers.isUniform ? numbers.split(act.threads) : new Map<number, Threads>();
    for (const warp of numbers.isUniform ? [] : warpsIn(act.threads)) {
      const lanes = act.threads & lanesOf(warp);
      const number = numbers.at(firstOf(lanes));
      byNumber.set(number, (byNumber.get(number) ?? 0n) | lanes);
    }
    for (const [number, threads] of byNumber) {
      const barrier = this.#barriers.get(number) ?? { waiters: [], count, clock: state.clocks.zero };
      this.#barriers.set(number, barrier);
      barrier.waiters.push({
        act: act.by(threads),
        group: act.effects.waits ? { ...group, threads } : undefined,
      });
      barrier.clock = joined(barrier.clock, state.clocks.release(threads, state.time++));
    }
    if (!act.effects.waits) state.resume(group);
    this.settle();
  }

  /** True if it can go on at once. Otherwise it is resumed when it can. */
  inWarp(act: RunningAct, group: Group): boolean {
    const state = this.#state;
    const needed = this.#neededBy(act);
    if (includes(act.threads, needed)) {
      this.#syncWarps(act.threads);
      return true;
    }
    for (const warp of warpsIn(act.threads)) {
      const threads = act.threads & lanesOf(warp);
      this.#inWarps.push({
        act: act.by(threads),
        group: { ...group, threads },
        needed: needed & lanesOf(warp),
      });
    }
    state.time += warpsIn(act.threads).length;
    this.settle();
    return false;
  }

  /** Lets go those for whom all have come, or exited. */
  settle(): void {
    const state = this.#state;
    for (const [number, barrier] of this.#barriers) if (this.#isMet(barrier)) this.#open(number, barrier);
    for (const warp of warpsIn(unionOf(this.#inWarps))) {
      const here = this.#inWarps.filter(({ act }) => act.threads & lanesOf(warp));
      const met = here.filter(({ needed }) => includes(unionOf(here), needed & state.live));
      if (met.length === 0) continue;
      this.#inWarps = this.#inWarps.filter((each) => !met.includes(each));
      this.#syncWarps(unionOf(met));
      this.#letGo("warp", met, met.reduce((all, { needed }) => all | needed, 0n) & ~state.live);
    }
  }

  /** After a hang. */
  releaseAll(): void {
    for (const { act, group } of this.waiters) {
      this.#state.gap(act.threads, ANYTHING, true);
      this.#state.resume(group as Group);
    }
    this.#barriers.clear();
    this.#inWarps = [];
  }

  #neededBy(act: Act): Threads {
    const { sets } = this.#state;
    const { threads, effects } = act;
    const masks =
      effects.maskOperand === undefined ? WHOLE_WARP : fixedOperand(this.#state, act, effects.maskOperand);
    if (masks === undefined) return threads;
    if (!masks.isUniform || masks.shift !== -1) {
      const byWarp: number[] = [];
      for (const thread of sets.listOf(threads))
        byWarp[warpOf(thread)] = (byWarp[warpOf(thread)] ?? 0) | masks.at(thread);
      return byWarp.reduce((all, mask, warp) => all | lanesOf(warp, mask), 0n) & sets.all;
    }
    if (!this.#wholeWarps.has(threads)) this.#wholeWarps.set(threads, wholeWarpsOf(threads) & sets.all);
    return this.#wholeWarps.get(threads) as Threads;
  }

  #syncWarps(threads: Threads): void {
    const { accesses } = this;
    if (this.#lastSync?.accesses === accesses && this.#lastSync.threads === threads) return;
    this.#lastSync = { threads, accesses };
    this.#state.clocks.syncWarps(threads, this.#state.time++);
  }

  /** The machine counts whole warps. */
  #isMet({ waiters, count }: Barrier): boolean {
    const { live } = this.#state;
    const come = unionOf(waiters);
    if (count === undefined) return includes(come, live);
    return warpsIn(come).filter((warp) => includes(come, lanesOf(warp) & live)).length * WARP_SIZE >= count;
  }

  #open(number: number, { waiters, count, clock }: Barrier): void {
    const state = this.#state;
    this.#barriers.delete(number);
    const waiting = unionOf(waiters.filter(({ group }) => group));
    const exited = count === undefined ? state.sets.all & ~state.live & ~unionOf(waiters) : 0n;
    const surplus = count === undefined ? 0 : warpsIn(unionOf(waiters)).length * WARP_SIZE - count;
    this.#letGo(number === CLUSTER ? undefined : "barrier", waiters, exited, surplus);
    if (includes(waiting, state.live)) state.blockMeets();
    else state.clocks.acquire(waiting, clock);
  }

  #letGo(of: "barrier" | "warp" | undefined, waiters: readonly Waiter[], exited: Threads, surplus = 0): void {
    const { events, isCertain } = this.#state;
    const arrivals = waiters.map(({ act }) => act);
    if (of) events.push({ kind: "meeting", of, arrivals, exited, surplus, isCertain });
    for (const { group } of waiters) if (group) this.#state.resume(group);
  }
}
