export type { Answer, Arguments, Report, RequestName } from "./requests.ts";
export type { LocateSource } from "./sources.ts";
export { CancelledError, StaleError, Workspace } from "./workspace.ts";
