// What happened in a trial run, in the order of one possible schedule. The rules of hazards read only this.
import type { Effects, MemoryAccess } from "../isa/index.ts";
import type { Declaration, FactHolder, Instruction, Model } from "../model/index.ts";
import type { Dimensions, Value } from "../values/index.ts";
import type { Offsets, Spacings } from "./offsets.ts";
import type { Threads } from "./threads.ts";

/** A branch or a guard that the code does not fix, from where it is taken to where its ways meet. */
export interface Decision {
  readonly outer: Decision | undefined;
  /**
   * One that is not a guess follows from the numbers that the run gave to the kernel's inputs, so all such fit
   * together. A guess is about data, and may contradict another.
   */
  readonly isGuess: boolean;
  /** Other inputs could send only some of the threads this way. */
  readonly isPerThread: boolean;
  /** What a guess is about. The same question gets the same answer. */
  readonly question: unknown;
}

/** An instruction, and the calls that led to it. */
export interface Site {
  readonly instruction: Instruction;
  readonly caller: Site | undefined;
}

/** An act that is still to come. */
export interface Prospect extends Site {
  /** A debug build keeps its variables there. */
  readonly usesStack: boolean;
}

/** For each warp, the time before which its events are known to have happened. */
export type Clock = readonly number[];

/** One execution of one instruction, by the threads that are there and pass its guard. */
export interface Step extends Site {
  /** Where its instruction starts, which tells that from any other. */
  readonly start: number;
  /** Its instruction, but for its place and the names of its registers. This costs nothing to ask for. */
  readonly template: Instruction;
  readonly effects: Effects;
  readonly time: number;
  readonly threads: Threads;
  /** Those of the block that have not exited. */
  readonly live: Threads;
  /** The innermost that it runs under. */
  readonly decision: Decision | undefined;
  /** By warp, as the instruction begins. `isOrdered` reads them. */
  readonly clocks: readonly Clock[];
  /** The run has lost track of how some threads wait for others, until the whole block next meets. */
  readonly isAdrift: boolean;
  /** It is worked out when asked for. Of a vector, `part` picks an element. */
  operand(index: number, bits: number, part?: number): Reading;
}

export interface Reading {
  /** Only the entries of the step's threads count. */
  readonly value: Value;
  /** It holds for the inputs of this run, and a decision could have made it another. */
  readonly isChosen: boolean;
}

/** An address, taken apart. Two with the same `region` differ by their offsets alone. */
export interface Place extends Reading {
  /** The state space that the address is of, if its base shows that. */
  readonly space: string | undefined;
  readonly variable: Declaration | undefined;
  /** Undefined if it has an unknown part that may differ from thread to thread. */
  readonly region: string | undefined;
  /** It has no unknown part but its variable, from whose start the offsets then count. */
  readonly isExact: boolean;
  readonly offsets: Offsets;
}

/** A step with effects: an access outside `.param`, or a start, commit, wait, arrival or fence, or one for a whole warp. */
export interface Act extends Step {
  readonly kind: "act";
  /** It is worked out when asked for, so ask only for what matters. */
  place(access: MemoryAccess): Place;
  /** Its threads, in ascending order. */
  readonly threadList: readonly number[];
  /** Those whose addresses count. `ldmatrix` and `stmatrix` may take them from some lanes only. */
  readonly givers: readonly number[];
  /** What a thread moves at the address of its data, if that is known. */
  readonly bytes: number | undefined;
  /** For one that uses an mbarrier that is followed: the phases that it adds to, or has seen the end of. */
  readonly phases: readonly Phase[];
}

/** One phase of one mbarrier. It is whole once the run is over. */
export interface Phase {
  readonly init: Act;
  /** From 0. */
  readonly number: number;
  readonly count: number;
  /** Each act that arrives, expects bytes or brings them, with its totals. Bytes that are not known are NaN. */
  readonly parts: {
    readonly act: Act;
    readonly arrivals: number;
    readonly expects: number;
    readonly brings: number;
  }[];
  isOver: boolean;
}

/** Threads go on together from a numbered barrier, or from instructions that name or need a warp's lanes. */
export interface Meeting {
  readonly kind: "meeting";
  readonly of: "barrier" | "warp";
  readonly arrivals: readonly Act[];
  /** Those that were waited for, and exited in place of coming. */
  readonly exited: Threads;
  /** How many more came than a barrier's count. The run lets them all go on. */
  readonly surplus: number;
  /** Who came does not depend on the kernel's inputs. */
  readonly isCertain: boolean;
}

/** No thread can go on. The run lets them, adrift. */
export interface Hang {
  readonly kind: "hang";
  /** The threads of each act are those that still wait there. One at an mbarrier has the phase that it waits for. */
  readonly waiting: readonly Act[];
  readonly isCertain: boolean;
}

/** Threads go on from where a branch's ways meet, while others that took the branch wait within it. */
export interface Skip {
  readonly kind: "skip";
  readonly threads: Threads;
  readonly waiting: readonly Act[];
  readonly isCertain: boolean;
  /** The acts that they can still come to, the nearest first. None if they only exit. */
  ahead(): Iterable<Prospect>;
}

/** Code that these threads may run with other inputs, or that the run left out: a loop's later turns, or a call. */
export interface Gap {
  readonly kind: "gap";
  readonly time: number;
  readonly threads: Threads;
  /** Of the instructions there that would be acts. Undefined if they could be any. */
  readonly effects: ReadonlySet<Effects> | undefined;
  /** Otherwise the run is a real one without it. */
  readonly isLeftOut: boolean;
}

export type Event = Act | Meeting | Skip | Hang | Gap;

export interface Launch {
  readonly dimensions: Dimensions;
  /**
   * The shape is `required` by `.reqntid` or the user, or is the `largest` that `.maxntid` allows. One that is
   * `guessed` only fits the kernel's use of shared memory, and the real block may be smaller.
   */
  readonly basis: "required" | "largest" | "guessed";
  /** The kernel reads `%ntid`, so an address may follow from the shape. */
  readonly isShapeRead: boolean;
  /** The kernel deals with the other blocks of a cluster, which may use its mbarriers. */
  readonly isInCluster: boolean;
  /** What each integer parameter is taken to be, where a branch asks. Addresses keep parameters unknown. */
  readonly input: number;
}

/** Of block 0 of one kernel. */
export interface Trial {
  /** For what several rules work out from it. */
  readonly facts: FactHolder;
  readonly model: Model;
  readonly spacings: Spacings;
  readonly launch: Launch;
  readonly events: readonly Event[];
  /** Those of the events. */
  readonly acts: readonly Act[];
  /** Of the instructions that synchronize or may use shared memory, and that no thread came to. */
  readonly unseen: readonly Effects[];
  /** No block that the kernel was written for has fewer threads. */
  readonly leastSize: number;
  /** False if the run was stopped at its limit. */
  readonly isWhole: boolean;
}
