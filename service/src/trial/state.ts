// What the parts of one run share: its threads, its time, and the events so far.

import type { Effects } from "../isa/index.ts";
import type { Header } from "../model/index.ts";
import { type Algebra, type BlockShape, WARP_SIZE } from "../values/index.ts";
import { Contents } from "./contents.ts";
import type { Event } from "./events.ts";
import { type Group, isAt } from "./group.ts";
import { Inputs } from "./inputs.ts";
import { synchronizes } from "./listing.ts";
import { Spacings } from "./offsets.ts";
import { Clocks } from "./order.ts";
import { mayHave, type Region } from "./program.ts";
import type { Setting } from "./registers.ts";
import { Stack } from "./stack.ts";
import { includes, ThreadSets, type Threads } from "./threads.ts";

export const ANYTHING = { effects: undefined };

export function usesMbarrier({ accesses, starts, arrives }: Effects): boolean {
  return starts === "mbarrier" || arrives === "mbarrier" || accesses.some(({ of }) => of === "mbarrier");
}

function waitsForOtherWarps({ waits }: Effects): boolean {
  return waits === "barrier" || waits === "cluster" || waits === "mbarrier";
}

export class State implements Setting {
  readonly algebra: Algebra;
  readonly shape: BlockShape;
  readonly header: Header;
  readonly inputs: Inputs;
  readonly sets: ThreadSets;
  readonly spacings = new Spacings();
  readonly contents: Contents;
  readonly stack: Stack;
  readonly clocks: Clocks;
  readonly events: Event[] = [];
  /** The groups that can go on. */
  readonly ready: Group[] = [];
  live: Threads;
  /** It counts instructions, and other work of that size. */
  time = 1;
  /** The watched acts so far, and the guesses that led to some. */
  acts = 0;
  guessedActs = 0;
  /** Those that have read what another thread may have signalled, since the block last met. */
  signalled: Threads = 0n;
  /** An input has led some threads past a watched act. */
  hasPassedBy = false;
  isAdrift = false;
  /** After a hang at barriers, threads meet at later ones that they would not have met at. */
  isOutOfStep = false;
  followsMbarriers = true;
  /** Who is where does not depend on the inputs. */
  isCertain = true;
  #hasDoubtfulExit = false;

  constructor(algebra: Algebra, shape: BlockShape, header: Header, input: number) {
    this.algebra = algebra;
    this.shape = shape;
    this.header = header;
    this.inputs = new Inputs(algebra, input);
    this.sets = new ThreadSets(algebra.tables);
    this.contents = new Contents(algebra, this.sets);
    this.stack = new Stack(this.contents);
    this.clocks = new Clocks(Math.ceil(shape.size / WARP_SIZE));
    this.live = this.sets.all;
  }

  /** It becomes one with a group that is at the same place. */
  resume(group: Group): void {
    const twin = this.ready.find((other) => isAt(group, other) && other.fork === group.fork);
    if (twin) twin.threads |= group.threads;
    else this.ready.push(group);
  }

  exit(threads: Threads): void {
    this.live &= ~threads;
    this.#hasDoubtfulExit ||= !this.isCertain;
  }

  blockMeets(): void {
    this.clocks.syncBlock(this.time++);
    this.signalled = 0n;
    this.isAdrift = this.isOutOfStep;
    this.isCertain = !this.#hasDoubtfulExit;
  }

  /**
   * Some threads may have run this code, so all that it could order is taken as ordered. If `isLeftOut`, the run is
   * no longer a real one, and cannot count arrivals.
   */
  gap(threads: Threads, region: Pick<Region, "effects">, isLeftOut: boolean): void {
    if (region.effects?.size === 0) return;
    this.events.push({ kind: "gap", time: this.time++, threads, effects: region.effects, isLeftOut });
    if (!mayHave(region, synchronizes)) return;
    const isWholeBlock = includes(threads, this.live);
    if (isLeftOut && mayHave(region, usesMbarrier)) this.followsMbarriers = false;
    if (!isWholeBlock || mayHave(region, ({ arrives, waits }) => !!arrives && !waits)) this.isCertain = false;
    this.clocks.syncWarps(threads, this.time++);
    if (isWholeBlock && mayHave(region, waitsForOtherWarps)) this.clocks.syncBlock(this.time++);
    else
      this.isAdrift ||= mayHave(
        region,
        (each) => waitsForOtherWarps(each) || (!!each.arrives && each.arrives !== "warp"),
      );
  }
}
