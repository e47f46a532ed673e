// Makes the event for an instruction with effects.
import type { Effects, MemoryAccess } from "../isa/index.ts";
import { type Instruction, isName, type Syntax } from "../model/index.ts";
import { bitsOf, givingLanesOf, isFixed, WARP_SIZE } from "../values/index.ts";
import { matrixPlaceOf } from "./descriptors.ts";
import type { Act, Clock, Decision, Phase, Place, Reading, Site, Step } from "./events.ts";
import type { Group } from "./group.ts";
import { type Offsets, offsetsOf } from "./offsets.ts";
import { placeOf } from "./places.ts";
import type { Operands } from "./registers.ts";
import type { State } from "./state.ts";
import type { Threads } from "./threads.ts";

/** Undefined unless it follows from the thread alone. */
export function fixedOperand({ algebra }: State, step: Step, index: number, bits = 32): Offsets | undefined {
  const { value } = step.operand(index, bits);
  return isFixed(value) ? offsetsOf(algebra, value) : undefined;
}

/** An address is read in the width of its register, so that a generic one stays in sight. */
function widthOf(node: Syntax | undefined): number {
  const base = node?.kind === "address" ? node.base : node;
  return base && isName(base) && base.declaration?.space === ".reg" ? (bitsOf(base) ?? 64) : 64;
}

export class RunningAct implements Act {
  readonly kind = "act";
  readonly start: number;
  readonly template: Instruction;
  readonly caller: Site | undefined;
  readonly effects: Effects;
  readonly time: number;
  readonly threads: Threads;
  readonly live: Threads;
  readonly decision: Decision | undefined;
  readonly clocks: readonly Clock[];
  readonly isAdrift: boolean;
  readonly bytes: number | undefined;
  readonly phases: Phase[] = [];
  readonly state: State;
  readonly operands: Operands;
  /** By access. */
  readonly places: (Place | undefined)[];

  constructor(state: State, { threads, frame, fork }: Group, operands: Operands) {
    const { start, template, traits } = operands.operation;
    const { effects } = traits;
    this.start = start;
    this.template = template.instruction;
    this.caller = frame.call;
    this.effects = effects;
    this.time = state.time++;
    this.threads = threads;
    this.live = state.live;
    this.decision = fork?.decision;
    this.clocks = state.clocks.byWarp;
    this.isAdrift = state.isAdrift;
    this.state = state;
    this.operands = operands;
    this.places = Array(effects.accesses.length);
    const sizes =
      effects.sizeOperand === undefined ? undefined : fixedOperand(state, this, effects.sizeOperand);
    this.bytes = sizes === undefined ? effects.bytes : sizes.sharedBy(this.threadList);
  }

  get instruction(): Instruction {
    return this.operands.operation.instruction;
  }

  get threadList(): readonly number[] {
    return this.state.sets.listOf(this.threads);
  }

  get givers(): readonly number[] {
    const lanes = givingLanesOf(this.template, this.effects) ?? 1;
    return this.state.sets.listOf(
      lanes === WARP_SIZE ? this.threads : this.threads & this.state.sets.lanesBelow(lanes),
    );
  }

  operand(index: number, bits: number, part = 0): Reading {
    const node = this.template.operands[index]?.syntax;
    return this.operands.read(node?.kind === "vector" ? node.children[part] : node, bits);
  }

  place(access: MemoryAccess): Place {
    const at = this.effects.accesses.indexOf(access);
    this.places[at] ??= (access.of === "matrix" ? matrixPlaceOf : placeOf)(
      this.state.algebra,
      this.operand(access.operand, widthOf(this.template.operands[access.operand]?.syntax)),
    );
    return this.places[at];
  }

  /** The share that some of its threads have in it. */
  by(threads: Threads, phases: Phase[] = this.phases): RunningAct {
    const isWhole = threads === this.threads && phases === this.phases;
    return isWhole ? this : Object.assign(Object.create(RunningAct.prototype), this, { threads, phases });
  }
}
