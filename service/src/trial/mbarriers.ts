// The phases of a block's mbarriers. One that another block or unknown code may touch is not followed.
import { fixedOperand, type RunningAct } from "./acts.ts";
import type { Act, Clock, Phase } from "./events.ts";
import { operandNamed } from "./meetings.ts";
import { joined } from "./order.ts";
import type { State } from "./state.ts";
import type { Threads } from "./threads.ts";

interface Mbarrier {
  phase: Phase;
  /** What the arrivals of this phase have released. */
  clock: Clock;
  last?: { readonly phase: Phase; readonly clock: Clock };
}

/** These reach the mbarriers of other blocks, or change what a phase needs in ways that are not followed. */
const UNFOLLOWED = /multicast|cta_group::2|^mbarrier\.(?:arrive_drop|complete_tx)|^mbarrier.*shared::cluster/;

export function totalOf({ parts }: Phase, field: "arrivals" | "expects" | "brings"): number {
  return parts.reduce((sum, part) => sum + part[field], 0);
}

export class Mbarriers {
  readonly #state: State;
  readonly #byPlace = new Map<string, Mbarrier>();

  constructor(state: State) {
    this.#state = state;
  }

  /** For any use but a wait. It gives the number of the phase, if all its threads use one. */
  use(act: RunningAct): number | undefined {
    const state = this.#state;
    const { name, mnemonic } = act.template;
    const users = this.#usersOf(act);
    if (!users || UNFOLLOWED.test(name + mnemonic.modifiers.join(""))) state.followsMbarriers = false;
    if (!users || !state.followsMbarriers) return undefined;
    for (const [key, threads] of users) {
      const mbarrier = this.#byPlace.get(key);
      if (name === "mbarrier.init") this.#init(key, act, threads);
      else if (name === "mbarrier.inval") this.#byPlace.delete(key);
      else if (mbarrier) this.#add(mbarrier, act, threads);
    }
    return act.phases.length === 1 ? act.phases[0]?.number : undefined;
  }

  /** The threads whose phase is over, or undefined if that cannot be told. `waiting` gets the others' phases. */
  test(act: RunningAct, waiting: Phase[]): Threads | undefined {
    const state = this.#state;
    const users = state.followsMbarriers ? this.#usersOf(act) : undefined;
    const parity = operandNamed(act, "parity");
    const at = parity ?? operandNamed(act, "state");
    const tokens = at === undefined ? undefined : fixedOperand(state, act, at, parity ? 32 : 64);
    if (!users || tokens === undefined) return undefined;
    let passing = 0n;
    for (const [key, threads] of users) {
      const mbarrier = this.#byPlace.get(key);
      const token = tokens.sharedBy(state.sets.listOf(threads));
      if (!mbarrier || token === undefined) return undefined;
      const { phase, last } = mbarrier;
      if ((phase.number & 1) === (token & 1)) waiting.push(phase);
      else {
        passing |= threads;
        if (last) act.phases.push(last.phase);
        if (last) state.clocks.acquire(threads, last.clock);
      }
    }
    return passing;
  }

  /**
   * A phase that waits for bytes ends only when no thread can go on, since more copies may join it. Unless `isForced`,
   * some must have come. False if no phase can end.
   */
  finishCopies(isForced: boolean): boolean {
    const due = [...this.#byPlace.values()].filter(({ phase }) => {
      const brought = totalOf(phase, "brings");
      const hasBytes = brought !== 0 && !(brought < totalOf(phase, "expects"));
      return totalOf(phase, "arrivals") >= phase.count && (hasBytes || isForced);
    });
    for (const mbarrier of due) this.#advance(mbarrier);
    return due.length > 0;
  }

  /** By the mbarrier that they name. */
  #usersOf(act: Act): Map<string, Threads> | undefined {
    const access = act.effects.accesses.find(({ of }) => of === "mbarrier");
    const place = access && act.place(access);
    if (place?.region === undefined) return undefined;
    const users = new Map<string, Threads>();
    for (const [offset, threads] of place.offsets.split(act.threads))
      users.set(`${place.region} ${offset}`, threads);
    return users;
  }

  /** Over some threads. NaN if it is not known. */
  #sumOf(act: Act, name: string, threads: Threads, absent: number): number {
    const index = operandNamed(act, name);
    const list = this.#state.sets.listOf(threads);
    if (index === undefined) return absent * list.length;
    const numbers = fixedOperand(this.#state, act, index);
    return numbers ? list.reduce((sum, thread) => sum + numbers.at(thread), 0) : Number.NaN;
  }

  #init(key: string, init: Act, threads: Threads): void {
    const count = this.#sumOf(init, "count", threads & -threads, Number.NaN);
    if (Number.isNaN(count)) this.#state.followsMbarriers = false;
    const phase = { init, number: 0, count, parts: [], isOver: false };
    this.#byPlace.set(key, { phase, clock: this.#state.clocks.zero });
  }

  #add(mbarrier: Mbarrier, act: RunningAct, threads: Threads): void {
    const state = this.#state;
    const { arrives, starts, commits } = act.effects;
    // Without `.noinc` it adds the arrival that it will make.
    const isCounted =
      arrives && (commits !== "cp.async" || act.template.mnemonic.modifiers.includes(".noinc"));
    const arrivals = isCounted ? this.#sumOf(act, "count", threads, 1) : 0;
    const expects = this.#sumOf(act, "txCount", threads, 0);
    const brings = starts ? (act.bytes ?? Number.NaN) * state.sets.listOf(threads).length : 0;
    if (Number.isNaN(arrivals)) state.followsMbarriers = false;
    if (arrivals > 0 && totalOf(mbarrier.phase, "arrivals") >= mbarrier.phase.count) this.#advance(mbarrier);
    const { phase } = mbarrier;
    phase.parts.push({ act, arrivals, expects, brings });
    act.phases.push(phase);
    mbarrier.clock = joined(mbarrier.clock, state.clocks.release(threads, state.time++));
    const total = totalOf(phase, "arrivals");
    // Which of too many arrivals count towards the next phase is not known.
    if (total > phase.count) state.followsMbarriers = false;
    if (total >= phase.count && totalOf(phase, "expects") === 0) this.#advance(mbarrier);
  }

  #advance(mbarrier: Mbarrier): void {
    const { phase, clock } = mbarrier;
    phase.isOver = true;
    mbarrier.last = { phase, clock };
    mbarrier.phase = { ...phase, number: phase.number + 1, parts: [], isOver: false };
  }
}
