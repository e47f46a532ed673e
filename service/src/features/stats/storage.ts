// The registers and memory that a function declares.
import {
  alignmentOf,
  Declaration,
  type Model,
  type Module,
  sizeOf,
  type Unit,
} from "../../analysis/index.ts";
import type { Steps } from "../../document/index.ts";
import { remembered } from "../remembered.ts";
import { Counter, toTally } from "./counts.ts";
import { effectsOf } from "./effects.ts";
import type { FunctionStats } from "./types.ts";

function localsOf({ segments }: Unit): Declaration[] {
  return segments.flatMap(({ landmarks }) =>
    landmarks.filter(
      (each): each is Declaration => each instanceof Declaration && !each.isModuleLevel && !each.isBroken,
    ),
  );
}

/** A size that is a macro counts as nothing. */
function copiesOf({ count = 1 }: Declaration): number {
  return Number.isFinite(count) ? count : 0;
}

function roundedUp(bytes: number, alignment: number): number {
  return Math.ceil(bytes / alignment) * alignment;
}

function isDynamic(variable: Declaration): boolean {
  return variable.space === ".shared" && sizeOf(variable) === 0;
}

/** In a module that has dynamic shared memory, ptxas pads every kernel's static part to where that may begin. */
const paddingIn = remembered(({ declarations }: Module) =>
  declarations
    .filter(isDynamic)
    .reduce((most, variable) => Math.max(most, 16, alignmentOf(variable) || 1), 1),
);

/** ptxas lays variables out in the order of the text. */
function bytesOf(variables: readonly Declaration[]): number {
  let end = 0;
  for (const variable of variables.toSorted((a, b) => a.start - b.start)) {
    const [size, alignment] = [sizeOf(variable), alignmentOf(variable) || 1];
    if (size > 0 && copiesOf(variable) > 0)
      end = roundedUp(end, alignment) + roundedUp(size, alignment) * (copiesOf(variable) - 1) + size;
  }
  return end;
}

/** The shared variables of a function and, if `throughCalls`, of all that it can call. */
function* sharedVariables(model: Model, unit: Unit, throughCalls: boolean): Steps<Declaration[]> {
  const module = model.moduleAt(unit.start);
  const variables = new Set<Declaration>();
  const units = new Set([unit]);
  for (const reached of units) {
    for (const local of localsOf(reached)) if (local.space === ".shared") variables.add(local);
    for (const segment of reached.segments) {
      yield unit.end;
      for (const name of segment.resolvedFact(effectsOf, model).globals) {
        const first = module.globals.names.find(name);
        const global = first && module.definitionOf(first);
        if (global?.space === ".shared") variables.add(global);
        const callee =
          throughCalls && global?.kind === "function" && global.hasBody && model.unitAt(global.start);
        if (callee) units.add(callee);
      }
    }
  }
  return [...variables];
}

export function* storageOf(
  model: Model,
  unit: Unit,
): Steps<Pick<FunctionStats, "registers" | "sharedBytes" | "hasDynamicShared" | "localBytes">> {
  const locals = localsOf(unit);
  const registers = new Counter<string>();
  for (const local of locals) {
    if (local.kind === "register" && copiesOf(local) > 0)
      registers.add(`${local.vector ? `.v${local.vector}` : ""}${local.type}`, copiesOf(local));
  }
  const isKernel = unit.kind === "kernel_definition";
  const shared = yield* sharedVariables(model, unit, isKernel);
  return {
    registers: toTally(registers),
    sharedBytes: roundedUp(bytesOf(shared), isKernel ? paddingIn(model.moduleAt(unit.start)) : 1),
    hasDynamicShared: shared.some(isDynamic),
    localBytes: bytesOf(locals.filter(({ space }) => space === ".local")),
  };
}
