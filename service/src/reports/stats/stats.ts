import { finish, type Grammar, PtxDocument, type Steps } from "../../document/index.ts";
import { type Flow, flowOf, type Loop } from "../../flow/index.ts";
import {
  assume,
  type Declaration,
  lineNumberAt,
  type Model,
  type Unit,
  withModel,
} from "../../model/index.ts";
import { listedName, listedNames } from "../../symbols/index.ts";
import { dimensionsOf } from "../../values/index.ts";
import type { KernelFilter } from "../kernel-pattern.ts";
import { placedLoops, sourcesOfLoops } from "../loops.ts";
import { accessStatsOf, type WantedAccesses } from "./accesses.ts";
import { type Category, categoriesOf } from "./categories.ts";
import { Counter, toCounts } from "./counts.ts";
import { LoopCounter, type LoopPart } from "./loop-counter.ts";
import { SharedUse } from "./shared-use.ts";
import { storageOf } from "./storage.ts";
import type { FunctionCounts, FunctionStats, LoopStats, StatsOptions } from "./types.ts";

function* countCategories(model: Model, flow: Flow): Steps<LoopCounter<Category>> {
  const byLoop = yield* LoopCounter.of<Category>(flow);
  let [block, left, counter] = [-1, 0, new Counter<Category>()];
  for (const segment of flow.segments) {
    yield segment.start;
    for (const category of categoriesOf(segment, model).all) {
      for (; left === 0; left = flow.instructionsIn(block))
        counter = byLoop.counterFor(flow.loopOf(++block), block);
      counter.add(category);
      left--;
    }
  }
  yield* byLoop.addUp();
  return byLoop;
}

export function* statsOf(
  model: Model,
  unit: Unit,
  declaration: Declaration,
  mostLoops = Number.POSITIVE_INFINITY,
  sharedUse: SharedUse = new SharedUse(model),
): Steps<FunctionCounts> {
  const { document } = model;
  const module = model.moduleAt(unit.start);
  // Worked out here in steps, so that `listedName` answers at once.
  yield* listedNames(module);
  const flow = yield* flowOf(model, unit);
  const byLoop = yield* countCategories(model, flow);
  const countsOf = (loop?: Loop, part?: LoopPart) => toCounts(byLoop.countsIn(loop, part), module);
  const loops: LoopStats[] = [];
  const sources = yield* sourcesOfLoops(model, flow, module);
  for (const { loop, depth } of placedLoops(model, flow, document.positionAt(unit.start)).slice(
    0,
    mostLoops,
  )) {
    const { name, start } = loop.label;
    loops.push({
      label: name,
      line: lineNumberAt(document, start),
      depth,
      source: sources?.get(loop),
      ...countsOf(loop),
      ...(byLoop.countsIn(loop, "conditional").size > 0 && {
        everyRound: countsOf(loop, "everyRound"),
        conditional: countsOf(loop, "conditional"),
      }),
    });
    yield unit.end;
  }
  return {
    name: declaration.name,
    demangled: listedName(module, declaration),
    kind: declaration.kind === "kernel" ? "kernel" : "function",
    line: lineNumberAt(document, declaration.start),
    target: module.header.target,
    ...countsOf(),
    ...(yield* storageOf(model, unit, sharedUse)),
    loops,
  };
}

/** Those with a body, in order. */
export function* wantedFunctions(model: Model, isWanted?: KernelFilter): Steps<[Unit, Declaration][]> {
  const wanted: [Unit, Declaration][] = [];
  for (const unit of model.units) {
    const { declaration } = unit;
    if (!declaration) continue;
    const module = model.moduleAt(unit.start);
    yield* listedNames(module);
    if (isWanted?.({ name: declaration.name, demangled: listedName(module, declaration) }) ?? true)
      wanted.push([unit, declaration]);
  }
  return wanted;
}

/** The costs of accesses and their source lines take most of the time, so a caller asks only for those that it shows. */
export function statsInSteps(
  document: PtxDocument,
  isWanted?: KernelFilter,
  wantedAccesses: WantedAccesses = "all",
): Steps<FunctionStats[]> {
  return withModel(document, function* (model) {
    const all: FunctionStats[] = [];
    const sharedUse = new SharedUse(model);
    for (const [unit, declaration] of yield* wantedFunctions(model, isWanted)) {
      const accesses = yield* accessStatsOf(model, unit, wantedAccesses);
      all.push({ ...(yield* statsOf(model, unit, declaration, undefined, sharedUse)), accesses });
    }
    return all;
  });
}

/** What a document assumes is settled when it is made. `linesBefore` is for a piece of a longer input. */
export function documentForStats(
  grammar: Grammar,
  text: string,
  { threads }: StatsOptions,
  linesBefore = 0,
): PtxDocument {
  const document = new PtxDocument(grammar, text, { isReadOnce: true });
  return assume(document, { threads, lineOf: (offset) => linesBefore + document.positionAt(offset).line });
}

/** Static counts, and the costs of its accesses, for each kernel and function that has a body, in order. */
export function stats(document: PtxDocument, { threads }: StatsOptions = {}): FunctionStats[] {
  if (!threads) return finish(statsInSteps(document));
  if (!dimensionsOf(threads)) throw new RangeError(`[${threads}] is not the shape of a block`);
  const copy = documentForStats(document.grammar, document.getText(), { threads });
  try {
    return finish(statsInSteps(copy));
  } finally {
    copy.dispose();
  }
}
