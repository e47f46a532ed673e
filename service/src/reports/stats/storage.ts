// The registers and memory that a function declares.

import type { Steps } from "../../document/index.ts";
import { alignmentOf, type Model, type Module, type Unit } from "../../model/index.ts";
import { Counter, toTally } from "./counts.ts";
import { bytesOf, copiesOf, isDynamic, layoutOf, roundedUp } from "./layout.ts";
import { localsOf, SharedUse } from "./shared-use.ts";
import type { FunctionStats } from "./types.ts";

/** In a module that has dynamic shared memory, ptxas pads every kernel's static part to where that may begin. */
function paddingIn({ declarations }: Module): number {
  return declarations
    .filter(isDynamic)
    .reduce((most, variable) => Math.max(most, 16, alignmentOf(variable) || 1), 1);
}

/** Whether a kernel can reach an `.extern .shared` array. */
export function* usesDynamicShared(model: Model, unit: Unit): Steps<boolean> {
  if (model.moduleAt(unit.start).fact(paddingIn, undefined) === 1) return false;
  return (yield* new SharedUse(model).reachedVariables(unit))?.hasDynamic ?? false;
}

export function* storageOf(
  model: Model,
  unit: Unit,
  sharedUse: SharedUse,
): Steps<Pick<FunctionStats, "registers" | "sharedBytes" | "hasDynamicShared" | "localBytes">> {
  const locals = localsOf(unit);
  const registers = new Counter<string>();
  for (const local of locals) {
    if (local.kind === "register" && copiesOf(local) > 0)
      registers.add(`${local.vector ? `.v${local.vector}` : ""}${local.type}`, copiesOf(local));
  }
  const isKernel = unit.kind === "kernel_definition";
  const shared = yield* isKernel ? sharedUse.reachedVariables(unit) : sharedUse.ownVariables(unit);
  return {
    registers: toTally(registers),
    sharedBytes: roundedUp(
      bytesOf(shared),
      isKernel ? model.moduleAt(unit.start).fact(paddingIn, undefined) : 1,
    ),
    hasDynamicShared: shared?.hasDynamic ?? false,
    localBytes: bytesOf(layoutOf(locals.filter(({ space }) => space === ".local"))),
  };
}
