// What is said of a whole function: its statistics, its loops and its graph.
export {
  type Change,
  type ComparedFunction,
  type Comparison,
  compareBuilds,
  type Failure,
  LIMIT_NAMES,
  type Limits,
  withUnit,
} from "./comparison.ts";
export { type Contents, contentsOf, hasModuleOrFunction, hasSyntaxError } from "./contents.ts";
export {
  type BasicBlock,
  type ControlFlow,
  type ControlFlowLoop,
  controlFlow,
  controlFlowInSteps,
} from "./control-flow.ts";
export { type KernelFilter, kernelFilter } from "./kernel-pattern.ts";
export { movedDown, placedLoops, shortPlace, sourcesOfLoops } from "./loops.ts";
export {
  type Occupancy,
  occupancyLimit,
  occupancyOf,
  occupancyPercent,
  threadsPerBlock,
} from "./occupancy.ts";
export * from "./stats/index.ts";
