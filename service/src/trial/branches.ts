// Which way each thread goes, at a branch or a guard.
import type { Effects } from "../isa/index.ts";
import {
  constant,
  isFixed,
  mayHold,
  not,
  Spread,
  spreadOf,
  type Unknown,
  unknownsOf,
  type Value,
} from "../values/index.ts";
import type { Decision, Reading } from "./events.ts";
import { type Fork, type Group, isAt, type Position } from "./group.ts";
import { synchronizes } from "./listing.ts";
import type { Loops } from "./loops.ts";
import { mayHave, type Operation, type Region } from "./program.ts";
import { ANYTHING, type State, usesMbarrier } from "./state.ts";
import { includes, type Threads } from "./threads.ts";

export interface Answer {
  /** Those for which the predicate holds. */
  readonly threads: Threads;
  /** Undefined if the code fixes it. */
  readonly decision: Decision | undefined;
}

/** One that is undefined leaves the function, or is a trap. */
type Ways = readonly [taken: number | undefined, next: number];

const NOTHING: Region = { blocks: [], effects: new Set(), size: 0 };

const isBarrier = ({ waits }: Effects): boolean => waits === "barrier";

/** A guess goes where there is most to see. */
function interestOf(region: Region): number[] {
  return [Number(mayHave(region, synchronizes)), region.effects?.size ?? 0, region.size];
}

function isRicher(a: Region, b: Region): boolean {
  const other = interestOf(b);
  return (
    (interestOf(a)
      .map((each, index) => each - (other[index] as number))
      .find(Boolean) ?? 0) > 0
  );
}

export class Branches {
  readonly #state: State;
  readonly #loops: Loops;
  /** What each unknown predicate was first guessed to be. */
  readonly #guesses = new Map<Unknown, Value>();

  constructor(state: State, loops: Loops) {
    this.#state = state;
    this.#loops = loops;
  }

  /** For the guard of an instruction that is no jump. A guess lets it run. */
  guard(group: Group, predicate: Reading, { traits, isWatched, callee }: Operation): Answer {
    const sure = this.#sureAnswer(group, predicate);
    if (sure !== undefined) return { threads: sure, decision: undefined };
    const answer = this.#decide(group, predicate, () => true, true);
    const called = callee === "unknown" ? ANYTHING : callee?.whole;
    const region = called ?? (isWatched ? { effects: new Set([traits.effects]) } : NOTHING);
    this.#doubt(group, answer.decision, answer.threads, region);
    return answer;
  }

  /** Sends the group on from the end of its block. */
  branch(group: Group, predicate: Reading, ways: Ways, isTrap: boolean): Threads {
    const sure = this.#sureAnswer(group, predicate);
    if (sure === undefined) return this.#decideBranch(group, predicate, ways, isTrap);
    if (sure !== 0n && sure !== group.threads) this.fork(group, this.#joinOf(group), undefined);
    return sure;
  }

  #decideBranch(group: Group, predicate: Reading, ways: Ways, isTrap: boolean): Threads {
    const { frame, block, threads: all } = group;
    const { postDominators } = frame.program;
    const left = ways.map((way) => this.#loops.leftBy(group, way));
    const exit = left.findIndex((turns) => turns.length > 0);
    const isDone = left[exit]?.some((turn) => this.#loops.isDone(turn)) ?? false;
    const sideOf = (side: number) => this.#regionFrom(group, block, ways[side]);
    const failing = isTrap ? 0 : ways.findIndex((way) => way !== undefined && !postDominators.reaches(way));
    const isAssertion = failing >= 0 && postDominators.reaches(block);
    const prefersTaken = () => {
      if (isAssertion) return failing !== 0;
      if (exit >= 0) return isDone === (exit === 0);
      const idle = ways.findIndex((way) => way === undefined || way === postDominators.parents[block]);
      return idle >= 0 ? idle !== 0 : isRicher(sideOf(0), sideOf(1));
    };
    let { threads, decision } = this.#decide(group, predicate, prefersTaken, !isDone && !isAssertion);
    const passing = (side: number) => (side === 0 ? threads : all & ~threads);
    if (isAssertion && passing(failing) !== 0n && !decision.isGuess) {
      // The kernel refuses these inputs, so what follows is a guess.
      threads = failing === 0 ? 0n : all;
      decision = { ...decision, isGuess: true };
    }
    if (!isAssertion) {
      for (const turn of left[exit] ?? []) turn.isOpenEnded = true;
      if (decision.isGuess && passing(exit) !== 0n)
        for (const turn of left[exit] ?? []) this.#loops.leave(group, turn);
      // To leave a loop passes nothing by, as some turn must be the last.
      for (const side of exit >= 0 ? [exit] : [0, 1])
        if (passing(side) !== all || (decision.isGuess && exit < 0))
          this.#doubt(group, decision, passing(side), sideOf(side));
      // All must agree where a barrier follows.
      if (decision.isGuess && decision.isPerThread && mayHave(sideOf(threads === 0n ? 1 : 0), isBarrier))
        decision = { ...decision, isPerThread: false };
    }
    this.fork(group, this.#joinOf(group), decision, () =>
      ways.map((way) => this.#regionFrom({ frame }, block, way)),
    );
    return threads;
  }

  /** For a jump through a list. It gives the block where all its ways meet, if they do. */
  skipList(group: Group, list: number): number | undefined {
    const { frame, threads } = group;
    const region = this.#regionFrom(group, list, list);
    frame.registers.forgetWritten(region, threads);
    this.#state.stack.forget(threads);
    this.#state.gap(threads, region, true);
    return this.#joinOf({ frame, block: list })?.frame === frame
      ? frame.program.postDominators.parents[list]
      : undefined;
  }

  fork(
    group: Group,
    join: Position | undefined,
    decision: Decision | undefined,
    regions?: () => readonly Region[],
  ): void {
    const { fork: outer, frame, threads } = group;
    const isInside = outer !== undefined && (join ? isAt(join, outer.join) : !outer.join);
    const known = isInside && outer.doubt ? outer.decision : undefined;
    // A loop tests its exit in every turn, and a kernel may have many ways out.
    const addsNothing =
      !decision || (known && !decision.isGuess && (known.isPerThread || !decision.isPerThread));
    if (isInside && addsNothing) return;
    const doubt = decision && { frame, regions: known?.isGuess || !regions ? () => [] : regions };
    group.fork = { outer, join, decision: decision ?? outer?.decision, threads, doubt };
  }

  /** The group passes the join of its innermost fork. */
  close(group: Group): void {
    const fork = group.fork as Fork;
    const { threads } = group;
    fork.threads &= ~threads;
    group.fork = fork.outer;
    if (fork.doubt?.frame !== group.frame) return;
    const { registers } = group.frame;
    for (const region of fork.doubt.regions()) {
      if (fork.decision?.isGuess) registers.forgetWritten(region, threads);
      else registers.markChosen(region, threads);
    }
  }

  #joinOf({ frame, block }: Pick<Group, "frame" | "block">): Position | undefined {
    const { postDominators } = frame.program;
    const meeting = postDominators.reaches(block) ? (postDominators.parents[block] as number) : -1;
    return meeting < 0 ? frame.back : { frame, block: meeting, index: 0 };
  }

  /** From one way out of a block to where its ways meet. */
  #regionFrom({ frame: { program } }: Pick<Group, "frame">, block: number, way: number | undefined): Region {
    const join = program.postDominators.parents[block];
    if (way === undefined || way === join) return NOTHING;
    return program.regionFrom(`${way} ${join}`, way, (each) => {
      this.#state.time += 1 + ((program.blocks[each]?.length ?? 0) >> 4);
      return each !== join;
    });
  }

  /** `entering` run some code by a decision, and the group's others pass it by. */
  #doubt({ threads }: Group, decision: Decision, entering: Threads, region: Pick<Region, "effects">): void {
    const state = this.#state;
    state.hasPassedBy ||= !decision.isGuess && entering !== threads && region.effects?.size !== 0;
    if (entering !== threads) state.gap(threads & ~entering, region, decision.isGuess);
    if (!decision.isGuess || entering === 0n || region.effects?.size === 0) return;
    state.guessedActs++;
    if (decision.isPerThread && mayHave(region, usesMbarrier) && !mayHave(region, isBarrier))
      state.followsMbarriers = false;
    if (!includes(threads, state.live) && mayHave(region, synchronizes)) state.isCertain = false;
  }

  /** The threads for which it holds, if the code fixes that. */
  #sureAnswer(group: Group, { value, isChosen }: Reading): Threads | undefined {
    if (isChosen) return undefined;
    const { must, may } = this.#bounds(group, value);
    return must === may ? must : undefined;
  }

  #decide(
    group: Group,
    predicate: Reading,
    prefersTrue: () => boolean,
    keepsGuess: boolean,
  ): Answer & { readonly decision: Decision } {
    const state = this.#state;
    const { value } = predicate;
    const known = state.inputs.put(value);
    const { must, may } = this.#bounds(group, known);
    const isGuess = must !== may;
    const [unknown] = unknownsOf(known);
    const threads = isGuess ? this.#guess(group, known, prefersTrue() ? may : must, keepsGuess) : must;
    if (threads !== 0n && threads !== group.threads) state.isCertain = false;
    const isPerThread = spreadOf(value) === Spread.thread || (isFixed(value) && predicate.isChosen);
    if (isGuess && state.signalled & group.threads) {
      // It may be waiting for a flag, which orders what came before, or for a lock, which orders what follows too.
      state.gap(group.threads, ANYTHING, false);
      state.isAdrift ||= isPerThread;
    }
    return {
      threads,
      decision: {
        outer: group.fork?.decision,
        isGuess,
        isPerThread,
        question: isGuess ? unknown : undefined,
      },
    };
  }

  /** The threads for which it surely holds, and those for which it may. */
  #bounds({ threads }: Group, predicate: Value): { must: Threads; may: Threads } {
    const { algebra, sets } = this.#state;
    const may = sets.among(threads, mayHold(algebra, predicate));
    const must = isFixed(predicate)
      ? may
      : threads ^ sets.among(threads, mayHold(algebra, not(algebra, predicate)));
    return { must, may };
  }

  #guess(group: Group, predicate: Value, wanted: Threads, keepsGuess: boolean): Threads {
    const [unknown, ...others] = unknownsOf(predicate);
    if (!unknown || others.length > 0) return wanted;
    const given = (value: Value) =>
      this.#bounds(
        group,
        this.#state.algebra.substitute(predicate, () => value),
      ).must;
    const earlier = this.#guesses.get(unknown);
    if (earlier && keepsGuess) return given(earlier);
    this.#guesses.set(unknown, constant(Number(given(constant(1)) === wanted)));
    return wanted;
  }
}
