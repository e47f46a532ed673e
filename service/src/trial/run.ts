// Runs one block of a kernel. Threads go in groups, which part at a branch and wait for one another where its ways meet.
import type { Steps } from "../document/index.ts";
import { jumpOf } from "../flow/index.ts";
import { isName } from "../model/index.ts";
import { constant, TRUE, type Value } from "../values/index.ts";
import { RunningAct } from "./acts.ts";
import { Branches } from "./branches.ts";
import { known } from "./contents.ts";
import type { Act, Phase } from "./events.ts";
import { actsFrom, type Frame, type Group, isAt } from "./group.ts";
import { laneResultOf } from "./lane-results.ts";
import { Loops } from "./loops.ts";
import { Mbarriers } from "./mbarriers.ts";
import { Meetings } from "./meetings.ts";
import { type Operation, Program } from "./program.ts";
import { Registers } from "./registers.ts";
import { accessStack } from "./stack-access.ts";
import { ANYTHING, type State, usesMbarrier } from "./state.ts";
import { includes, type Threads } from "./threads.ts";

/** A run's time is at most these, plus so many times the instructions of its kernel. */
const HURRY = { base: 10_000, each: 6 };
const MAX_TIME = { base: 200_000, each: 40 };
const TIME_BETWEEN_PAUSES = 256;

export class Run {
  readonly state: State;
  /** The acts that have run. */
  readonly visited = new Set<Operation>();
  /** It ended before its limit. */
  isWhole = false;
  isRefused = false;
  readonly #loops: Loops;
  readonly #branches: Branches;
  readonly #meetings: Meetings;
  readonly #mbarriers: Mbarriers;
  readonly #registers = new Map<Program, Registers>();
  readonly #limit: number;
  /** Groups at a join, whose fork has threads that are still to come. */
  #held: Group[] = [];
  /** Groups at an mbarrier whose phase is not over. */
  #polling: { readonly group: Group; readonly act: Act }[] = [];

  constructor(state: State, kernel: Program, size: number) {
    this.state = state;
    this.#loops = new Loops(state, HURRY.base + HURRY.each * size);
    this.#branches = new Branches(state, this.#loops);
    this.#meetings = new Meetings(state);
    this.#mbarriers = new Mbarriers(state);
    this.#limit = MAX_TIME.base + MAX_TIME.each * size;
    const frame = this.#frameOf(kernel, undefined, undefined);
    state.resume({ threads: state.live, frame, block: 0, index: 0, fork: undefined, turn: undefined });
  }

  /** It yields the number of events so far. */
  *run(): Steps<void> {
    const { state } = this;
    let pause = 0;
    while (!this.isRefused && (state.ready.length > 0 || this.#unblock())) {
      const group = state.ready.pop() as Group;
      while (this.#step(group)) {
        if (state.time < pause) continue;
        if (state.time > this.#limit) return;
        pause = state.time + TIME_BETWEEN_PAUSES;
        yield state.events.length;
      }
      if (state.time++ > this.#limit) return;
    }
    this.isWhole = true;
  }

  /** False if the group has stopped, for now or for good. */
  #step(group: Group): boolean {
    const { frame, block, index, fork } = group;
    if (fork && isAt(group, fork.join)) return this.#join(group);
    const operation = frame.program.blocks[block]?.[index];
    if (!operation)
      return this.#goTo(group, block + 1 < frame.program.flow.graph.textBlocks ? block + 1 : undefined);
    this.state.time++;
    const { isAct, effects } = operation.traits;
    const { control, accesses } = effects;
    if (control && control !== "call") return this.#jump(group, operation);
    group.index++;
    const isPlain = !isAct && !control && accesses.length === 0;
    if (isPlain || frame.spent.has(operation)) {
      frame.registers.compute(operation, group.threads, false);
      return true;
    }
    if (operation.runsIf !== undefined && !this.#passGuard(group, operation)) return true;
    return control ? this.#call(group, operation) : this.#act(group, operation);
  }

  #join(group: Group): boolean {
    const { fork } = group;
    const twin = this.#held.find((other) => other.fork === fork);
    if (twin) {
      this.#held.splice(this.#held.indexOf(twin), 1);
      group.threads |= twin.threads;
    }
    if (!includes(group.threads, (fork?.threads ?? 0n) & this.state.live)) {
      this.#held.push(group);
      return false;
    }
    this.#branches.close(group);
    return true;
  }

  /** Leaves in the group those that pass. False if none do. */
  #passGuard(group: Group, operation: Operation): boolean {
    const { frame, block, index } = group;
    const predicate = frame.registers.operandsOf(operation, group.threads).guard();
    const { threads, decision } = this.#branches.guard(group, predicate, operation);
    if (decision) frame.registers.forgetOutputs(operation, group.threads);
    if (threads === 0n) return false;
    if (decision || threads !== group.threads) this.#branches.fork(group, { frame, block, index }, decision);
    if (threads !== group.threads) this.#held.push({ ...group, threads: group.threads & ~threads });
    group.threads = threads;
    return true;
  }

  #jump(group: Group, operation: Operation): boolean {
    const { program, registers } = group.frame;
    const { effects } = operation.traits;
    const { blocks, textBlocks } = program.flow.graph;
    const target = effects.control === "jump" ? blocks[group.block]?.target : undefined;
    if (operation.runsIf !== undefined) {
      const predicate = registers.operandsOf(operation, group.threads).guard();
      const next = group.block + 1;
      const threads = this.#branches.branch(group, predicate, [target, next], effects.control === "abort");
      if (threads === 0n) return this.#goTo(group, next);
      const others = threads !== group.threads && { ...group, threads: group.threads & ~threads };
      if (others && this.#goTo(others, next)) this.state.resume(others);
      group.threads = threads;
    }
    if (effects.control === "abort") return this.#abort(group);
    if (effects.control === "exit") return this.#exit(group);
    if (target === undefined || target < textBlocks) return this.#goTo(group, target);
    const join = this.#branches.skipList(group, target);
    return join === undefined ? this.#lose(group) : this.#goTo(group, join);
  }

  /** With no block, it leaves the function. */
  #goTo(group: Group, block: number | undefined): boolean {
    if (block !== undefined) return this.#loops.goTo(group, block) || this.#lose(group);
    const { frame, threads, fork } = group;
    if (!frame.back) return this.#exit(group);
    const results = frame.call?.instruction.syntax.results?.children ?? [];
    for (const [index, result] of results.entries()) {
      const from = frame.program.declaration?.signature?.results[index];
      if (isName(result) && result.declaration)
        this.state.stack.pass({ threads, decision: fork?.decision }, from, result.declaration);
    }
    while (group.turn?.frame === frame) group.turn = group.turn.outer;
    Object.assign(group, frame.back);
    return true;
  }

  #exit({ threads }: Group): false {
    this.state.exit(threads);
    this.#meetings.settle();
    return false;
  }

  /** A trap ends the whole kernel. One that no input could avoid refuses the block's shape. */
  #abort(group: Group): false {
    this.isRefused ||= !group.fork?.decision;
    return this.#lose(group);
  }

  /** What these threads do next is not known. */
  #lose(group: Group): false {
    this.state.gap(group.threads, ANYTHING, true);
    this.state.isCertain = false;
    return this.#exit(group);
  }

  #frameOf(program: Program, back: Frame["back"], call: Frame["call"]): Frame {
    const registers = this.#registers.get(program) ?? new Registers(this.state, program);
    this.#registers.set(program, registers);
    return { program, registers, back, call, inner: new Map(), spent: new Set() };
  }

  #call(group: Group, operation: Operation): boolean {
    const { instruction, callee } = operation;
    const { frame, block, index, threads, fork } = group;
    const { stack } = this.state;
    frame.registers.forgetOutputs(operation, threads);
    if (!(callee instanceof Program)) {
      const isTrap = jumpOf(instruction) === "abort" || instruction.syntax.callee?.text === "__assertfail";
      if (isTrap && !fork?.decision) return this.#abort(group);
      if (callee) this.state.gap(threads, ANYTHING, true);
      stack.forget(threads);
      return true;
    }
    const given = instruction.syntax.arguments?.children ?? [];
    for (const [place, parameter] of (callee.declaration?.signature?.parameters ?? []).entries()) {
      const argument = given[place];
      const from = argument && isName(argument) ? argument.declaration : undefined;
      stack.pass({ threads, decision: fork?.decision }, from, parameter);
    }
    const inner =
      frame.inner.get(operation) ??
      this.#frameOf(callee, { frame, block, index }, { instruction, caller: frame.call });
    frame.inner.set(operation, inner);
    group.frame = inner;
    return this.#goTo(group, 0);
  }

  #act(group: Group, operation: Operation): boolean {
    const { state } = this;
    const { frame, threads } = group;
    const { isWatched, outputs, runsIf } = operation;
    const { effects, isAct } = operation.traits;
    const operands = frame.registers.operandsOf(operation, threads);
    const act = new RunningAct(state, group, operands);
    if (effects.waits === "mbarrier") return this.#poll(group, operation, act);
    if (isAct) this.#record(group, operation, act);
    if (!accessStack(state, frame, operands, act)) frame.registers.compute(operation, threads, true);
    if (group.fork?.decision && runsIf !== undefined) frame.registers.forgetOutputs(operation, threads);
    if (!isWatched) return true;
    if (usesMbarrier(effects)) {
      const phase = this.#mbarriers.use(act);
      if (phase !== undefined) this.#give(group, operation, 0, constant(phase, 64));
    }
    if (effects.arrives === "barrier" || effects.waits === "cluster") {
      this.#meetings.atBarrier(act, group);
      return false;
    }
    const result = laneResultOf(state, act, operands);
    if (result) this.#give(group, operation, outputs.length - 1, result);
    return (!effects.aligned && effects.maskOperand === undefined) || this.#meetings.inWarp(act, group);
  }

  #record({ frame }: Group, operation: Operation, act: Act): void {
    const { state } = this;
    const { isWatched, outputs } = operation;
    const { effects } = act;
    const access = effects.accesses[0];
    state.events.push(act);
    this.visited.add(operation);
    if (isWatched) state.acts++;
    if (isWatched && access) this.#meetings.accesses++;
    const isStrong = effects.order !== undefined && effects.order !== "weak";
    if (isStrong && access?.of === "data" && outputs.length > 0) state.signalled |= act.threads;
    else if (!isWatched && access?.space === ".global" && !act.place(access).variable)
      frame.spent.add(operation);
  }

  /** A test of an mbarrier waits until it is true. */
  #poll(group: Group, operation: Operation, act: RunningAct): boolean {
    const { state } = this;
    const waiting: Phase[] = [];
    const passing = this.#mbarriers.test(act, waiting);
    const rest: Threads = group.threads & ~(passing ?? group.threads);
    if (rest !== 0n) {
      const retry = { ...group, threads: rest, index: group.index - 1 };
      this.#polling.push({ group: retry, act: act.by(rest, waiting) });
      group.threads &= ~rest;
      if (group.threads === 0n) return false;
    }
    this.#record(group, operation, act.by(group.threads));
    if (passing === undefined) state.gap(group.threads, { effects: new Set([act.effects]) }, false);
    group.frame.registers.compute(operation, group.threads, true);
    this.#give(group, operation, 0, TRUE);
    return true;
  }

  #give({ frame, threads }: Group, { outputs }: Operation, place: number, value: Value): void {
    const register = outputs[place];
    if (register !== undefined) frame.registers.write(register, threads, known(value));
  }

  /** With no group ready, takes the least step that lets one go on. False if all have ended. */
  #unblock(): boolean {
    const { state } = this;
    while (!this.#resumePolling()) {
      if (this.#mbarriers.finishCopies(false)) continue;
      if (this.#resumeHeld()) return true;
      if (this.#mbarriers.finishCopies(true)) continue;
      const waiting = [...this.#meetings.waiters, ...this.#polling].map(({ act }) => act);
      if (waiting.length === 0) return false;
      state.events.push({ kind: "hang", waiting, isCertain: state.isCertain });
      state.isCertain = state.followsMbarriers = false;
      if (this.#polling.length === 0) state.isAdrift = state.isOutOfStep = true;
      this.#meetings.releaseAll();
    }
    return true;
  }

  #resumePolling(): boolean {
    const { state } = this;
    this.#polling = this.#polling.filter(({ group, act }) => {
      const staysBlocked = state.followsMbarriers && !act.phases.some(({ isOver }) => isOver);
      if (!staysBlocked) state.resume(group);
      return staysBlocked;
    });
    return state.ready.length > 0;
  }

  /** The threads that it waits for have exited, or wait for it. */
  #resumeHeld(): boolean {
    const isWhole = ({ threads, fork }: Group) => includes(threads, (fork?.threads ?? 0n) & this.state.live);
    const group = this.#held.find(isWhole) ?? this.#held.at(-1);
    if (!group) return false;
    this.#held = this.#held.filter((other) => other !== group);
    const { threads, fork, frame, block, index } = group;
    const waiting = this.#meetings.waiters.flatMap(({ act }) =>
      act.threads & (fork?.threads ?? 0n) ? act : [],
    );
    const ahead = () => actsFrom({ frame, block, index });
    if (waiting.length > 0)
      this.state.events.push({ kind: "skip", threads, waiting, isCertain: this.state.isCertain, ahead });
    this.#branches.close(group);
    this.state.resume(group);
    return true;
  }
}
