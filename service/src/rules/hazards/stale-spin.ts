// A loop that waits for memory to change must load it strongly, or synchronize. A weak load may be done once for all
// turns, and a `.nc` load may come from a cache that no store updates.
import type { Span, Steps } from "../../document/index.ts";
import { type Finding, warning, withRelated } from "../../findings/index.ts";
import { type Body, type Flow, flowOf, type Loop } from "../../flow/index.ts";
import { type Effects, effectsOf } from "../../isa/index.ts";
import { accessTo, type Instruction, type Model, type Name, specialRegisterOf } from "../../model/index.ts";
import { inKernel } from "../examples.ts";
import { type Checked, notesIn } from "../results.ts";
import { type CheckedFunction, defineRule, type Findings } from "../rule.ts";
import { bodyOfStatement, calleeOf, inStatement } from "./course.ts";

/** A longer loop or callee does more than wait. */
const MAX_INSTRUCTIONS = 48;
const MAX_CALL_DEPTH = 3;
const STEADY_REGISTER = /^%(n?(tid|ctaid|clusterid)|cluster_|lane)/;

type Blocks = readonly (readonly Instruction[])[];

/** Whether it has a jump to an earlier label, as every loop has. */
class JumpsBack {}

/** Where it stores to memory, which no loop that only waits does. Most loops then need not be read. */
class Stores {
  readonly starts: number[] = [];
}

function storesOf(checked: readonly Checked[]): number[] {
  return notesIn(checked, Stores).flatMap(({ notes, shift }) => notes.starts.map((start) => start + shift));
}

function isStore({ kind, accesses }: Effects): boolean {
  return kind === "store" && accesses[0]?.space !== ".param";
}

function instructionsIn(model: Model, span: Span): Instruction[] {
  return [...model.statementsIn(span)].filter((each) => each.kind === "instruction");
}

function isWeakLoad(instruction: Instruction): boolean {
  const { kind, order, accesses } = effectsOf(instruction);
  const { space } = accesses[0] ?? {};
  const isPrivate =
    space === ".param" || space === ".local" || space === ".const" || instruction.text.includes("%SP");
  return kind === "load" && order === "weak" && !isPrivate;
}

/** It changes no memory, and gives the same result in each turn, if its operands are the same. */
function isIdle(model: Model, instruction: Instruction): boolean {
  const effects = effectsOf(instruction);
  const { hasSideEffect, accesses, fences, waits, control, kind } = effects;
  const { header } = model.moduleAt(instruction.start);
  if (instruction.names.some((name) => !STEADY_REGISTER.test(specialRegisterOf(name, header) ?? "%tid")))
    return false;
  if (instruction.name === "nanosleep" || fences || waits || control) return true;
  if (kind === "store") return !isStore(effects);
  // `.cv` fetches the line again.
  return (
    !hasSideEffect &&
    !instruction.mnemonic.modifiers.includes(".cv") &&
    (kind === "load" || accesses.length === 0)
  );
}

/** The instructions that one stands for, with those of its callees. Undefined unless all are idle. */
function* idleWork(
  model: Model,
  instruction: Instruction,
  subject: CheckedFunction | undefined,
  depth = 0,
): Steps<Instruction[] | undefined> {
  if (effectsOf(instruction).control !== "call")
    return isIdle(model, instruction) ? [instruction] : undefined;
  const declaration = instruction.syntax.callee?.declaration;
  const called =
    subject && declaration && depth < MAX_CALL_DEPTH ? calleeOf(subject, declaration) : undefined;
  if (!called || called.unit.segments.length > 2 || storesOf(called.checked).length > 0) return undefined;
  const work: Instruction[] = [];
  for (const each of instructionsIn(model, called.unit)) {
    const inner = yield* idleWork(model, each, subject, depth + 1);
    if (!inner || work.push(...inner) > MAX_INSTRUCTIONS) return undefined;
  }
  return work;
}

function isWrittenBy(name: Name, instruction: Instruction): boolean {
  const isArgument = name.declaration?.space === ".param" && effectsOf(instruction).kind === "store";
  return isArgument || accessTo(name, instruction) !== "read";
}

function writes(instruction: Instruction, { declaration, text }: Name): boolean {
  return instruction.names.some(
    (each) => each.text === text && each.declaration === declaration && isWrittenBy(each, instruction),
  );
}

/**
 * The instructions of `blocks` whose results the branches depend on, the nearest first. Undefined if one depends on
 * itself, as a counter or a walk along a list does.
 */
function sliceOf(blocks: Blocks, branches: readonly Instruction[]): Instruction[] | undefined {
  const isDone = new Map<Instruction, boolean>();
  const visit = (instruction: Instruction): boolean => {
    if (isDone.has(instruction)) return isDone.get(instruction) as boolean;
    isDone.set(instruction, false);
    const earlier = blocks
      .find((block) => block.includes(instruction))
      ?.filter(({ start }) => start < instruction.start);
    for (const name of instruction.names) {
      if (isWrittenBy(name, instruction) && accessTo(name, instruction) !== "read-write") continue;
      const near = earlier?.findLast((each) => writes(each, name));
      if (!(near && !near.guard ? [near] : blocks.flat().filter((each) => writes(each, name))).every(visit))
        return false;
    }
    isDone.set(instruction, true);
    return true;
  };
  return branches.every(visit) ? [...isDone.keys()] : undefined;
}

/** The jumps that can go two ways. */
function testsIn(blocks: Blocks): Instruction[] {
  return blocks.flat().filter((each) => effectsOf(each).control && (each.guard || each.name === "brx.idx"));
}

/** A compiler that does the load once leaves its test above a loop that nothing in it can end. */
function hoistedLoad(model: Model, flow: Flow, loop: Loop, blocks: Blocks): Finding | undefined {
  const { graph } = flow;
  const from = (block: number) =>
    graph.blocks[block]?.predecessors.filter((each) => graph.isReached[each] && flow.loopOf(each) !== loop) ??
    [];
  let [above, other] = from(loop.header);
  if (above !== undefined && flow.instructionsIn(above) <= 1 && from(above).length === 1)
    [above] = from(above);
  if (above === undefined || other !== undefined) return undefined;
  const block = instructionsIn(model, flow.spanOf(above)).slice(-MAX_INSTRUCTIONS);
  const tests = testsIn(blocks);
  const slice = sliceOf([block, ...blocks], tests.length > 0 ? tests : testsIn([block]));
  const load = slice?.find(isWeakLoad);
  if (!slice || !load || !slice.every((each) => isIdle(model, each) && !effectsOf(each).waits))
    return undefined;
  // A load that has been moved may have lost its line.
  const message = "the loop waits on a load that is done only once; use a volatile or acquiring load";
  return withRelated(warning("stale-spin", slice[0] as Instruction, message), load, "the load is here");
}

function* checkLoop(model: Model, flow: Flow, loop: Loop, subject: CheckedFunction | undefined): Findings {
  const blocks: Instruction[][] = [];
  const work = new Map<Instruction, Instruction[]>();
  for (let block = loop.first; block <= loop.last; block++) {
    if (flow.loopOf(block) !== loop) continue;
    blocks.push(instructionsIn(model, flow.spanOf(block)));
    for (const instruction of blocks.at(-1) ?? []) {
      const idle = yield* idleWork(model, instruction, subject);
      if (!idle) return;
      work.set(instruction, idle);
    }
  }
  const isRefreshed = [...work.values()]
    .flat()
    .some((each) => effectsOf(each).fences ?? effectsOf(each).waits);
  // A branch that only lengthens a pause has no say in the end.
  const exits = testsIn(blocks).filter((test) => {
    const { successors = [] } = flow.graph.blocks[flow.blockAt(test.start)] ?? {};
    return successors.length < 2 || successors.some((next) => flow.loopOf(next) !== loop);
  });
  const isTestedAtTop = exits.every((exit) =>
    sliceOf(blocks, [exit])?.every((each) => flow.blockAt(each.start) === loop.header),
  );
  const slice = sliceOf(blocks, isTestedAtTop ? exits : testsIn(blocks));
  // The result of a wait may end the loop.
  if (!slice || slice.some((each) => work.get(each)?.some((inner) => effectsOf(inner).waits))) return;
  const loadsOf = (instruction: Instruction) => work.get(instruction)?.filter(isWeakLoad) ?? [];
  const [site] = slice.filter((each) => loadsOf(each).length > 0);
  const back = blocks.flat().at(-1) as Instruction;
  if (!site) {
    const finding = isRefreshed ? undefined : hoistedLoad(model, flow, loop, blocks);
    if (finding) yield finding;
    return;
  }
  const isCached = slice.flatMap(loadsOf).every((load) => effectsOf(load).readsOnlyConstantData);
  if (isRefreshed && !isCached) return;
  const what = isCached
    ? "a `.nc` load, which need not see any store of this launch"
    : "a weak load, and nothing in it makes a store visible";
  const message = `the loop waits on ${what}; use a volatile or acquiring load`;
  yield withRelated(warning("stale-spin", site, message), back, "it goes round here");
}

function* checkLoops(model: Model, body: Body, subject?: CheckedFunction): Findings {
  const flow = yield* flowOf(model, body);
  const storing = new Set(storesOf(subject?.checked ?? []).map((start) => flow.loopOf(flow.blockAt(start))));
  for (const loop of flow.loops.values()) {
    if (storing.has(loop)) continue;
    if (loop.inner.length > 0 || loop.instructions > MAX_INSTRUCTIONS || !flow.graph.isReached[loop.header])
      continue;
    yield flow.spanOf(loop.header).start;
    yield* checkLoop(model, flow, loop, subject);
  }
}

function example(load: string): string {
  const spin = `again:\n${load}.u32 v, [flag];\nsetp.eq.u32 p, v, 0;\n@p bra again;`;
  return inKernel(`.global .u32 flag;\n.reg .u32 v;\n.reg .pred p;\n${spin}`);
}

export const STALE_SPIN = defineRule({
  explains: {
    "stale-spin": {
      severity: "warning",
      summary: "A loop waits on a weak or `.nc` load that nothing in it refreshes.",
      details:
        "Such a load need not see another thread's store, and nvcc or ptxas may do it only once, so the loop may never end. A loop that stores, counts its turns or reads a clock is not reported, nor is a weak load beside a fence or a barrier.",
      wrong: example("ld.global"),
      right: example("ld.acquire.gpu.global"),
    },
  },
  soundInstruction(context, instruction) {
    const { start } = instruction;
    const { target } = instruction.syntax;
    if (isStore(effectsOf(instruction))) context.notes(Stores).starts.push(start);
    if (target?.declaration && target.declaration.start < start) context.notes(JumpsBack);
  },
  soundFunction: (subject) =>
    notesIn(subject.checked, JumpsBack).length > 0 ? checkLoops(subject.model, subject.unit, subject) : [],
  inline: {
    soundStatement(subject) {
      const body = subject.instructions.some(({ syntax }) => syntax.target) && bodyOfStatement(subject);
      return body ? inStatement(subject, checkLoops(subject.model, body)) : [];
    },
  },
});
