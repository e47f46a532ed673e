// A trial run: one block of a kernel, run forwards on what can be known of its values, and what happened in it.
export type * from "./events.ts";
export { trialsOf } from "./launches.ts";
export { Listing } from "./listing.ts";
export { totalOf } from "./mbarriers.ts";
export { countOperandOf, operandNamed } from "./meetings.ts";
export { fitTogether, hasDecision, isOrdered } from "./order.ts";
export { isDynamic } from "./places.ts";
export { mayHave } from "./program.ts";
export { HARMLESS_CALLS, MAX_INSTRUCTIONS } from "./reader.ts";
export {
  countOf,
  firstOf,
  firstThreads,
  includes,
  lanesOf,
  type Threads,
  threadsIn,
  WARPGROUP_SIZE,
  warpOf,
  warpsIn,
  wholeWarpsOf,
} from "./threads.ts";
