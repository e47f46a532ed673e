// The summary of each kernel and function.

export type { WantedAccesses } from "./accesses.ts";
export { adviceLines } from "./advice.ts";
export { type StatsDetails, withDetails } from "./details.ts";
export { withLineTexts } from "./lines.ts";
export { machineRows, whyOccupancyIsOpen } from "./machine-rows.ts";
export { lineRanking, opcodeRanking } from "./rankings.ts";
export { documentForStats, stats, statsInSteps, statsOf } from "./stats.ts";
export { usesDynamicShared } from "./storage.ts";
export { MACHINE_NOTE, rowLines, STATS_NOTE, statsTable, talliesOf, wrapped, wrappedWords } from "./table.ts";
export type { AccessStats, Counts, FunctionStats, LoopStats, StatsOptions } from "./types.ts";
