// How many turns a loop gets. After those, all that it writes becomes unknown, and one more turn stands for its last.
import type { Loop } from "../flow/index.ts";
import { isWithin } from "../values/index.ts";
import type { Frame, Group, Turn } from "./group.ts";
import { mayHave, type Region } from "./program.ts";
import type { State } from "./state.ts";

/** The second turn meets what the first left behind. */
const FEWEST_TURNS = 2;
/** With no fixed count: enough to come round a double buffer, and round a pipeline's stages. */
const TURNS_WITH_BARRIERS = 3;
const TURNS_OF_A_PIPELINE = 6;
/** A loop that has run this many instructions gets no more turns. */
const MAX_WATCHED_WORK = 2500;
const MAX_OTHER_WORK = 300;

function regionOf({ program }: Frame, loop: Loop): Region {
  return program.regionFrom(loop, loop.header, (block) => isWithin(program.flow.loopOf(block), loop));
}

function deservesTurn({ count, since, isOpenEnded }: Turn, region: Region, time: number): boolean {
  if (region.effects?.size === 0) return !isOpenEnded && time - since <= MAX_OTHER_WORK;
  if (count < FEWEST_TURNS) return true;
  if (time - since > MAX_WATCHED_WORK) return false;
  if (!isOpenEnded) return true;
  if (mayHave(region, ({ starts, waits }) => starts !== undefined || waits === "mbarrier"))
    return count < TURNS_OF_A_PIPELINE;
  return count < TURNS_WITH_BARRIERS && mayHave(region, ({ waits }) => waits !== undefined);
}

export class Loops {
  readonly #state: State;
  /** After this time, each loop gets only the turn that stands for its last. */
  readonly #hurry: number;

  constructor(state: State, hurry: number) {
    this.#state = state;
    this.#hurry = hurry;
  }

  /** False if it is in a loop that it cannot leave. */
  goTo(group: Group, block: number): boolean {
    const { frame } = group;
    const loop = frame.program.flow.loopOf(block);
    while (group.turn?.frame === frame && !isWithin(loop, group.turn.loop)) group.turn = group.turn.outer;
    const current = group.turn?.frame === frame ? group.turn : undefined;
    group.block = block;
    group.index = 0;
    if (current?.loop !== loop) this.#enter(group, loop, current?.loop);
    else if (current?.loop.header === block) return this.#nextTurn(group, current);
    return true;
  }

  /** Those of the group's loops that an edge to a block would leave, the innermost first. */
  leftBy({ frame, turn }: Group, block: number | undefined): Turn[] {
    const loop = block === undefined ? undefined : frame.program.flow.loopOf(block);
    const left: Turn[] = [];
    for (let each = turn; each?.frame === frame && !isWithin(loop, each.loop); each = each.outer)
      left.push(each);
    return left;
  }

  /** A loop that tests at its top must first have run its last turn. */
  isDone({ cut, count, frame, loop }: Turn): boolean {
    if (!cut) return false;
    return count > cut.count || this.#state.acts > cut.acts || regionOf(frame, loop).effects?.size === 0;
  }

  /** On a guess that a loop ends. What its last turn was guessed to do may be just what a last turn leaves out. */
  leave({ threads }: Group, { cut, frame, loop }: Turn): void {
    if (!cut || this.#state.guessedActs > cut.guessedActs)
      this.#state.gap(threads, regionOf(frame, loop), true);
  }

  #enter(group: Group, loop: Loop | undefined, current: Loop | undefined): void {
    if (!loop || loop === current) return;
    this.#enter(group, loop.outer, current);
    const turn = {
      outer: group.turn,
      frame: group.frame,
      loop,
      count: 0,
      since: this.#state.time,
      isOpenEnded: false,
    };
    group.turn = this.#state.time > this.#hurry ? this.#cut(group, turn) : turn;
  }

  #nextTurn(group: Group, last: Turn): boolean {
    const { time } = this.#state;
    const turn = { ...last, count: last.count + 1 };
    const goesOn =
      turn.cut || (time <= this.#hurry && deservesTurn(turn, regionOf(turn.frame, turn.loop), time));
    group.turn = goesOn ? turn : this.#cut(group, turn);
    const exit = goesOn ? undefined : this.#quietExitOf(group, turn);
    if (exit !== undefined) return this.goTo(group, exit);
    return !turn.cut || turn.count <= turn.cut.count + 1;
  }

  /** The one way out of a loop whose last turn has nothing to show. */
  #quietExitOf({ fork }: Group, { frame, loop }: Turn): number | undefined {
    const { blocks, effects } = regionOf(frame, loop);
    const { flow } = frame.program;
    const isInside = (block: number) => isWithin(flow.loopOf(block), loop);
    if (effects?.size !== 0 || (fork?.join?.frame === frame && isInside(fork.join.block))) return undefined;
    const exits = new Set(
      blocks.flatMap((block) => flow.graph.blocks[block]?.successors.filter((to) => !isInside(to)) ?? []),
    );
    return exits.size === 1 ? [...exits][0] : undefined;
  }

  #cut({ threads }: Group, turn: Turn): Turn {
    const state = this.#state;
    const region = regionOf(turn.frame, turn.loop);
    turn.frame.registers.forgetWritten(region, threads);
    state.time += region.size;
    state.stack.forget(threads);
    state.gap(threads, region, true);
    return { ...turn, cut: { count: turn.count, acts: state.acts, guessedActs: state.guessedActs } };
  }
}
