// The course of a function or of an inline statement: its graph, with the steps of asynchronous work in each block.
// The rules that need no launch read this.
import { addTo, type Span, type Steps, scaled, shifted } from "../../document/index.ts";
import { type Body, backwards, bodyAt, type Flow, flowOf, forwards, solve } from "../../flow/index.ts";
import { type Effects, effectsOf } from "../../isa/index.ts";
import type { Declaration, Instruction, Model, Slot } from "../../model/index.ts";
import { HARMLESS_CALLS } from "../../trial/index.ts";
import { inHost } from "../inline/instructions.ts";
import type { Subject } from "../inline/subject.ts";
import { type Checked, notesIn } from "../results.ts";
import { type CheckedFunction, defineRule, type Findings, type Rule } from "../rule.ts";

/** An instruction that starts, commits, awaits or fences asynchronous work, or tells other threads. */
export interface Step extends Span {
  /** Undefined for code that we cannot see, which may do anything. */
  readonly effects: Effects | undefined;
  readonly name: string;
  /** It has a guard, or its function may pass it by. */
  readonly isOptional: boolean;
  /** How many groups a wait leaves pending. 0 if that is not known. */
  readonly pending: number;
  /** It lies in a callee, and its span is that of the call. */
  readonly isCalled?: boolean;
  readonly callee?: Declaration | undefined;
}

/** For each thing looked for, a step that does it on some path. */
export type Sightings<Key extends string> = { readonly [Each in Key]?: Step };

const MAX_CALL_DEPTH = 12;
const MAX_STEPS_OF_CALLEE = 200;

function stepOf(instruction: Instruction): Step | undefined {
  const effects = effectsOf(instruction);
  const { starts, commits, waits, arrives, fences, control } = effects;
  const isStep =
    (starts ?? commits ?? waits ?? arrives ?? fences) || instruction.mnemonic.opcode === "tcgen05";
  if (control === "call" ? HARMLESS_CALLS.has(instruction.syntax.callee?.text ?? "") : !isStep)
    return undefined;
  const { start, end, name, guard, operands, syntax } = instruction;
  const count = operands[0]?.value;
  return {
    start,
    end,
    name,
    effects: control ? undefined : effects,
    isOptional: guard !== undefined,
    pending: (count?.kind === "integer" && count.value) || 0,
    callee: syntax.callee?.declaration,
  };
}

function unseen({ start, end }: Span): Step {
  return { start, end, name: "", effects: undefined, isOptional: false, pending: 0 };
}

function startsWork({ effects, name }: Step): boolean {
  return effects?.starts !== undefined || name === "tcgen05.alloc";
}

class StepNotes {
  readonly steps: Step[] = [];
}

function ownStepsOf(checked: readonly Checked[]): Step[] {
  return notesIn(checked, StepNotes).flatMap(({ notes, shift }) =>
    shift === 0 ? notes.steps : notes.steps.map((step) => shifted(step, shift)),
  );
}

/** A function with no error. */
type Sound = Pick<CheckedFunction, "unit" | "checked">;

/** Undefined if it has no body, or has an error. */
export function calleeOf({ model, module, enter }: CheckedFunction, called: Declaration): Sound | undefined {
  const definition = module.definitionOf(called);
  const unit = model.unitAt(definition.start);
  const checked = unit?.declaration === definition ? enter(unit) : undefined;
  return unit && checked && { unit, checked };
}

/** Most kernels start none, and need no graph of any function that they call. */
function leadsToWork(subject: CheckedFunction): boolean {
  const seen = new Set<Declaration>();
  const reached = [{ checked: subject.checked, depth: 0 }];
  for (const { checked, depth } of reached) {
    for (const step of ownStepsOf(checked)) {
      if (startsWork(step)) return true;
      const { callee } = step;
      const isNew = callee?.isCode && depth < MAX_CALL_DEPTH && seen.size < seen.add(callee).size;
      const called = isNew && calleeOf(subject, callee);
      if (called) reached.push({ checked: called.checked, depth: depth + 1 });
    }
  }
  return false;
}

/** What a call does, as steps in a row. Undefined if that is not known, or their order depends on its branches. */
type Summaries = Map<Declaration, readonly Step[] | undefined>;

function* summaryOf(
  subject: CheckedFunction,
  called: Sound,
  known: Summaries,
  depth: number,
): Steps<Step[] | undefined> {
  const steps = yield* withCalls(subject, called, known, depth);
  if (steps.length === 0) return steps;
  if (steps.length > MAX_STEPS_OF_CALLEE) return undefined;
  const flow = yield* flowOf(subject.model, called.unit);
  const [dominators, postDominators] = [yield* flow.dominators(), yield* flow.postDominators()];
  const blocks = steps.map(({ start }) => flow.blockAt(start));
  const isSure = (block: number) => postDominators.dominates(block, 0) && !flow.loopOf(block);
  const isInRow = blocks.every(
    (block, index) => isSure(block) && dominators.dominates(blocks[index - 1] ?? 0, block),
  );
  if (isInRow) return steps;
  const isOfOneKind = steps.every(({ name }) => name === steps[0]?.name);
  // A commit in a loop may close any number of groups.
  const mayRepeat = steps[0]?.effects?.commits && blocks.some((block) => flow.loopOf(block));
  return isOfOneKind && !mayRepeat ? steps.map((step) => ({ ...step, isOptional: true })) : undefined;
}

function* withCalls(
  subject: CheckedFunction,
  { checked }: Sound,
  known: Summaries,
  depth = 0,
): Steps<Step[]> {
  const steps: Step[] = [];
  for (const step of ownStepsOf(checked)) {
    const { callee, start, end, isOptional } = step;
    if (callee?.isCode && !known.has(callee) && depth < MAX_CALL_DEPTH) {
      known.set(callee, undefined);
      const called = calleeOf(subject, callee);
      known.set(callee, called && (yield* summaryOf(subject, called, known, depth + 1)));
    }
    const inner = callee && known.get(callee);
    if (!inner) steps.push(step);
    for (const each of inner ?? [])
      steps.push({ ...each, start, end, isCalled: true, isOptional: isOptional || each.isOptional });
  }
  return steps;
}

export class Course {
  readonly model: Model;
  readonly body: Body;
  readonly flow: Flow;
  readonly kind: "kernel" | "function" | "statement";
  /** In the order of the text. */
  readonly steps: readonly Step[];
  readonly #byBlock = new Map<number, Step[]>();

  constructor(model: Model, body: Body, flow: Flow, kind: Course["kind"], steps: readonly Step[]) {
    this.model = model;
    this.body = body;
    this.flow = flow;
    this.kind = kind;
    this.steps = steps;
    for (const step of steps) addTo(this.#byBlock, flow.blockAt(step.start), step);
  }

  stepsIn(block: number): readonly Step[] {
    return this.#byBlock.get(block) ?? [];
  }

  /**
   * What can be seen from each step, and from the near end of each block. `past` says what is seen from one side of a
   * step, given what is seen from its far side. The callers of a function may do anything.
   */
  *look<Key extends string>(
    way: "ahead" | "behind",
    past: (step: Step, beyond: Sightings<Key>) => Sightings<Key>,
    initial: Sightings<Key> = {},
  ): Steps<Map<Step | number, Sightings<Key>>> {
    const { graph } = this.flow;
    const ends = new Set(this.kind !== "function" ? [] : way === "ahead" ? graph.exits : [0]);
    const seen = new Map<Step | number, Sightings<Key>>();
    const through = (block: number, far: Sightings<Key>) => {
      let state = ends.has(block) ? { ...past(unseen(this.body), {}), ...far } : far;
      for (const step of way === "ahead" ? this.stepsIn(block).toReversed() : this.stepsIn(block)) {
        seen.set(step, state);
        state =
          step.isOptional && !step.effects?.waits ? { ...state, ...past(step, state) } : past(step, state);
      }
      seen.set(block, state);
      return state;
    };
    const join = (known: Sightings<Key>, incoming: Sightings<Key>) =>
      Object.keys(incoming).every((key) => key in known) ? known : { ...incoming, ...known };
    // A loop that never ends has no path to an exit.
    const direction =
      way === "behind" ? forwards(graph) : { ...backwards(graph), roots: [...graph.blocks.keys()] };
    yield* scaled(solve(direction, { initial, through, join }), () => this.body.start);
    return seen;
  }

  /** Steps that nothing leads to are left out. */
  stepsThat(test: (effects: Effects, step: Step) => boolean): Step[] {
    const { graph } = this.flow;
    return this.steps.filter(
      (step) => step.effects && test(step.effects, step) && graph.isReached[this.flow.blockAt(step.start)],
    );
  }
}

const LATEST: Slot<{ readonly checked: unknown; readonly course: Course | undefined }> = {};

/** Undefined if it starts no work. Only a kernel's calls are followed, so that time stays linear. */
function* courseOf(subject: CheckedFunction): Steps<Course | undefined> {
  const { model, unit, checked } = subject;
  if (!checked.some(({ result }) => result.notes.find(StepNotes))) return undefined;
  const latest = model.kept(LATEST);
  if (latest?.checked === checked) return latest.course;
  const kind = unit.kind === "kernel_definition" ? "kernel" : "function";
  const isSpliced = kind === "kernel" && leadsToWork(subject);
  const steps = isSpliced ? yield* withCalls(subject, subject, new Map()) : ownStepsOf(checked);
  const course = steps.some(startsWork)
    ? new Course(model, unit, yield* flowOf(model, unit), kind, steps)
    : undefined;
  return model.keep(LATEST, { checked, course }).course;
}

/** A piece that cannot be known may hold the missing step. A whole function gets the checks of functions. */
export function bodyOfStatement({ model, fragment, instructions: [first] }: Subject): Body | undefined {
  const isLoose = first && !fragment.hasHoles && !model.unitAt(first.start)?.declaration;
  return isLoose ? bodyAt(model, first.start) : undefined;
}

export function* inStatement(subject: Subject, findings: Findings): Findings {
  for (const each of findings) yield typeof each === "number" ? each : inHost(subject, each);
}

/** Most statements are one step, and what sets up its predicate. */
function mayGoWrong(instructions: readonly Instruction[], steps: readonly Step[]): boolean {
  const start = steps.find(({ effects }) => effects?.starts)?.start;
  if (start === undefined || steps.length > 1) return start !== undefined;
  const { operands } = instructions.find((each) => each.start === start) as Instruction;
  const vectors = operands.flatMap(({ syntax }) => (syntax.kind === "vector" ? syntax.children : []));
  const held = new Set(vectors.map(({ text }) => text));
  return instructions.some((each) => each.start !== start && each.names.some(({ text }) => held.has(text)));
}

/** The checks of a rule that reads the course. */
export function alongCourse(check: (course: Course) => Findings): Pick<Rule, "soundFunction" | "inline"> {
  return {
    *soundFunction(subject) {
      const course = yield* courseOf(subject);
      if (course) yield* check(course);
    },
    inline: {
      *soundStatement(subject) {
        const { model, instructions } = subject;
        const steps = instructions.flatMap((instruction) => stepOf(instruction) ?? []);
        const body = mayGoWrong(instructions, steps) && bodyOfStatement(subject);
        if (!body) return;
        const course = new Course(model, body, yield* flowOf(model, body), "statement", steps);
        yield* inStatement(subject, check(course));
      },
    },
  };
}

/** It finds nothing itself. */
export const COURSE = defineRule({
  statements: {
    instruction(context, instruction) {
      const step = context.unit && stepOf(instruction);
      if (step) context.notes(StepNotes).steps.push(step);
    },
  },
});
