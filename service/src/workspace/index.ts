export type { Answer, Arguments, Report, RequestName } from "./requests.ts";
export { isArchitecture, type Settings } from "./settings.ts";
export type { LocateSource } from "./sources.ts";
export { CancelledError, type SourcedName, StaleError, Workspace } from "./workspace.ts";
