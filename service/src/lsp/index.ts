export type { LocateSource } from "../workspace/index.ts";
export { type ServerHost, serve } from "./server.ts";
