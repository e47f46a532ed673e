// Control flow and data flow, worked out for one function at a time and only when asked for.

export { callsIn } from "./calls.ts";
export { type Body, bodiesOf, bodyAt, type Flow, flowOf, type Loop } from "./flow.ts";
export { constantIn, isRegister, type Reaching, reachingWrites, type Write } from "./writes.ts";
