// Threads that run together, and where they are.
import type { Loop } from "../flow/index.ts";
import type { Decision, Prospect, Site } from "./events.ts";
import { synchronizes } from "./listing.ts";
import { mayHave, type Operation, Program, type Region } from "./program.ts";
import type { Registers } from "./registers.ts";
import type { Threads } from "./threads.ts";

/** One call of a function. Threads that come by the same calls share it. */
export interface Frame {
  readonly program: Program;
  readonly registers: Registers;
  /** Where it returns to, and the call just before that. The kernel has neither. */
  readonly back: Position | undefined;
  readonly call: Site | undefined;
  /** Accesses through a pointer parameter, of which one run tells all that can be known. */
  readonly spent: Set<Operation>;
  readonly inner: Map<Operation, Frame>;
}

export interface Position {
  readonly frame: Frame;
  readonly block: number;
  readonly index: number;
}

/** A branch or guard whose ways have not met yet. */
export interface Fork {
  readonly outer: Fork | undefined;
  /** Undefined if they meet only as they exit. */
  readonly join: Position | undefined;
  /** The innermost: its own, or else that of a fork around it. */
  readonly decision: Decision | undefined;
  /** Those that have yet to pass the join. */
  threads: Threads;
  /** If the code does not fix it: the code between, whose writes then depend on it. */
  readonly doubt?: { readonly frame: Frame; readonly regions: () => readonly Region[] };
}

/** The present turn of a loop. */
export interface Turn {
  readonly outer: Turn | undefined;
  readonly frame: Frame;
  readonly loop: Loop;
  /** From 0. */
  readonly count: number;
  /** The run's time as the loop began. */
  readonly since: number;
  /** An exit has depended on the kernel's inputs or on data. */
  isOpenEnded: boolean;
  /** Once its later turns have been left out: in which turn, and the run's counts by then. */
  readonly cut?: { readonly count: number; readonly acts: number; readonly guessedActs: number };
}

export interface Group {
  threads: Threads;
  frame: Frame;
  block: number;
  index: number;
  fork: Fork | undefined;
  turn: Turn | undefined;
}

export function isAt(a: Position, b: Position | undefined): boolean {
  return a.block === b?.block && a.index === b.index && a.frame === b.frame;
}

/** In its function and then in the callers. A call stands for the synchronization in it. */
export function* actsFrom(position: Position): Iterable<Prospect> {
  for (let at: Position | undefined = position; at; at = at.frame.back) {
    const { program, call } = at.frame;
    for (const block of program.regionFrom(`from ${at.block}`, at.block, () => true).blocks) {
      for (const operation of program.blocks[block]?.slice(block === at.block ? at.index : 0) ?? []) {
        const { traits, callee } = operation;
        if (traits.isAct || (callee instanceof Program && mayHave(callee.whole, synchronizes)))
          yield { instruction: operation.instruction, caller: call, usesStack: program.usesStack(operation) };
      }
    }
  }
}
