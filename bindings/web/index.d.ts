export type * from "../types/names.cjs";
export type * from "../types/node-type-info.cjs";
export * from "../types/queries.cjs";

/** Where tree-sitter-ptx.wasm is, for web-tree-sitter's `Language.load`. In Node it is a `file:` URL. */
export declare const wasmUrl: URL;
