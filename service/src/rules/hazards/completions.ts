// Which wait ends each thread's asynchronous work in a trial run, and who can know of it.
import type { Effects } from "../../isa/index.ts";
import {
  type Act,
  type Gap,
  isOrdered,
  mayHave,
  type Phase,
  type Step,
  threadsIn,
  WARPGROUP_SIZE,
  warpOf,
} from "../../trial/index.ts";
import { constantOf, WARP_SIZE } from "../../values/index.ts";
import type { Party } from "./touches.ts";

export type Queue = NonNullable<Effects["starts"]>;

/** The async-groups of one family of instructions. Each thread has its own. */
class Groups {
  /** By thread, how many it has committed. It is replaced, as work keeps the one that it started under. */
  counts: number[] = [];
  /** By thread and group. */
  readonly waits: Act[][] = [];
  /** Those that have an mbarrier track all earlier work. */
  readonly arrivals: Act[] = [];
  /** Work that started before this time may have been waited for, in code that the run left out. */
  excusedUntil = 0;
  /** The same for a way that other inputs take, until this way has its own wait. */
  doubtedUntil = 0;

  commit({ threads }: Act): void {
    this.counts = [...this.counts];
    for (const thread of threadsIn(threads)) this.counts[thread] = (this.counts[thread] ?? 0) + 1;
  }

  wait(act: Act): void {
    const pending = act.template.operands.length > 0 ? Number(constantOf(act.operand(0, 32).value) ?? 0) : 0;
    for (const thread of act.threadList) {
      const own = this.waits[thread] ?? [];
      while (own.length < (this.counts[thread] ?? 0) - pending) own.push(act);
      this.waits[thread] = own;
    }
    this.doubtedUntil = 0;
  }
}

interface Sighting {
  readonly wait: Act;
  readonly phase: Phase;
  readonly threads: ReadonlySet<number>;
}

/** `wait` ends the work for `waiter`, but nothing tells the thread in question. */
export interface Unfinished {
  readonly wait?: Act;
  readonly waiter?: number;
}

export class Completions {
  readonly #groups = new Map<string, Groups>();
  readonly #counts = new Map<Act, readonly number[]>();
  readonly #sightings: Sighting[] = [];
  /** By phase, the threads that are known to have learnt of its end. */
  readonly #informed = new Map<Phase, Set<number>>();

  see(act: Act): void {
    const { starts, commits, waits, arrives } = act.effects;
    if (starts) this.#counts.set(act, this.#groupsOf(starts).counts);
    if (commits && arrives) this.#groupsOf(commits).arrivals.push(act);
    else if (commits) this.#groupsOf(commits).commit(act);
    if (waits === "mbarrier")
      for (const phase of act.phases)
        this.#sightings.push({ wait: act, phase, threads: new Set(act.threadList) });
    else if (waits) this.#groups.get(waits)?.wait(act);
  }

  skip(gap: Gap): void {
    const maySeePhases = mayHave(gap, ({ waits }) => waits === "mbarrier");
    for (const [queue, groups] of this.#groups) {
      const isTracked = queue === "mbarrier" || groups.arrivals.length > 0;
      const mayWait = mayHave(gap, ({ waits }) => waits === queue);
      const mayCommit = mayHave(gap, ({ commits }) => commits === queue);
      if ((maySeePhases && isTracked) || (gap.isLeftOut && (mayWait || mayCommit)))
        groups.excusedUntil = gap.time;
      else if (mayWait) groups.doubtedUntil = gap.time;
    }
  }

  /** Undefined if one thread's work may have ended before another thread's later step. */
  unfinished({ touch: { act }, thread }: Party, later: Step, laterThread: number): Unfinished | undefined {
    const queue = act.effects.starts as Queue;
    const groups = this.#groupsOf(queue);
    if (act.time < Math.max(groups.excusedUntil, groups.doubtedUntil)) return undefined;
    if (queue === "mbarrier") return this.#unseen(act, later, laterThread);
    const wait = groups.waits[thread]?.[this.#counts.get(act)?.[thread] ?? 0];
    if (wait && isOrdered(wait, thread, later, laterThread)) return undefined;
    // A product is the whole warpgroup's, and any of its warps may tell of its end.
    const first = thread - (thread % WARPGROUP_SIZE);
    for (let each = first; wait && queue === "wgmma" && each < first + WARPGROUP_SIZE; each += WARP_SIZE)
      if (warpOf(each) === warpOf(laterThread) || isOrdered(wait, each, later, laterThread)) return undefined;
    const arrivals = groups.arrivals.filter(({ time }) => time > act.time);
    if (arrivals.some((arrival) => !this.#unseen(arrival, later, laterThread))) return undefined;
    return wait ? { wait, waiter: thread } : {};
  }

  #groupsOf(queue: string): Groups {
    const groups = this.#groups.get(queue) ?? new Groups();
    this.#groups.set(queue, groups);
    return groups;
  }

  /** An mbarrier that the run does not follow gives no phase. */
  #unseen({ phases }: Act, later: Step, thread: number): Unfinished | undefined {
    const [phase] = phases;
    if (!phase || phases.length > 1 || this.#informed.get(phase)?.has(thread)) return undefined;
    const sightings = this.#sightings.filter(
      (each) => each.phase === phase || (each.phase.init === phase.init && each.phase.number > phase.number),
    );
    const tells = ({ wait, threads }: Sighting) =>
      threads.has(thread) || [...threads].some((each) => isOrdered(wait, each, later, thread));
    if (!sightings.some(tells))
      return { wait: sightings[0]?.wait, waiter: [...(sightings[0]?.threads ?? [])][0] };
    this.#informed.set(phase, (this.#informed.get(phase) ?? new Set<number>()).add(thread));
    return undefined;
  }
}
