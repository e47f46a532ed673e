// The model of a function: its blocks, dominators, loops and definitions, each worked out only when asked for.

export { callsIn } from "./calls.ts";
export type { Definition, Definitions } from "./definitions.ts";
export type { DominatorTree } from "./dominators.ts";
export { type Body, bodiesOf, bodyAt, type Flow, flowOf, type Loop } from "./flow.ts";
export { backwards, forwards } from "./graph.ts";
export { findLoops } from "./loops.ts";
export { jumpOf } from "./marks.ts";
export { type Condition, type WritePaths, writePathsOf } from "./paths.ts";
export { neverWritten, Registers } from "./registers.ts";
export { type Problem, solve } from "./solver.ts";
export {
  isRegister,
  isSameRegister,
  keepUses,
  type Register,
  registerOf,
  Use,
  type UseTable,
  usesOf,
} from "./uses.ts";
export { constantIn, type Reaching, reachingWrites, type Write } from "./writes.ts";
