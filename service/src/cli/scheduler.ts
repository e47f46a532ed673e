import { setImmediate } from "node:timers/promises";
import { Scheduler } from "../document/index.ts";

export const nextTurn = (): Promise<void> => setImmediate();

/** The library's own pauses with a timer, which would leave a command idle for a tenth of its time. */
export const COMMAND_SCHEDULER: Scheduler = new Scheduler(nextTurn);
