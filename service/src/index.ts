export * from "./checker/index.ts";
export * from "./document/index.ts";
export * from "./features/index.ts";
